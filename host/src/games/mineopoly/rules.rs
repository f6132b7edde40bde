//! A match, as the referee plays it.

use joust_plugin_api::mineopoly::{Action, Color, JavaRandom, engine};

use super::engine::{MineMatch, RECEIVED_ITEM, SOLD_INVENTORY, color_of};
use super::{boundary, drawing, frames, state, study};
use crate::model::{Json, Match, Notice, Precedent, Seat, Seed, Window};

impl Match for MineMatch {
    fn seed(&self) -> Seed {
        Seed(self.0.seed())
    }

    fn to_act(&self) -> Option<Seat> {
        self.0.to_act().map(|color| if color == Color::Red { Seat::First } else { Seat::Second })
    }

    fn act(&mut self, code: u32) -> Result<Option<Notice>, String> {
        let action =
            u8::try_from(code).ok().and_then(Action::from_code).ok_or_else(|| no_action(code))?;
        Ok(self.0.act(action).map(|notice| match notice {
            engine::Notice::Received(item) => {
                Notice { kind: RECEIVED_ITEM, value: item.index() as i32 }
            }
            engine::Notice::Sold(total) => Notice { kind: SOLD_INVENTORY, value: total },
        }))
    }

    fn advance(&mut self) {
        self.0.advance();
    }

    fn turns(&self) -> u32 {
        self.0.turn() as u32
    }

    fn forfeit(&mut self, seat: Seat) {
        self.0.forfeit(color_of(seat));
    }

    fn scores(&self) -> [i32; 2] {
        self.0.robots().each_ref().map(|robot| robot.score)
    }

    fn generator_seed(&self, _: Seat) -> [u8; 32] {
        // Only the generator's 48 bits leave the host, not the whole seed.
        let state = JavaRandom::new(self.0.seed()).state().to_le_bytes();
        std::array::from_fn(|byte| state.get(byte).copied().unwrap_or(0))
    }

    fn write_view(&self, seat: Seat, mark: &mut Option<u32>, message: &mut Vec<u8>) {
        boundary::write_view(self, seat, mark, message);
    }

    fn describe_end(&self) -> Option<String> {
        Some(if self.scores().iter().any(|&score| score >= self.target_score()) {
            format!("the target of {} was reached", self.target_score())
        } else {
            format!("nobody reached the target of {}", self.target_score())
        })
    }

    fn state(&self) -> Json {
        Box::new(state::of(self))
    }

    fn draw(&self) -> String {
        drawing::draw(self)
    }

    fn draw_within(&self, window: Window) -> String {
        drawing::draw_within(self, window)
    }

    fn frame(&self, shown: &mut Vec<u16>) -> Json {
        frames::frame(self, shown)
    }

    fn reel(&self, frames: Vec<Json>) -> Json {
        frames::reel(self, frames)
    }

    fn test_body(&self, seat: Seat, precedent: &Precedent) -> Option<String> {
        Some(study::test_body(self, seat, precedent))
    }
}

fn no_action(code: u32) -> String {
    format!("{} is no action; the codes are 0 to 8", code as i32)
}
