//! What can be deduced about the opponent, whose load the view does not show.

use joust_plugin_api::mineopoly::{View, rules};

use super::forecast::Forecast;
use super::p;

/// An opponent that has picked up nothing for this long is not expected to sell.
const IDLE_TURNS: i32 = 60;

#[derive(Debug, Default)]
pub struct Rival {
    load: [i32; 3],
    /// Every gem that it has picked up, sold or not.
    collected: [i32; 3],
    last_pick_up: Option<i32>,
    score: i32,
}

impl Rival {
    /// Notes the gems that it has `taken`, and returns whether it has just filled up or sold.
    pub fn observe(&mut self, view: &View, taken: [i32; 3]) -> bool {
        let picked_up = taken != [0; 3];
        if picked_up {
            self.last_pick_up = Some(view.turn());
            self.load = std::array::from_fn(|kind| self.load[kind] + taken[kind]);
            self.collected = std::array::from_fn(|kind| self.collected[kind] + taken[kind]);
        }
        let sold = view.opponent_score() != self.score;
        if sold {
            (self.score, self.load) = (view.opponent_score(), [0; 3]);
        }
        sold || picked_up && self.room() <= p(22, 1.0) as i32
    }

    /// How its sales are expected to move the prices.
    pub fn forecast(&self, view: &View) -> Forecast {
        if self.last_pick_up.is_none_or(|turn| view.turn() - turn > IDLE_TURNS) {
            return Forecast::UNCONTESTED;
        }
        // One imagined gem of each kind, in the usual time, steadies the early estimates.
        let collected = self.collected.map(|count| count as f32 + 1.0);
        let total: f32 = collected.iter().sum();
        let turns = view.turn() as f32 + 18.0;

        let load_value: i32 = (joust_plugin_api::mineopoly::Resource::ALL.iter().zip(self.load))
            .map(|(&kind, count)| count * view.price(kind))
            .sum();
        let would_win = self.score + load_value >= view.target_score();
        let room = if would_win { 0.0 } else { self.room() as f32 };
        let at = view.opponent_position();
        let [first, second] = rules::markets(view.size(), view.color().opponent());
        let to_market = at.distance(first).min(at.distance(second));
        let moves = to_market + (room * p(0, 4.5)) as i32;
        let turn = view.turn() + moves - i32::from(view.has_priority());
        let acts_first = turn % 2 != view.color() as i32;
        Forecast {
            sale_turn: turn - i32::from(acts_first),
            sale: std::array::from_fn(|kind| {
                self.load[kind] as f32 + room * collected[kind] / total
            }),
            gems_per_turn: collected.map(|count| count / turns),
        }
    }

    fn room(&self) -> i32 {
        (rules::INVENTORY_SIZE - self.load.iter().sum::<i32>()).max(0)
    }
}
