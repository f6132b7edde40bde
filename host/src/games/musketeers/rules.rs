//! A match, as the referee plays it.

use joust_plugin_api::musketeers::Side;

use super::engine::{MusketeersMatch, decode};
use super::{boundary, drawing, frames, study};
use crate::model::{Code, Effort, Json, Match, Notice, Precedent, Seat, Seed};

impl Match for MusketeersMatch {
    fn seed(&self) -> Seed {
        self.seed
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

    fn write_view(&self, _: Seat, _: &mut Option<u32>, message: &mut Vec<u8>) {
        boundary::write_view(self.position, message);
    }

    fn describe_end(&self) -> Option<String> {
        Some(drawing::describe_end(self))
    }

    fn state(&self) -> Json {
        Box::new(drawing::state(self))
    }

    fn draw(&self) -> String {
        drawing::draw(self)
    }

    fn frame(&self, _: &mut Vec<u16>) -> Json {
        frames::frame(self)
    }

    fn judge(&self, next: Code, effort: Effort) -> Option<Vec<Code>> {
        study::judge(self.position, next, effort)
    }

    fn test_body(&self, _: Seat, precedent: &Precedent) -> Option<String> {
        Some(study::test_body(self.position, precedent))
    }
}
