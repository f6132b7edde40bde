//! The board in a terminal. Each tile is two characters: the ground, then what is on it.

use anstyle::{AnsiColor, Style};
use joust_plugin_api::mineopoly::{Point, Resource, Tile};

use super::Mineopoly;
use crate::model::{Notation, Seat};

const SEAT_COLORS: [AnsiColor; 2] = [AnsiColor::Red, AnsiColor::Blue];
const GEM_COLORS: [AnsiColor; 3] = [AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Magenta];
const ROBOTS: [char; 2] = ['@', '&'];

const LEGEND: [&str; 4] = [
    "d e r  diamond, emerald and ruby ore",
    "*      a gem on the ground, after its letter",
    "R B +  markets and rechargers",
    "A      an autominer",
];

pub(super) fn draw(game: &Mineopoly) -> String {
    let size = game.grid().size();
    let mut notes = notes(game).into_iter();
    let rows = (0..size).rev().map(|y| {
        let row: String = (0..size).map(|x| tile(game, Point::new(x, y))).collect();
        format!("{}\n", format!("{row}  {}", notes.next().unwrap_or_default()).trim_end())
    });
    rows.collect()
}

/// The lines beside the board. The smallest board has room for all of them.
fn notes(game: &Mineopoly) -> Vec<String> {
    let mut lines = Vec::new();
    for seat in Seat::BOTH {
        let robot = game.robot(seat);
        let style = SEAT_COLORS[seat].on_default().bold();
        let (name, target) = (Mineopoly::SEATS[seat], game.target_score());
        let load: String = "derA"
            .chars()
            .zip(robot.inventory)
            .flat_map(|(item, n)| vec![item; n as usize])
            .collect();
        lines.push(format!(
            "{style}{} {name:<4}{style:#} {} of {target} points",
            ROBOTS[seat], robot.score
        ));
        lines.push(format!("       charge {:<2}  carries [{load:<5}]", robot.charge));
    }
    let [diamond, emerald, ruby] = game.prices();
    lines.extend([format!("prices d {diamond}  e {emerald}  r {ruby}"), String::new()]);
    lines.extend(LEGEND.map(String::from));
    lines
}

fn tile(game: &Mineopoly, at: Point) -> String {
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
