use anstyle::{AnsiColor, Style};
use joust_plugin_api::musketeers::{Cell, CellSet, Position, Side};
use serde::Serialize;

use super::engine::{decode, move_code};
use super::{Musketeers, start};
use crate::model::{Code, Notation, Rules};

impl Notation for Musketeers {
    const TITLE: &'static str = "Three Musketeers";
    const SEATS: [&'static str; 2] = ["musketeers", "guards"];

    fn write_actions(codes: &[Code]) -> String {
        codes.iter().map(|&code| Self::describe_action(code)).collect::<Vec<_>>().join(" ")
    }

    fn parse_actions(text: &str) -> Result<Vec<Code>, String> {
        text.split_whitespace()
            .map(|word| word.parse().map(move_code).map_err(|why| format!("{why}")))
            .collect()
    }

    fn describe_action(code: Code) -> String {
        decode(code.into()).map_or_else(|| code.to_string(), |chosen| chosen.to_string())
    }

    fn describe_end(&self) -> String {
        let position = self.position();
        let musketeers: Vec<Cell> = position.musketeers().iter().collect();
        match (position.winner(), position.to_move()) {
            (Some(Side::Guards), _) if musketeers[0].row() == musketeers[1].row() => {
                "the musketeers are in one row"
            }
            (Some(Side::Guards), _) => "the musketeers are in one column",
            (_, Side::Musketeers) => "no guard is in reach of the musketeers",
            (_, Side::Guards) => "the guards have no move",
        }
        .into()
    }

    fn state(&self) -> impl Serialize {
        let position = self.position();
        State {
            turn: self.turns(),
            to_move: position.to_move().to_string(),
            board: start::rows(&position),
            last_move: self.last_move().map(|last| last.to_string()),
            winner: self.winner.map(|side| side.to_string()),
        }
    }

    /// The course's board. Colour marks the last move's two cells, and a note names them as well.
    fn draw(&self) -> String {
        let position = self.position();
        let last = self.last_move();
        let cells: Vec<String> = CellSet::ALL
            .iter()
            .map(|cell| {
                piece(
                    &position,
                    cell,
                    last.is_some_and(|last| last.from == cell || last.to == cell),
                )
            })
            .collect();
        let rows = cells.chunks(5).enumerate().map(|(row, cells)| {
            let note = last.filter(|last| last.to.row() == row).map(|last| format!("   < {last}"));
            format!("{} | {}{}\n", row + 1, cells.join(" "), note.unwrap_or_default())
        });
        format!("  | A B C D E\n--+----------\n{}", rows.collect::<String>())
    }
}

fn piece(position: &Position, cell: Cell, marked: bool) -> String {
    let style = match position.piece_at(cell) {
        Some(Side::Musketeers) => AnsiColor::Red.on_default().bold(),
        Some(Side::Guards) => AnsiColor::Cyan.on_default(),
        None => Style::new().dimmed(),
    };
    let style = if marked { style.invert() } else { style };
    format!("{style}{}{style:#}", position.symbol_at(cell))
}

#[derive(Serialize)]
struct State {
    turn: u32,
    to_move: String,
    board: Vec<String>,
    last_move: Option<String>,
    winner: Option<String>,
}
