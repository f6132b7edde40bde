//! A beam search over routes, one gem deeper in each round.

use joust_plugin_api::mineopoly::{Point, rules};

use super::effort::Beam;
use super::field::{MOST_SITES, SiteId};
use super::model::{Model, State, Stop};
use super::worth::{POINTS_PER_TURN, worth};

/// How many of the nearest sites of each kind a route may go to next.
const BREADTH: usize = 4;

/// From the centre a route can set out in any direction, so it needs more choice.
const BREADTH_FROM_CENTRE: usize = 5;

/// How much a route's [`State::edge`] counts in choosing between routes that win.
const EDGE_AT_THE_FINISH: f32 = 0.6;

/// The stops ahead.
#[derive(Debug, Default)]
pub struct Plan {
    pub stops: Vec<Stop>,
    /// Whether its last stop reaches the target score.
    pub wins: bool,
}

/// The end of a route.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The node before, as an index into [`Search::tree`], and the stop that led here from it.
    origin: Option<(u32, Stop)>,
    /// A hash of the set of sites collected.
    collected: u32,
    /// How many stops of the previous plan it has made, if it has made no other.
    followed: Option<u8>,
}

/// One search. Its beam holds `width` routes.
pub struct Search<'a> {
    model: &'a Model<'a>,
    /// The previous plan stays in the beam, so that a new search can only improve on it.
    previous: &'a [Stop],
    /// How many turns later than the quickest win a safer one may be.
    leeway: i32,
    width: usize,
    depth: usize,
    /// Every node that was ever in the beam.
    tree: Vec<Node>,
    /// The nodes that compete for the next beam, and their ranks.
    candidates: Vec<Node>,
    ranks: Vec<u64>,
    /// The sale that wins soonest, or else the one with the highest score.
    best_sale: Option<Node>,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model, previous: &'a [Stop], Beam { width, depth }: Beam) -> Self {
        let (tree, candidates, ranks) = Default::default();
        let leeway = if model.forecast.is_contested() { 5 } else { 0 };
        Self { model, previous, leeway, width, depth, tree, candidates, ranks, best_sale: None }
    }

    /// The best route that it finds from `state`.
    pub fn run(mut self, state: State) -> Plan {
        self.tree.push(Node { state, origin: None, collected: 0, followed: Some(0) });
        let mut beam = 0..1;
        for _ in 0..self.depth {
            // Between two gems a route may recharge, sell, and recharge again.
            beam.clone().for_each(|node| self.offer_recharges(node));
            self.keep_best(self.width / 4);
            let before_sales = self.tree.len();
            (beam.start..before_sales).for_each(|node| self.offer_sales(node));
            self.keep_best(self.width / 2);
            (before_sales..self.tree.len()).for_each(|node| self.offer_recharges(node));
            self.keep_best(self.width / 4);

            let before_gems = self.tree.len();
            (beam.start..before_gems).for_each(|node| self.offer_gems(node));
            self.keep_best(self.width);
            beam = before_gems..self.tree.len();
        }
        let win = self.best_sale.filter(|sale| self.wins(sale));
        let end = win.or(self.tree[beam].first().copied()).or(self.best_sale);
        let mut stops: Vec<_> = end.iter().flat_map(|end| self.stops_back_from(end)).collect();
        stops.reverse();
        Plan { stops, wins: win.is_some() }
    }

    fn offer_recharges(&mut self, parent: usize) {
        let state = self.tree[parent].state;
        let on_arrival = state.charge - self.model.to_centre(&state);
        if on_arrival < rules::FULL_CHARGE - 2 * rules::RECHARGE_PER_TURN {
            self.offer(parent, Stop::Recharge { fill: true });
        }
        if on_arrival < rules::FULL_CHARGE / 2 {
            self.offer(parent, Stop::Recharge { fill: false });
        }
    }

    fn offer_sales(&mut self, parent: usize) {
        let state = self.tree[parent].state;
        // With no load, a market is still the way from the centre to the ore around it.
        if state.gems() > 0 || state.at.is_none() {
            for market in self.model.markets {
                self.offer(parent, Stop::Sell(market));
            }
        }
    }

    fn offer_gems(&mut self, parent: usize) {
        let node = self.tree[parent];
        if node.state.gems() >= rules::INVENTORY_SIZE {
            return;
        }
        let mut collected = [false; MOST_SITES];
        for stop in self.stops_back_from(&node) {
            if let Stop::Collect(id) = stop {
                collected[usize::from(id)] = true;
            }
        }
        let (field, occupied) = (self.model.field, self.model.rival);
        let is_free = |&id: &SiteId| {
            let site = field.site(id);
            site.work.is_some() && site.at != occupied && !collected[usize::from(id)]
        };
        let breadth = if node.state.at.is_some() { BREADTH } else { BREADTH_FROM_CENTRE };
        for of_a_kind in field.neighbours(node.state.at.unwrap_or(field.centre())) {
            for id in of_a_kind.iter().copied().filter(is_free).take(breadth) {
                self.offer(parent, Stop::Collect(id));
            }
        }
    }

    #[inline]
    fn offer(&mut self, parent: usize, stop: Stop) {
        let Node { state, mut collected, followed, .. } = self.tree[parent];
        let state = self.model.after(state, stop);
        let too_late = |best: &Node| self.wins(best) && state.turn > best.state.turn + self.leeway;
        if !self.model.is_in_time(&state) || self.best_sale.as_ref().is_some_and(too_late) {
            return;
        }
        if let Stop::Collect(id) = stop {
            collected = collected.wrapping_add(scramble(id.into()));
        }
        let followed = followed
            .filter(|&made| self.previous.get(usize::from(made)) == Some(&stop))
            .map(|made| made + 1);
        let node = Node { state, origin: Some((parent as u32, stop)), collected, followed };
        if matches!(stop, Stop::Sell(_)) {
            self.note_sale(node);
        }
        if !self.wins(&node) {
            // The lowest rank is the best, and carries the candidate's index in its lower half.
            let cost = (1 << 30) - (worth(self.model, &state) * 16.0) as i64;
            self.ranks.push((cost as u64) << 32 | self.candidates.len() as u64);
            self.candidates.push(node);
        }
    }

    fn note_sale(&mut self, sale: Node) {
        let merit = |node: &Node| {
            let State { score, turn, edge, .. } = node.state;
            let turns_gained = (EDGE_AT_THE_FINISH * edge / POINTS_PER_TURN) as i32;
            (score.min(self.model.target) as i32, turns_gained - turn, score as i32)
        };
        let banked = self.best_sale.as_ref().unwrap_or(&self.tree[0]);
        if merit(&sale) > merit(banked) {
            self.best_sale = Some(sale);
        }
    }

    /// Moves the best `count` candidates into the tree, best first, and drops the rest.
    fn keep_best(&mut self, count: usize) {
        let shortlist = 3 * count;
        if self.ranks.len() > shortlist {
            self.ranks.select_nth_unstable(shortlist);
            self.ranks.truncate(shortlist);
        }
        self.ranks.sort_unstable();

        // Routes that reach one place with the same gems differ too little to keep both.
        let mut seen = Vec::with_capacity(count);
        let mut kept_previous = false;
        for &rank in &self.ranks {
            let node = &self.candidates[rank as u32 as usize];
            let Point { x, y } = node.state.at.unwrap_or_default();
            let rest = x << 20 | y << 12 | (node.state.charge / 16) << 4 | node.state.gems();
            let likeness = node.collected ^ scramble(rest as u32);
            if seen.len() < count && !seen.contains(&likeness) {
                seen.push(likeness);
                kept_previous |= node.followed.is_some();
                self.tree.push(*node);
            }
        }
        if !kept_previous {
            self.tree.extend(self.candidates.iter().find(|node| node.followed.is_some()));
        }
        self.candidates.clear();
        self.ranks.clear();
    }

    fn wins(&self, node: &Node) -> bool {
        node.state.score >= self.model.target
    }

    fn stops_back_from(&self, node: &Node) -> impl Iterator<Item = Stop> {
        std::iter::successors(node.origin, |&(parent, _)| self.tree[parent as usize].origin)
            .map(|(_, stop)| stop)
    }
}

/// Spreads small numbers over all 32 bits, so that their sums rarely collide.
fn scramble(number: u32) -> u32 {
    let spread = (number + 1).wrapping_mul(0x9E37_79B9);
    (spread ^ spread >> 15).wrapping_mul(0x85EB_CA6B)
}
