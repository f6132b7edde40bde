//! What the host keeps of a player's events, none of which it trusts.

use super::{GivenParameters, ServiceEvents};
use crate::model::{Drawing, HostError, Participant};
use crate::worker::Capture;

/// The room for one player's drawings in a saved game, which must stay small enough to open.
const ROOM_BYTES: usize = 1 << 20;

pub struct ServiceLog<'a> {
    parameters: &'a GivenParameters,
    /// The first turn whose drawing is kept, if any is.
    from_turn: Option<u32>,
    drawings: Vec<Drawing>,
    /// The first and last turn in which it drew before that.
    gap: Option<[u32; 2]>,
    weight: usize,
}

impl<'a> ServiceLog<'a> {
    pub fn new(parameters: &'a GivenParameters, capture: Capture) -> Self {
        let from_turn = capture.drawings.then_some(capture.output_from);
        Self { parameters, from_turn, drawings: Vec::new(), gap: None, weight: 0 }
    }

    #[cold]
    pub fn record(&mut self, turn: u32, events: &ServiceEvents) -> Result<(), HostError> {
        if let Some(drawn) = &events.drawing
            && let Some(first) = self.from_turn
        {
            if turn < first {
                self.gap.get_or_insert([turn; 2])[1] = turn;
            } else if self.weight <= ROOM_BYTES {
                self.keep(turn, drawn);
            }
        }
        self.parameters.record(events)
    }

    fn keep(&mut self, turn: u32, drawn: &Drawing) {
        let begun = self.drawings.pop_if(|last| last.turn == turn);
        self.weight -= begun.as_ref().map_or(0, Drawing::weight);
        let mut drawing = begun.unwrap_or_else(|| Drawing { turn, ..Drawing::default() });
        drawing.add(drawn);
        self.weight += drawing.weight();
        drawing.cut |= self.weight > ROOM_BYTES;
        self.drawings.push(drawing);
    }

    /// Ends a game, and moves its drawings into `participant`.
    pub fn hand_to(&mut self, participant: &mut Participant) {
        self.parameters.note_game();
        self.weight = 0;
        participant.drawing_gap = self.gap.take();
        participant.drawings = std::mem::take(&mut self.drawings);
    }
}
