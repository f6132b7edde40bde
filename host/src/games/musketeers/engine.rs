use joust_plugin_api::musketeers::{Cell, Move, Position, Side};

use crate::model::{Code, Seed};

/// A match of Three Musketeers. Each move is a turn.
#[derive(Clone, Debug)]
pub struct MusketeersMatch {
    pub(super) seed: Seed,
    pub(super) position: Position,
    pub(super) last_move: Option<Move>,
    pub(super) moves: u32,
    pub(super) winner: Option<Side>,
}

impl MusketeersMatch {
    pub(super) fn new(seed: Seed, position: Position) -> Self {
        Self { seed, position, last_move: None, moves: 0, winner: position.winner() }
    }

    /// The board as it stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The move that led here.
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }
}

/// A move's code, in replays and across the boundary.
pub fn move_code(Move { from, to }: Move) -> Code {
    (from.index() * 25 + to.index()) as Code
}

pub(super) fn decode(code: u32) -> Option<Move> {
    Some(Move {
        from: Cell::from_index(code as usize / 25)?,
        to: Cell::from_index(code as usize % 25)?,
    })
}
