//! What can be deduced about the opponent, whose load the view does not show.

use std::array;

use joust_plugin_api::mineopoly::{Point, Resource, View, rules};

use super::field::{Field, Site};
use super::forecast::Forecast;

/// With no more room than this, each gem that it picks up is worth a new plan.
const NEARLY_FULL: i32 = 2;

/// The turns that a gem usually takes, before any have been timed.
const USUAL_TURNS_PER_GEM: f32 = 6.0;

/// An opponent that has picked up nothing for this long is not expected to sell.
const IDLE_TURNS: i32 = 60;

/// The opponent, as far as the gems that vanish and its score give it away.
#[derive(Debug, Default)]
pub struct Rival {
    load: [i32; 3],
    /// Every gem that it has picked up, sold or not.
    collected: [i32; 3],
    last_pick_up: Option<i32>,
    score: i32,
    /// Whether it has been seen to sell a load that was not quite full.
    sells_early: bool,
}

impl Rival {
    /// Notes the gems that it has `taken`, and returns whether they call for a new plan.
    pub fn observe(&mut self, view: &View, taken: [i32; 3]) -> bool {
        let picked_up = taken != [0; 3];
        if picked_up {
            self.last_pick_up = Some(view.turn());
            self.load = array::from_fn(|kind| self.load[kind] + taken[kind]);
            self.collected = array::from_fn(|kind| self.collected[kind] + taken[kind]);
        }
        let sold = view.opponent_score() != self.score;
        if sold {
            self.sells_early |= (1..=NEARLY_FULL).contains(&self.room());
            (self.score, self.load) = (view.opponent_score(), [0; 3]);
        }
        sold || picked_up && self.room() <= NEARLY_FULL
    }

    pub fn has_gems(&self) -> bool {
        self.load != [0; 3]
    }

    /// How its sales are expected to move the prices.
    pub fn forecast(&self, view: &View, field: &Field) -> Forecast {
        if self.last_pick_up.is_none_or(|turn| view.turn() - turn > IDLE_TURNS) {
            return Forecast::UNCONTESTED;
        }
        let (load, actions) = self.next_sale(view, field);
        // Without priority, this robot sees the board after the opponent's action of this turn.
        let turn = view.turn() + actions - i32::from(view.has_priority());
        let it_acts_first = turn % 2 != view.color() as i32;
        // One imagined gem of each kind steadies the early estimates.
        let turns = view.turn() as f32 + 3.0 * USUAL_TURNS_PER_GEM;
        Forecast {
            sale_turn: (turn - i32::from(it_acts_first)).max(view.turn()),
            sale: load.map(|count| count as f32),
            gems_per_turn: self.collected.map(|count| (count + 1) as f32 / turns),
        }
    }

    /// The load that it sells next, and in how many actions, if it fills up greedily.
    fn next_sale(&self, view: &View, field: &Field) -> ([i32; 3], i32) {
        let (mut at, mut load, mut actions) = (view.opponent_position(), self.load, 0);
        let takings: i32 =
            Resource::ALL.map(|kind| load[kind as usize] * view.price(kind)).iter().sum();
        let would_win = self.score + takings >= view.target_score();
        let mut claimed = vec![view.position()];
        let gems_to_go = if would_win { 0 } else { self.room() - i32::from(self.sells_early) };
        for _ in 0..gems_to_go {
            let free = field.remaining().filter(|site| !claimed.contains(&site.at));
            let points_per_turn =
                |site: &&Site| 100 * view.price(site.kind) / (turns_for(site, at) + 1);
            let Some(site) = free.max_by_key(points_per_turn) else { break };
            actions += turns_for(site, at);
            load[site.kind as usize] += 1;
            at = site.at;
            claimed.push(at);
        }
        let [first, second] = rules::markets(view.size(), view.color().opponent());
        (load, actions + at.distance(first).min(at.distance(second)))
    }

    fn room(&self) -> i32 {
        (rules::INVENTORY_SIZE - self.load.iter().sum::<i32>()).max(0)
    }
}

/// How long a robot at `from` needs for `site`. Ore under it has probably had a hit already.
fn turns_for(site: &Site, from: Point) -> i32 {
    from.distance(site.at) + site.work.unwrap_or(0) - i32::from(site.at == from)
}
