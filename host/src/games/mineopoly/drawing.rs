//! The board in a terminal. Each tile is two characters: the ground, then what is on it.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use joust_plugin_api::mineopoly::{Point, Resource, Tile};

use super::MineMatch;
use super::engine::SEATS;
use crate::model::{Seat, Window};

const SEAT_COLORS: [AnsiColor; 2] = [AnsiColor::Red, AnsiColor::Blue];
const GEM_COLORS: [AnsiColor; 3] = [AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Magenta];
const ROBOTS: [char; 2] = ['@', '&'];

const LEGEND: [&str; 4] = [
    "d e r  diamond, emerald and ruby ore",
    "*      a gem on the ground, after its letter",
    "R B +  markets and rechargers",
    "A      an autominer",
];

/// The room that the lines beside the board take.
const NOTES_WIDTH: usize = 46;
const DIVIDER: &str = " | ";

pub(super) fn draw(game: &MineMatch) -> String {
    let size = game.grid().size();
    let mut notes = notes(game).into_iter();
    let rows = (0..size).rev().map(|y| {
        let row: String = (0..size).map(|x| tile(game, Point::new(x, y))).collect();
        format!("{}\n", format!("{row}  {}", notes.next().unwrap_or_default()).trim_end())
    });
    rows.collect()
}

/// The whole picture if it fits. If not, the scores go on top, and then comes the board, or the part
/// of it around each robot.
pub(super) fn draw_within(game: &MineMatch, Window { columns, rows }: Window) -> String {
    let size = game.grid().size();
    let fits = |tiles: usize| size as usize <= tiles;
    if fits(rows) && fits(columns.saturating_sub(NOTES_WIDTH) / 2) {
        return draw(game);
    }
    let mut lines =
        Seat::BOTH.map(|seat| format!("{}  {}", score(game, seat), load(game, seat))).to_vec();
    lines.push(prices(game));
    let height = rows.saturating_sub(lines.len());
    let (seats, width) = if fits(height) && fits(columns / 2) {
        (&Seat::BOTH[..1], columns / 2)
    } else {
        (&Seat::BOTH[..], columns.saturating_sub(DIVIDER.len()) / 4)
    };
    let pane = |&seat| -> Vec<String> {
        let Point { x, y } = game.robot(seat).position;
        let row = |y| around(x, width, size).map(|x| tile(game, Point::new(x, y))).collect();
        around(y, height, size).rev().map(row).collect()
    };
    let panes: Vec<_> = seats.iter().map(pane).collect();
    for row in 0..panes[0].len() {
        lines.push(panes.iter().map(|pane| &*pane[row]).collect::<Vec<_>>().join(DIVIDER));
    }
    lines.join("\n") + "\n"
}

/// Up to `length` of the numbers below `size`, with `centre` as near their middle as it can be.
fn around(centre: i32, length: usize, size: i32) -> Range<i32> {
    let length = length.clamp(1, size as usize) as i32;
    let start = (centre - length / 2).clamp(0, size - length);
    start..start + length
}

/// The lines beside the board. The smallest board has room for all of them.
fn notes(game: &MineMatch) -> Vec<String> {
    let robots = Seat::BOTH.map(|seat| [score(game, seat), format!("       {}", load(game, seat))]);
    [&robots.concat()[..], &[prices(game), String::new()], &LEGEND.map(String::from)].concat()
}

fn score(game: &MineMatch, seat: Seat) -> String {
    let style = SEAT_COLORS[seat].on_default().bold();
    let (name, score, target) = (SEATS[seat], game.robot(seat).score, game.target_score());
    format!("{style}{} {name:<4}{style:#} {score} of {target} points", ROBOTS[seat])
}

fn load(game: &MineMatch, seat: Seat) -> String {
    let robot = game.robot(seat);
    let items = "derA".chars().zip(robot.inventory).flat_map(|(item, n)| vec![item; n as usize]);
    format!("charge {:<2}  carries [{:<5}]", robot.charge, items.collect::<String>())
}

fn prices(game: &MineMatch) -> String {
    let [diamond, emerald, ruby] = game.prices();
    format!("prices d {diamond}  e {emerald}  r {ruby}")
}

fn tile(game: &MineMatch, at: Point) -> String {
    let grid = game.grid();
    let gem_style = |resource: Resource| GEM_COLORS[resource as usize].on_default();
    let shown = grid.gem(at).map_or(grid.tile(at), Tile::Ore);
    let ground = match shown {
        Tile::Empty => Style::new().dimmed(),
        Tile::Market(color) => SEAT_COLORS[color as usize].on_default().bold(),
        Tile::Recharger => AnsiColor::Yellow.on_default().bold(),
        Tile::Ore(resource) => gem_style(resource),
    };
    let robot = Seat::BOTH.into_iter().find(|&seat| game.robot(seat).position == at);
    let (top, mark) = match (robot, grid.gem(at)) {
        (Some(seat), _) => (AnsiColor::BrightWhite.on(SEAT_COLORS[seat]).bold(), ROBOTS[seat]),
        (None, _) if grid.has_autominer(at) => (Style::new().bold(), 'A'),
        (None, Some(gem)) => (gem_style(gem).bold(), '*'),
        (None, None) => (Style::new(), ' '),
    };
    format!("{ground}{}{ground:#}{top}{mark}{top:#}", shown.symbol())
}
