//! Forward search with a limit on its nodes. A node is a position with the guards to move.

use std::cmp::Reverse;
use std::sync::LazyLock;

use joust_plugin_api::musketeers::{Cell, CellSet, Move, Position, Side};

use super::memo::Memo;
use super::table::Table;
use super::{choice, placement};
use crate::musketeers::greedy::steps_to_line;

/// The board has this many pairs of neighbours, and each allows at most one step.
const MAX_GUARD_MOVES: usize = 40;

/// The table stops here, because above it the guards win so easily that searching is cheaper.
const TABLE_GUARDS: usize = 13;

/// By rank.
static PLACEMENTS: LazyLock<Vec<Placement>> =
    LazyLock::new(|| placement::all().map(Placement::new).collect());

/// What the search needs to know about where the musketeers stand.
struct Placement {
    musketeers: CellSet,
    reach: CellSet,
    /// Where they can capture without lining up.
    safe_reach: CellSet,
    /// Those captures, with the rank that each leads to, the most promising first.
    captures: Vec<(CellSet, usize)>,
    /// How little the guards want to stand on each cell. It only orders their moves.
    exposure: [i16; 25],
}

impl Placement {
    fn new(musketeers: CellSet) -> Self {
        let reach = musketeers.neighbors() & !musketeers;
        let mut exposure = [0; 25];
        let mut near = musketeers;
        while near != CellSet::ALL {
            near = near | near.neighbors();
            near.iter().for_each(|cell| exposure[cell.index()] += 1);
        }
        let mut captures: Vec<_> = placement::safe_captures(musketeers).collect();
        captures.sort_by_key(|&(_, _, next)| Reverse(steps_to_line(next)));
        for &(_, to, next) in &captures {
            let spreads = steps_to_line(next) > steps_to_line(musketeers);
            exposure[to.index()] += if spreads { 6 } else { 3 };
        }
        Self {
            musketeers,
            reach,
            safe_reach: captures.iter().map(|&(_, to, _)| to).collect(),
            captures: captures
                .iter()
                .map(|&(_, to, next)| (to.into(), placement::rank(next)))
                .collect(),
            exposure,
        }
    }

    /// Roughly how many ways the musketeers have to make two safe captures in a row.
    fn follow_ups(&self, guards: CellSet) -> i16 {
        let open = self.captures.iter().filter(|&&(to, _)| !(guards & to).is_empty());
        open.map(|&(_, rank)| (PLACEMENTS[rank].safe_reach & guards).len() as i16).sum()
    }
}

/// A search, with all that it has learnt.
pub struct Search {
    memo: Memo,
    table: Option<Table>,
    nodes: u64,
    node_limit: u64,
}

impl Search {
    /// A search that remembers at most `memo_bytes` of positions.
    pub fn new(memo_bytes: usize) -> Self {
        Self { memo: Memo::new(memo_bytes), table: None, nodes: 0, node_limit: 0 }
    }

    /// How many nodes it has visited in all.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The winner, if it is found before [`nodes`](Self::nodes) reaches `node_limit`.
    pub fn winner_within(&mut self, position: &Position, node_limit: u64) -> Option<Side> {
        if let Some(winner) = position.winner() {
            return Some(winner);
        }
        self.node_limit = node_limit;
        let (rank, guards) = (placement::rank(position.musketeers()), position.guards());
        let guards_win = match position.to_move() {
            Side::Musketeers => self.every_capture_loses(&PLACEMENTS[rank], guards)?,
            Side::Guards => {
                self.known(rank, guards).or_else(|| self.some_step_wins(rank, guards))?
            }
        };
        Some(if guards_win { Side::Guards } else { Side::Musketeers })
    }

    /// The winner. If the search reaches `node_limit`, it builds the table and goes on from there.
    pub fn winner(&mut self, position: &Position, node_limit: u64) -> Side {
        self.winner_within(position, node_limit).unwrap_or_else(|| {
            self.table.get_or_insert_with(|| Table::build(TABLE_GUARDS));
            self.winner_within(position, u64::MAX).expect("a search without a limit finishes")
        })
    }

    /// The best-looking move whose win needs no further search.
    pub fn proven_move(&mut self, position: &Position) -> Option<Move> {
        let side = position.to_move();
        choice::hopeful_move(position, |next| self.winner_within(next, 0).or(Some(side.opponent())))
    }

    fn known(&self, rank: usize, guards: CellSet) -> Option<bool> {
        self.table
            .as_ref()
            .and_then(|table| table.guards_win(PLACEMENTS[rank].musketeers, guards))
            .or_else(|| self.memo.get(key(rank, guards)))
    }

    /// For musketeers that have a capture. `None` means that the nodes ran out.
    fn every_capture_loses(&mut self, placement: &Placement, guards: CellSet) -> Option<bool> {
        let captures = placement.captures.iter().filter(|&&(to, _)| !(guards & to).is_empty());
        let results = captures.map(|&(to, rank)| (rank, guards ^ to));
        if results.clone().any(|(rank, guards)| self.known(rank, guards) == Some(false)) {
            return Some(false);
        }
        for (rank, guards) in results {
            if !self.known(rank, guards).or_else(|| self.some_step_wins(rank, guards))? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// For the guards to move. `None` means that the nodes ran out.
    fn some_step_wins(&mut self, rank: usize, guards: CellSet) -> Option<bool> {
        if self.nodes >= self.node_limit {
            return None;
        }
        self.nodes += 1;
        let wins = self.try_steps(&PLACEMENTS[rank], guards)?;
        self.memo.insert(key(rank, guards), wins);
        Some(wins)
    }

    fn try_steps(&mut self, placement: &Placement, guards: CellSet) -> Option<bool> {
        let position = Position::new(placement.musketeers, guards, Side::Guards)
            .expect("legal moves lead to valid positions");
        let exposure = |cell: Cell| placement.exposure[cell.index()];
        let mut steps = [(0, CellSet::EMPTY); MAX_GUARD_MOVES];
        let mut count = 0;
        for step in position.legal_moves() {
            let next = guards ^ step.from.into() ^ step.to.into();
            if (next & placement.reach).is_empty() {
                continue;
            }
            if (next & placement.safe_reach).is_empty() {
                return Some(true);
            }
            steps[count] =
                (exposure(step.to) - exposure(step.from) + 3 * placement.follow_ups(next), next);
            count += 1;
        }
        // The first step tried usually wins, so picking them one by one beats sorting.
        while let Some(best) = (0..count).min_by_key(|&step| steps[step].0) {
            if self.every_capture_loses(placement, steps[best].1)? {
                return Some(true);
            }
            count -= 1;
            steps[best] = steps[count];
        }
        Some(false)
    }
}

fn key(rank: usize, guards: CellSet) -> u64 {
    (rank as u64 + 1) << 25 | u64::from(guards.bits())
}
