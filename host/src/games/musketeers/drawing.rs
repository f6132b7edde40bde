//! A match in words, as JSON and in a terminal.

use anstyle::{AnsiColor, Style};
use joust_plugin_api::musketeers::{Cell, CellSet, Position, Side};
use serde::Serialize;

use super::MusketeersMatch;
use super::position::rows;
use crate::model::Match;

pub(super) fn describe_end(game: &MusketeersMatch) -> String {
    let position = game.position();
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

pub(super) fn state(game: &MusketeersMatch) -> impl Serialize + use<> {
    let position = game.position();
    State {
        turn: game.turns(),
        to_move: position.to_move().to_string(),
        board: rows(&position),
        last_move: game.last_move().map(|last| last.to_string()),
        winner: game.winner.map(|side| side.to_string()),
    }
}

/// The course's board. Colour marks the last move's two cells, and a note names them as well.
pub(super) fn draw(game: &MusketeersMatch) -> String {
    let position = game.position();
    let last = game.last_move();
    let cells: Vec<String> = CellSet::ALL
        .iter()
        .map(|cell| {
            piece(&position, cell, last.is_some_and(|last| last.from == cell || last.to == cell))
        })
        .collect();
    let rows = cells.chunks(5).enumerate().map(|(row, cells)| {
        let note = last.filter(|last| last.to.row() == row).map(|last| format!("   < {last}"));
        format!("{} | {}{}\n", row + 1, cells.join(" "), note.unwrap_or_default())
    });
    format!("  | A B C D E\n--+----------\n{}", rows.collect::<String>())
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
