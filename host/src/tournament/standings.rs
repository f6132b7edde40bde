//! Ranks the entries of a run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::{Results, Slot, Summary};
use crate::entry::{Profile, Rejection};
use crate::model::{Commit, EntryId, FaultKind, Seat, Tally};
use crate::stats::{Estimate, ratings};
use crate::store::{Prizes, Roster};
use crate::support::text::Label;

/// One entry's line.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    /// From 1. Entries that no tie-break separates share a rank. Staff have 0, which is null in JSON.
    #[serde(serialize_with = "rank_or_null")]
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
    /// What puts it ahead of the next rank, if that has as many points.
    pub tie_break: Option<TieBreak>,
    /// Its Bradley-Terry rating.
    pub rating: f64,
    /// The lower end of the rating's 95% interval.
    pub rating_low: f64,
    /// The upper end.
    pub rating_high: f64,
    /// Whether it is among the best of a final result.
    pub hall_of_fame: bool,
    /// Its extra credit, which is 0 if it gets none, and unknown if it is [held](Standings::held).
    pub extra_credit: Option<f64>,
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

/// What parts entries with as many points, in the order in which it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    /// The points in the games among them.
    HeadToHead,
    /// Fewer forfeits.
    Forfeits,
    /// Their scores less their opponents'.
    ScoreDifference,
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HeadToHead => "the games among the tied",
            Self::Forfeits => "fewer forfeits",
            Self::ScoreDifference => "score difference",
        })
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn rank_or_null<S: Serializer>(rank: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    std::num::NonZero::new(*rank).serialize(serializer)
}

/// The ranking of a run.
#[derive(Clone, Debug)]
pub struct Standings {
    /// How many games count. Those of a disqualified entry do not.
    pub games: usize,
    /// The ranked entries, best first.
    pub rows: Vec<Standing>,
    /// The staff, best first.
    pub staff: Vec<Standing>,
    /// How the entry in each [row](Self::row) did against those that it met, by their rows.
    pub cross_table: Vec<BTreeMap<usize, Tally>>,
    /// The entries that broke the rule against printing, or were disqualified by hand.
    pub disqualified: Vec<Rejection>,
    /// Everyone whose credit waits for the staff, ranked or not, in the order of their ids.
    pub held: Vec<Rejection>,
}

impl Standings {
    /// Ranks by points. Ties go by the points in the games among the tied entries, then by fewer
    /// forfeits, then by score difference.
    pub fn of(results: &Results) -> Self {
        let schedule = &results.schedule;

        let mut standings = Self::without_prizes(results);
        if results.shortfall().is_none() && standings.games > 0 {
            award(&mut standings.rows, schedule.roster.policy);
        }
        standings.hold(&schedule.roster, results.shortfall().is_none());
        standings
    }

    fn hold(&mut self, roster: &Roster, is_final: bool) {
        let mut reasons: BTreeMap<_, _> =
            roster.all_held().map(|(id, reason)| (id.clone(), reason.clone())).collect();
        // Without a game there is no credit, and that would be a zero for another's doubt.
        if is_final && self.games == 0 && !reasons.is_empty() {
            for row in &self.rows {
                let reason = "it has had no opponent; settle the others who are held";
                reasons.entry(row.entry.clone()).or_insert_with(|| Label::new(reason));
            }
        }
        for row in self.rows.iter_mut().filter(|row| reasons.contains_key(&row.entry)) {
            row.extra_credit = None;
        }
        let able = roster.entries.iter().map(|one| (&one.entry, &one.commit));
        let everyone = able.chain(roster.rejected.iter().map(|one| (&one.entry, &one.commit)));
        let held = everyone.filter_map(|(id, commit)| {
            let (entry, reason) = reasons.remove_entry(id)?;
            Some(Rejection { entry, reason, commit: commit.clone(), held: true })
        });
        self.held = held.collect();
        self.held.sort_by(|a, b| a.entry.cmp(&b.entry));
    }

    fn without_prizes(Results { schedule, games }: &Results) -> Self {
        let roster = &schedule.roster;
        let mut rows: Vec<Standing> =
            roster.entries.iter().enumerate().map(Standing::new).collect();
        for (slot, game) in games.iter() {
            for (entry, printed) in slot.seated().into_iter().zip(game.printed) {
                rows[entry].prints |= printed;
            }
        }
        let reasons: Vec<_> = rows.iter().map(|row| disqualification(roster, row)).collect();
        let is_out: Vec<bool> = reasons.iter().map(Option::is_some).collect();

        let mut versus: Vec<BTreeMap<usize, Tally>> = vec![BTreeMap::new(); rows.len()];
        let counts = |(slot, _): &(Slot, _)| !slot.pair.iter().any(|&entry| is_out[entry]);
        for (slot, game) in games.iter().filter(counts) {
            let seated = slot.seated();
            for seat in Seat::BOTH {
                rows[seated[seat]].add(game, seat, schedule.start(slot).size());
                versus[seated[seat]]
                    .entry(seated[seat.other()])
                    .or_default()
                    .add(seat, game.winner);
            }
        }

        let (out, rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| is_out[row.index]);
        let (mut staff, mut rows): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| roster.staff.contains(&row.entry));
        rank(&mut rows, &versus);
        rank(&mut staff, &versus);
        for row in &mut staff {
            (row.rank, row.tie_break) = (0, None);
        }
        let everyone = || rows.iter().chain(&staff);
        let mut row_of = vec![0; versus.len()];
        for (row, standing) in everyone().enumerate() {
            row_of[standing.index] = row;
        }
        let by_row = |own: &Standing| {
            let met = std::mem::take(&mut versus[own.index]);
            met.into_iter().map(|(other, tally)| (row_of[other], tally)).collect()
        };
        let cross_table: Vec<_> = everyone().map(by_row).collect();
        let games = everyone().map(|row| row.games as usize).sum::<usize>() / 2;
        let ratings = if roster.gauntlet {
            everyone().map(|row| rating_alone(row.tally)).collect()
        } else {
            ratings_together(&cross_table)
        };
        for (row, rating) in rows.iter_mut().chain(&mut staff).zip(ratings) {
            let rating = rating.rounded();
            (row.rating, row.rating_low, row.rating_high) = (rating.value, rating.low, rating.high);
            row.cpu_seconds = (row.cpu_seconds * 1e3).round() / 1e3;
        }
        let disqualified = out.into_iter().map(|row| Rejection {
            reason: Label::new(reasons[row.index].unwrap_or_default()),
            entry: row.entry,
            commit: row.commit,
            held: false,
        });
        let disqualified = disqualified.collect();
        Self { games, rows, staff, cross_table, disqualified, held: Vec::new() }
    }

    /// How the entry in one [row](Self::row) did against the one in another.
    pub fn tally(&self, own: usize, other: usize) -> Tally {
        self.cross_table[own].get(&other).copied().unwrap_or_default()
    }

    /// The ranked entries, and then the staff.
    pub fn everyone(&self) -> impl Iterator<Item = &Standing> {
        self.rows.iter().chain(&self.staff)
    }

    /// The one with this index among [everyone](Self::everyone).
    pub fn row(&self, index: usize) -> &Standing {
        self.rows.get(index).unwrap_or_else(|| &self.staff[index - self.rows.len()])
    }
}

fn disqualification(roster: &Roster, row: &Standing) -> Option<&'static str> {
    if roster.staff.contains(&row.entry) {
        None
    } else if roster.disqualified.contains(&row.entry) {
        Some("the staff took it out of the competition")
    } else if roster.no_printing && row.prints {
        Some("it printed, which --no-printing forbids; remove the calls that print")
    } else {
        None
    }
}

impl Standing {
    /// Whether it is a staff entry.
    pub fn is_staff(&self) -> bool {
        self.rank == 0
    }

    /// Whether it ever ended its process, for which the course gives no credit.
    pub fn called_exit(&self) -> bool {
        self.forfeits_by_kind.contains_key(&FaultKind::Exit)
    }

    /// Its rating and the ends of the interval, as the whole numbers that people are shown.
    pub fn whole_ratings(&self) -> [i64; 3] {
        [self.rating, self.rating_low, self.rating_high].map(|rating| rating.round() as i64)
    }

    fn new((index, profile): (usize, &Profile)) -> Self {
        Self {
            index,
            entry: profile.entry.clone(),
            name: profile.name.clone(),
            commit: profile.commit.clone(),
            prints: profile.prints,
            extra_credit: Some(0.0),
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

fn rank(rows: &mut [Standing], versus: &[BTreeMap<usize, Tally>]) {
    let (mut points, mut among_tied) = (vec![None; versus.len()], vec![0; versus.len()]);
    for row in &*rows {
        points[row.index] = Some(row.tally.half_points());
    }
    for row in &*rows {
        let tied =
            versus[row.index].iter().filter(|&(&other, _)| points[other] == points[row.index]);
        among_tied[row.index] = tied.map(|(_, tally)| tally.half_points()).sum();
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
    let tie_break = |own: &Standing, next: &Standing| {
        if points[own.index] != points[next.index] {
            None
        } else if among_tied[own.index] != among_tied[next.index] {
            Some(TieBreak::HeadToHead)
        } else if own.forfeits != next.forfeits {
            Some(TieBreak::Forfeits)
        } else {
            Some(TieBreak::ScoreDifference)
        }
    };
    let (mut levels, mut ahead) = (rows.chunk_by_mut(|a, b| merit(a) == merit(b)).peekable(), 0);
    while let Some(level) = levels.next() {
        let tie_break = levels.peek().and_then(|next| tie_break(&level[0], &next[0]));
        for row in &mut *level {
            (row.rank, row.tie_break) = (ahead + 1, tie_break);
        }
        ahead += level.len();
    }
}

fn award(rows: &mut [Standing], policy: Prizes) {
    let total = rows.len();
    for row in rows {
        row.hall_of_fame = row.rank <= policy.hall_of_fame;
        if !row.called_exit() {
            row.extra_credit = Some(policy.extra_credit.for_rank(row.rank, total));
        }
    }
}

fn ratings_together(cross_table: &[BTreeMap<usize, Tally>]) -> Vec<Estimate> {
    let mut points = vec![vec![0.0; cross_table.len()]; cross_table.len()];
    for (points, met) in points.iter_mut().zip(cross_table) {
        for (&other, tally) in met {
            points[other] = tally.points();
        }
    }
    ratings::bradley_terry(&points)
}

/// An entry's lead over its opponents, taken as one player. No game of another entry moves it.
fn rating_alone(tally: Tally) -> Estimate {
    let conceded = f64::from(tally.games()) - tally.points();
    // Two ratings average 0, so the lead is twice the first.
    let half = ratings::bradley_terry(&[vec![0.0, tally.points()], vec![conceded, 0.0]])[0];
    Estimate { value: 2.0 * half.value, low: 2.0 * half.low, high: 2.0 * half.high }
}

#[cfg(test)]
mod tests {
    use super::TieBreak::{Forfeits, HeadToHead, ScoreDifference};
    use super::*;

    /// Each entry's rank and tie-break, after `wins` as (winner, loser), and with these forfeits and score differences.
    fn ranks<const N: usize>(
        wins: &[(usize, usize)],
        others: [(u32, i64); N],
    ) -> [(usize, Option<TieBreak>); N] {
        let mut rows: [Standing; N] = std::array::from_fn(|index| {
            let (forfeits, score_difference) = others[index];
            Standing { index, forfeits, score_difference, ..Standing::default() }
        });
        let mut versus = vec![BTreeMap::<usize, Tally>::new(); N];
        for &(winner, loser) in wins {
            rows[winner].tally.wins += 1;
            versus[winner].entry(loser).or_default().wins += 1;
        }
        rank(&mut rows, &versus);
        rows.sort_by_key(|row| row.index);
        rows.map(|row| (row.rank, row.tie_break))
    }

    const CIRCLE: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 0)];

    #[test]
    fn points_come_before_all_else() {
        assert_eq!(ranks(&[(1, 0), (1, 0), (0, 1)], [(0, 900), (1, -900)]), [(2, None), (1, None)]);
    }

    #[test]
    fn the_games_among_the_tied_come_before_forfeits_and_scores() {
        assert_eq!(
            ranks(&[(1, 0), (0, 2)], [(0, 900), (1, -900), (0, 0)]),
            [(2, None), (1, Some(HeadToHead)), (3, None)]
        );
    }

    #[test]
    fn fewer_forfeits_come_before_scores() {
        assert_eq!(
            ranks(&CIRCLE, [(2, 900), (1, 0), (0, -900)]),
            [(3, None), (2, Some(Forfeits)), (1, Some(Forfeits))]
        );
    }

    #[test]
    fn scores_come_last_and_what_is_still_level_shares_a_rank() {
        let by = Some(ScoreDifference);
        assert_eq!(ranks(&CIRCLE, [(0, -2), (0, 3), (0, -1)]), [(3, None), (1, by), (2, by)]);
        assert_eq!(ranks(&CIRCLE, [(0, 1), (0, -2), (0, 1)]), [(1, by), (3, None), (1, by)]);
    }
}
