//! A view and a whole game as text. Each line is a name, a colon and a value.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::engine::{Engine, Grid};
use super::{Color, JavaRandom, Point, Resource, Simulator, Tile, View, rules};
use crate::abi::mineopoly::RawCell;

const ROBOTS: [char; 2] = ['@', '&'];

/// Why some text is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseSimulatorError(String);

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, other) = (self.color(), self.color().opponent());
        writeln!(f, "turn: {}\nseen by: {own}", self.turn())?;
        write_prices(f, self)?;
        write_robot(f, self)?;
        writeln!(f, "{other} {}: score {}", ROBOTS[other as usize], self.opponent_score())?;
        write_board(f, self, |_| 0)
    }
}

impl fmt::Display for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, view) = (&self.0, self.view(Color::Red));
        let next = self.to_act().map_or("nobody".into(), |color| color.to_string());
        writeln!(f, "turn: {}\nto act: {next}", game.turn)?;
        write_prices(f, &view)?;
        for color in Color::ALL {
            write_robot(f, &self.view(color))?;
        }
        let [red, blue] = game.robots.each_ref().map(|robot| robot.low_power.state());
        writeln!(f, "chance: seed {}, red {red}, blue {blue}", game.seed)?;
        write!(f, "worked by autominers:")?;
        for at in game.grid.points().filter(|&at| game.grid.wear(at).work > 0) {
            write!(f, " {at} {}", game.grid.wear(at).work)?;
        }
        writeln!(f)?;
        write_board(f, &view, |at| game.grid.hits(at))
    }
}

fn write_prices(f: &mut fmt::Formatter<'_>, view: &View) -> fmt::Result {
    let [diamond, emerald, ruby] = view.raw.prices;
    writeln!(f, "prices: diamond {diamond}, emerald {emerald}, ruby {ruby}")
}

fn write_robot(f: &mut fmt::Formatter<'_>, view: &View) -> fmt::Result {
    let (color, score, charge) = (view.color(), view.score(), view.charge());
    write!(f, "{color} {}: score {score}, charge {charge}, ", ROBOTS[color as usize])?;
    let [diamonds, emeralds, rubies, autominers] = view.raw.inventory;
    writeln!(f, "carries {diamonds} d, {emeralds} e, {rubies} r, {autominers} A")
}

fn write_board(f: &mut fmt::Formatter<'_>, view: &View, hits: impl Fn(Point) -> u8) -> fmt::Result {
    let row = |y| (0..view.size()).map(move |x| Point::new(x, y));
    let words = |y| row(y).map(|at| word(view, at, hits(at))).collect();
    let mut lines: Vec<(String, Vec<String>)> =
        (0..view.size()).rev().map(|y| (y.to_string(), words(y))).collect();
    lines.push(("x".into(), (0..view.size()).map(|x| x.to_string()).collect()));
    let width = lines.iter().flat_map(|(_, words)| words).map(String::len).max().unwrap_or(0);
    for (name, words) in lines {
        let words: Vec<_> = words.iter().map(|word| format!("{word:width$}")).collect();
        writeln!(f, "{name:>3}: {}", words.join(" ").trim_end())?;
    }
    Ok(())
}

/// A tile and all that is on it.
fn word(view: &View, at: Point, hits: u8) -> String {
    let mut word = String::new();
    word.extend(view.tile_at(at).filter(|&tile| tile != Tile::Empty).map(Tile::symbol));
    if hits > 0 {
        word.push(char::from(b'0' + hits));
    }
    if let Some(gem) = view.gem_at(at) {
        word.extend(['*', Tile::Ore(gem).symbol()]);
    }
    if view.has_autominer(at) {
        word.push('A');
    }
    if at == view.position() {
        word.push(ROBOTS[view.color() as usize]);
    }
    if at == view.opponent_position() {
        word.push(ROBOTS[view.color().opponent() as usize]);
    }
    if word.is_empty() { Tile::Empty.symbol().into() } else { word }
}

impl FromStr for Simulator {
    type Err = ParseSimulatorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Lines::of(text).and_then(|lines| lines.game()).map(Self).map_err(ParseSimulatorError)
    }
}

struct Lines<'a>(HashMap<&'a str, &'a str>);

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Result<Self, String> {
        let mut lines = HashMap::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (name, value) =
                line.split_once(':').ok_or_else(|| format!("{line:?} has no colon"))?;
            if lines.insert(name, value.trim()).is_some() {
                return Err(format!("there are two lines {name:?}"));
            }
        }
        Ok(Self(lines))
    }

    fn get(&self, name: &str) -> Result<&'a str, String> {
        self.0.get(name).copied().ok_or_else(|| format!("there is no line {name:?}"))
    }

    fn all_numbers(&self, name: &str) -> Result<Vec<i64>, String> {
        let words = self.get(name)?.split(|c: char| !c.is_ascii_digit() && c != '-');
        let number = |word: &str| word.parse().map_err(|_| format!("{name}: {word} is no number"));
        words.filter(|word| !word.is_empty()).map(number).collect()
    }

    fn numbers<const N: usize>(&self, name: &str) -> Result<[i64; N], String> {
        self.all_numbers(name)?.try_into().map_err(|_| format!("{name}: this needs {N} numbers"))
    }

    fn game(&self) -> Result<Engine, String> {
        let [seed, red, blue] = self.numbers("chance")?;
        let mut game = self.board(seed)?;
        let [turn] = self.numbers("turn")?;
        game.turn = within("the turn", turn, 0..=rules::TURN_LIMIT)?;
        for (price, gem) in self.numbers::<3>("prices")?.into_iter().zip(Resource::ALL) {
            game.prices[gem as usize] = within("a price", price, 0..=gem.top_price())?;
        }
        for (color, state) in Color::ALL.into_iter().zip([red, blue]) {
            let robot = &mut game.robots[color as usize];
            let [score, charge, load @ ..] =
                self.numbers::<6>(&format!("{color} {}", ROBOTS[color as usize]))?;
            robot.score = within("a score", score, -1..=i32::MAX / 2)?;
            robot.charge = within("a charge", charge, 0..=rules::FULL_CHARGE)?;
            let mut room = rules::INVENTORY_SIZE;
            for (carried, count) in robot.inventory.iter_mut().zip(load) {
                *carried = within("what a robot carries", count, 0..=room)?;
                room -= *carried;
            }
            robot.low_power = JavaRandom::from_state(state as u64);
        }
        match self.get("to act")? {
            "red" => game.next = Color::Red,
            "blue" => game.next = Color::Blue,
            "nobody" => game.over = true,
            other => return Err(format!("to act: {other:?} is not red, blue or nobody")),
        }
        game.over |= game.turn % 2 == game.next as i32 && game.is_decided();

        let worked = self.all_numbers("worked by autominers")?;
        let (worked, []) = worked.as_chunks() else {
            return Err("worked by autominers: each tile needs x, y and a count".into());
        };
        for &[x, y, work] in worked {
            let [x, y] =
                [x, y].map(|place| within("a worked tile", place, 0..=game.grid.size() - 1));
            game.grid.wear_mut(Point::new(x?, y?)).work =
                within("an autominer's work", work, 0..=rules::AUTOMINER_PERIOD)? as u8;
        }
        Ok(game)
    }

    /// A game in its first turn on the board, with the robots in their places.
    fn board(&self, seed: i64) -> Result<Engine, String> {
        let rows = self.0.keys().filter(|name| name.parse::<u32>().is_ok()).count();
        let size = within("the number of rows", rows as i64, rules::BOARD_SIZES)?;
        let mut squares = Vec::new();
        for y in 0..size {
            let words: Vec<_> = self.get(&y.to_string())?.split_whitespace().collect();
            if words.len() != rows {
                return Err(format!("row {y} has {} tiles, not {size}", words.len()));
            }
            for (word, x) in words.into_iter().zip(0..) {
                let at = Point::new(x, y);
                squares.push((
                    at,
                    Square::of(word).ok_or_else(|| format!("{word:?} at {at} is no tile"))?,
                ));
            }
        }
        let grid = Grid::new(size, squares.iter().map(|(_, square)| square.cell).collect());
        let autominers = squares.iter().filter(|(_, square)| square.cell.autominer != 0);
        let mut game = Engine::on(grid, seed, autominers.map(|&(at, _)| at));
        for (at, square) in &squares {
            game.grid.wear_mut(*at).hits = square.hits;
        }
        for (robot, symbol) in game.robots.iter_mut().zip(ROBOTS) {
            let mut places = squares.iter().filter(|(_, square)| square.robot == Some(symbol));
            let (Some(&(at, _)), None) = (places.next(), places.next()) else {
                return Err(format!("the board needs one {symbol}"));
            };
            robot.position = at;
        }
        Ok(game)
    }
}

/// What a [`word`] says.
struct Square {
    cell: RawCell,
    hits: u8,
    robot: Option<char>,
}

impl Square {
    fn of(word: &str) -> Option<Self> {
        let tile_of = |symbol| Tile::ALL.into_iter().find(|tile| tile.symbol() == symbol);
        let mut symbols = word.chars().peekable();
        let tile = symbols.next_if(|&symbol| tile_of(symbol).is_some()).and_then(tile_of);
        let tile = tile.unwrap_or(Tile::Empty);
        let mut square =
            Self { cell: RawCell { tile: tile.code(), ..RawCell::EMPTY }, hits: 0, robot: None };
        while let Some(symbol) = symbols.next() {
            match symbol {
                '*' => square.cell.gem = tile_of(symbols.next()?)?.ore()? as u8,
                'A' => square.cell.autominer = 1,
                _ if ROBOTS.contains(&symbol) && square.robot.is_none() => {
                    square.robot = Some(symbol);
                }
                _ => {
                    let hits = symbol.to_digit(10)?;
                    if hits as i32 >= tile.ore()?.hits_to_mine() {
                        return None;
                    }
                    square.hits = hits as u8;
                }
            }
        }
        Some(square)
    }
}

pub(super) fn within(what: &str, number: i64, range: RangeInclusive<i32>) -> Result<i32, String> {
    let fitting = i32::try_from(number).ok().filter(|number| range.contains(number));
    fitting
        .ok_or_else(|| format!("{what} must be {} to {}, not {number}", range.start(), range.end()))
}
