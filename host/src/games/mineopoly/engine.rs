//! The API's engine, as the referee plays it.

use joust_plugin_api::mineopoly::engine::{self, Engine, Grid, Robot};
use joust_plugin_api::mineopoly::{Action, Color, Simulator, rules};

use super::MineStart;
use crate::model::{CallNames, Code, Notice, Rules, Seat};

/// The notice of a pick-up. Its value is the item's index.
pub(super) const RECEIVED_ITEM: u8 = 0;
/// The notice of a sale. Its value is the total.
pub(super) const SOLD_INVENTORY: u8 = 1;

/// A game of Mine-opoly.
#[derive(Clone, Debug)]
pub struct Mineopoly(pub(super) Engine);

impl Mineopoly {
    /// The tiles and what lies on them.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.0.grid()
    }

    /// The robot of a seat.
    #[inline]
    pub fn robot(&self, seat: Seat) -> &Robot {
        &self.0.robots()[seat]
    }

    /// The prices of a diamond, an emerald and a ruby.
    pub fn prices(&self) -> [i32; 3] {
        self.0.prices()
    }

    /// The score that ends the game.
    pub fn target_score(&self) -> i32 {
        rules::target_score(self.grid().size())
    }

    /// The game as an entry's own test would hold it.
    pub fn simulator(&self) -> Simulator {
        Simulator::of_engine(self.0.clone())
    }
}

impl Rules for Mineopoly {
    type Start = MineStart;

    const CALLS: CallNames = CallNames {
        begin: "initialize",
        act: "turn_action",
        notices: &["on_receive_item", "on_sold_inventory"],
        end: "end_round",
    };
    const RULES_VERSION: u32 = 1;
    const MOST_ACTIONS: usize = 2 * rules::TURN_LIMIT as usize;
    const PASS: Option<Code> = Some(Action::Nothing.code() as Code);

    fn new(start: &MineStart) -> Self {
        Self(Engine::new(start.size.get(), start.seed.0))
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        self.0.to_act().map(|color| if color == Color::Red { Seat::First } else { Seat::Second })
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for the engine's own")]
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

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for the engine's own")]
    fn advance(&mut self) {
        self.0.advance();
    }

    #[inline]
    fn turns(&self) -> u32 {
        self.0.turn() as u32
    }

    fn forfeit(&mut self, seat: Seat) {
        self.0.forfeit(color_of(seat));
    }

    fn scores(&self) -> [i32; 2] {
        self.0.robots().each_ref().map(|robot| robot.score)
    }
}

#[inline]
pub(super) fn color_of(seat: Seat) -> Color {
    if seat == Seat::First { Color::Red } else { Color::Blue }
}

#[cold]
fn no_action(code: u32) -> String {
    format!("{} is no action; the codes are 0 to 8", code as i32)
}
