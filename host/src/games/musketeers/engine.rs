use joust_plugin_api::musketeers::{Cell, Move, Position, Side};

use super::MusketeersStart;
use crate::model::{CallNames, Code, Notice, Rules, Seat, Seed};

/// A game of Three Musketeers. Each move is a turn.
#[derive(Clone, Debug)]
pub struct Musketeers {
    pub(super) seed: Seed,
    position: Position,
    last_move: Option<Move>,
    moves: u32,
    pub(super) winner: Option<Side>,
}

impl Musketeers {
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

impl Rules for Musketeers {
    type Start = MusketeersStart;

    const CALLS: CallNames =
        CallNames { begin: "initialize", act: "choose_move", notices: &[], end: "end_game" };
    const RULES_VERSION: u32 = 1;
    // Each of 22 guards is captured at most once, and a loaded board may have the guards move first.
    const MOST_ACTIONS: usize = 45;
    const PASS: Option<Code> = None;

    fn new(start: &MusketeersStart) -> Self {
        Self {
            seed: start.seed,
            position: start.position,
            last_move: None,
            moves: 0,
            winner: start.position.winner(),
        }
    }

    fn to_act(&self) -> Option<Seat> {
        self.winner.is_none().then_some(Seat::BOTH[self.position.to_move() as usize])
    }

    fn act(&mut self, code: u32) -> Result<Option<Notice>, String> {
        let chosen = decode(code)
            .ok_or_else(|| format!("{} is no move; a move is from * 25 + to", code as i32))?;
        self.position =
            self.position.play(chosen).map_err(|why| format!("{chosen} is illegal: {why}"))?;
        self.last_move = Some(chosen);
        self.moves += 1;
        self.winner = self.position.winner();
        Ok(None)
    }

    fn advance(&mut self) {}

    fn turns(&self) -> u32 {
        self.moves
    }

    fn forfeit(&mut self, seat: Seat) {
        self.winner = Some(Side::ALL[seat.other()]);
    }

    fn scores(&self) -> [i32; 2] {
        Side::ALL.map(|side| (self.winner == Some(side)).into())
    }
}
