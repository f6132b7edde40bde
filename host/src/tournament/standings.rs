//! Ranks the entries of a run.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Results, Slot, Summary};
use crate::entry::{Profile, Rejection};
use crate::games::Game;
use crate::model::{Commit, EntryId, FaultKind, Seat, Start, Tally};
use crate::stats::ratings;
use crate::support::text::Label;

/// The lowest rank in the Hall of Fame.
pub const HALL_OF_FAME: usize = 8;

/// One entry's line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    /// From 1. Entries that no tie-break separates share a rank.
    pub rank: usize,
    /// Its id.
    pub entry: EntryId,
    /// The name that it gives itself.
    pub name: Label,
    /// The commit that it was collected from.
    pub commit: Option<Commit>,
    /// Its index in the roster.
    #[serde(skip)]
    pub index: usize,
    /// How many of its games count.
    pub games: u32,
    /// How they went.
    #[serde(flatten)]
    pub tally: Tally,
    /// How many it forfeited.
    pub forfeits: u32,
    /// A win is 1 and a draw is a half.
    pub points: f64,
    /// Its Bradley-Terry rating.
    pub rating: f64,
    /// The lower end of the rating's 95% interval.
    pub rating_low: f64,
    /// The upper end.
    pub rating_high: f64,
    /// Whether it is among the best of a final result.
    pub hall_of_fame: bool,
    /// The course's extra credit, from over 2.5 up to 10, or 0 if it gets none.
    pub extra_credit: f64,
    /// Whether it printed.
    pub prints: bool,
    /// The CPU time of all its games.
    pub cpu_seconds: f64,
    /// Its scores less its opponents', over all games.
    pub score_difference: i64,
    /// Its results from each seat.
    pub by_seat: [Tally; 2],
    /// Its results on each size.
    pub by_size: BTreeMap<i32, Tally>,
    /// Its forfeits of each kind.
    pub forfeits_by_kind: BTreeMap<FaultKind, u32>,
}

/// The ranking of a run.
#[derive(Clone, Debug)]
pub struct Standings {
    /// How many games count. Those of a disqualified entry do not.
    pub games: usize,
    /// The ranked entries, best first.
    pub rows: Vec<Standing>,
    /// `cross_table[a][b]` is how the entry in row `a` did against the one in row `b`.
    pub cross_table: Vec<Vec<Tally>>,
    /// The entries that broke the rule against printing.
    pub disqualified: Vec<Rejection>,
}

impl Standings {
    /// Ranks by points. Ties go by the points in the games among the tied entries, then by fewer
    /// forfeits, then by score difference.
    pub fn of<G: Game>(results: &Results<G>) -> Self {
        let roster = &results.schedule.roster;
        let mut rows: Vec<Standing> =
            roster.entries.iter().enumerate().map(Standing::new).collect();
        for (slot, game) in results.games.iter() {
            for (entry, printed) in slot.seated().into_iter().zip(game.printed) {
                rows[entry].prints |= printed;
            }
        }
        let is_out: Vec<bool> = rows.iter().map(|row| roster.no_printing && row.prints).collect();

        let mut versus = vec![vec![Tally::default(); rows.len()]; rows.len()];
        let counts = |(slot, _): &(Slot, _)| !slot.pair.iter().any(|&entry| is_out[entry]);
        for (slot, game) in results.games.iter().filter(counts) {
            let seated = slot.seated();
            for seat in Seat::BOTH {
                rows[seated[seat]].add(game, seat, results.schedule.start(slot).size());
                versus[seated[seat]][seated[seat.other()]].add(seat, game.winner);
            }
        }

        let (out, mut rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| is_out[row.index]);
        rank(&mut rows, &versus);
        if results.shortfall().is_none() && results.schedule.total_games() > 0 {
            award(&mut rows);
        }
        let cross_table: Vec<Vec<Tally>> = rows
            .iter()
            .map(|own| rows.iter().map(|other| versus[own.index][other.index]).collect())
            .collect();
        rate(&mut rows, &cross_table);
        let reason = Label::new(
            "it printed, which --no-printing forbids; remove its println! and printf calls",
        );
        Self {
            games: rows.iter().map(|row| row.games as usize).sum::<usize>() / 2,
            rows,
            cross_table,
            disqualified: out
                .into_iter()
                .map(|row| Rejection {
                    entry: row.entry,
                    reason: reason.clone(),
                    commit: row.commit,
                })
                .collect(),
        }
    }
}

impl Standing {
    /// Whether it ever ended its process, for which the course gives no credit.
    pub fn called_exit(&self) -> bool {
        self.forfeits_by_kind.contains_key(&FaultKind::Exit)
    }

    fn new((index, profile): (usize, &Profile)) -> Self {
        Self {
            index,
            entry: profile.entry.clone(),
            name: profile.name.clone(),
            commit: profile.commit.clone(),
            prints: profile.prints,
            ..Self::default()
        }
    }

    fn add(&mut self, game: &Summary, seat: Seat, size: Option<i32>) {
        self.games += 1;
        self.tally.add(seat, game.winner);
        self.points = self.tally.points();
        self.by_seat[seat].add(seat, game.winner);
        if let Some(size) = size {
            self.by_size.entry(size).or_default().add(seat, game.winner);
        }
        if let Some((forfeiter, kind)) = game.fault
            && forfeiter == seat
        {
            self.forfeits += 1;
            *self.forfeits_by_kind.entry(kind).or_default() += 1;
        }
        self.cpu_seconds += f64::from(game.cpu_us[seat]) / 1e6;
        self.score_difference +=
            i64::from(game.scores[seat]) - i64::from(game.scores[seat.other()]);
    }
}

fn rank(rows: &mut [Standing], versus: &[Vec<Tally>]) {
    let mut among_tied = vec![0; versus.len()];
    for row in &*rows {
        let tied = rows.iter().filter(|other| other.tally.half_points() == row.tally.half_points());
        among_tied[row.index] =
            tied.map(|other| versus[row.index][other.index].half_points()).sum();
    }
    let merit = |row: &Standing| {
        Reverse((
            row.tally.half_points(),
            among_tied[row.index],
            Reverse(row.forfeits),
            row.score_difference,
        ))
    };
    rows.sort_by_key(merit);
    let mut ahead = 0;
    for level in rows.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        for row in &mut *level {
            row.rank = ahead + 1;
            row.cpu_seconds = (row.cpu_seconds * 1e3).round() / 1e3;
        }
        ahead += level.len();
    }
}

fn award(rows: &mut [Standing]) {
    let total = rows.len();
    for row in rows {
        row.hall_of_fame = row.rank <= HALL_OF_FAME;
        if !row.called_exit() {
            row.extra_credit = 2.5 + 7.5 * (total + 1 - row.rank) as f64 / total as f64;
        }
    }
}

fn rate(rows: &mut [Standing], cross_table: &[Vec<Tally>]) {
    let points: Vec<Vec<f64>> =
        cross_table.iter().map(|row| row.iter().map(|tally| tally.points()).collect()).collect();
    for (row, rating) in rows.iter_mut().zip(ratings::bradley_terry(&points)) {
        let rating = rating.rounded();
        (row.rating, row.rating_low, row.rating_high) = (rating.value, rating.low, rating.high);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry's rank, after `wins` as (winner, loser), and with these forfeits and score differences.
    fn ranks<const N: usize>(wins: &[(usize, usize)], others: [(u32, i64); N]) -> [usize; N] {
        let mut rows: [Standing; N] = std::array::from_fn(|index| {
            let (forfeits, score_difference) = others[index];
            Standing { index, forfeits, score_difference, ..Standing::default() }
        });
        let mut versus = vec![vec![Tally::default(); N]; N];
        for &(winner, loser) in wins {
            rows[winner].tally.wins += 1;
            versus[winner][loser].wins += 1;
        }
        rank(&mut rows, &versus);
        rows.sort_by_key(|row| row.index);
        rows.map(|row| row.rank)
    }

    const CIRCLE: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 0)];

    #[test]
    fn points_come_before_all_else() {
        assert_eq!(ranks(&[(1, 0), (1, 0), (0, 1)], [(0, 900), (1, -900)]), [2, 1]);
    }

    #[test]
    fn the_games_among_the_tied_come_before_forfeits_and_scores() {
        assert_eq!(ranks(&[(1, 0), (0, 2)], [(0, 900), (1, -900), (0, 0)]), [2, 1, 3]);
    }

    #[test]
    fn fewer_forfeits_come_before_scores() {
        assert_eq!(ranks(&CIRCLE, [(2, 900), (1, 0), (0, -900)]), [3, 2, 1]);
    }

    #[test]
    fn scores_come_last_and_what_is_still_level_shares_a_rank() {
        assert_eq!(ranks(&CIRCLE, [(0, -2), (0, 3), (0, -1)]), [3, 1, 2]);
        assert_eq!(ranks(&CIRCLE, [(0, 1), (0, -2), (0, 1)]), [1, 3, 1]);
    }
}
