//! What `viewer.js` draws. Its typedefs mirror the types here.

use joust_plugin_api::musketeers::{Cell, CellSet};
use serde::Serialize;

use super::MusketeersMatch;
use crate::model::{Json, Match, Seat};

/// The board after a move. Cells are numbered in reading order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    /// The cells of each seat's pieces.
    pieces: [Vec<usize>; 2],
    last_move: Option<[usize; 2]>,
    to_act: Option<Seat>,
}

pub(super) fn frame(game: &MusketeersMatch) -> Json {
    let numbers = |cells: CellSet| cells.iter().map(Cell::index).collect();
    Box::new(Frame {
        pieces: [game.position().musketeers(), game.position().guards()].map(numbers),
        last_move: game.last_move().map(|last| [last.from.index(), last.to.index()]),
        to_act: game.to_act(),
    })
}
