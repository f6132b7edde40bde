//! A position as text.

use std::path::Path;

use joust_plugin_api::musketeers::{CellSet, Position, Side};

use crate::support::files::{self, FileError, InFile};

/// Reads a board in the course's format.
pub fn read_board(path: &Path) -> Result<Position, FileError> {
    files::read_text(path)?.parse().in_file(path)
}

/// Reads a board file on one line, with `/` for each line end: `guard/OOOO_/OOOOX/OOXOO/OOOOO/XOOOO`.
pub fn parse_position(text: &str) -> Result<Position, String> {
    text.replace('/', "\n").parse::<Position>().map_err(|error| error.to_string())
}

/// The five rows, top first.
pub(super) fn rows(position: &Position) -> Vec<String> {
    let symbols: Vec<char> = CellSet::ALL.iter().map(|cell| position.symbol_at(cell)).collect();
    symbols.chunks(5).map(String::from_iter).collect()
}

/// The reverse of [`parse_position`].
pub(super) fn one_line(position: &Position) -> String {
    let mut line = String::with_capacity(40);
    line += if position.to_move() == Side::Musketeers { "musketeer" } else { "guard" };
    for cell in CellSet::ALL {
        line.extend(cell.index().is_multiple_of(5).then_some('/'));
        line.push(position.symbol_at(cell));
    }
    line
}
