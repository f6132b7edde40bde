//! What `viewer.js` draws. Its typedefs mirror the types here.

use joust_plugin_api::musketeers::{Cell, CellSet};
use serde::Serialize;

use super::Musketeers;
use crate::model::{Artwork, Frames, Rules, Seat};

/// The board after a move. Cells are numbered in reading order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// The cells of each seat's pieces.
    pieces: [Vec<usize>; 2],
    last_move: Option<[usize; 2]>,
    to_act: Option<Seat>,
}

impl Frames for Musketeers {
    type Reel = Vec<Frame>;

    const ARTWORK: Artwork = Artwork {
        script: include_str!("viewer.js"),
        style: include_str!("viewer.css"),
        sprites: include_str!("viewer.svg"),
    };

    fn blank_reel(&self) -> Vec<Frame> {
        Vec::new()
    }

    fn add_frame(&self, reel: &mut Vec<Frame>) {
        let numbers = |cells: CellSet| cells.iter().map(Cell::index).collect();
        reel.push(Frame {
            pieces: [self.position().musketeers(), self.position().guards()].map(numbers),
            last_move: self.last_move().map(|last| [last.from.index(), last.to.index()]),
            to_act: self.to_act(),
        });
    }
}
