//! What came of the assignment's test, and the grade for that.

use serde::{Deserialize, Serialize};

use super::part::Part;
use super::policy::{Policy, Terms};
use crate::arena::FaultReport;
use crate::entry::{Lateness, Profile, Rejection};
use crate::model::{Commit, EntryId, FaultKind, GameRef, Outcome, Record, Seed};
use crate::stats::Estimate;
use crate::support::decimal::Decimal;
use crate::support::text::Label;

/// A part with a fault has failed, and each time-out costs a whole limit. So the rest is given up
/// after this many at its start,
const TIMEOUTS_AT_THE_START: u32 = 3;
/// or this many in all.
const TIMEOUTS_IN_ALL: u32 = 20;

/// How the test is played and marked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    /// The seed of each part's first game. Game i has this seed plus i.
    pub seed: Seed,
    /// How many games each part has.
    pub games: u32,
    /// Its parts, what passes each, and for how many points.
    #[serde(flatten)]
    pub policy: Policy,
}

/// How one entry did.
#[derive(Clone, Debug)]
pub struct Grade {
    /// Its id.
    pub entry: EntryId,
    /// The name that it gives itself.
    pub name: Label,
    /// The commit that it was collected from.
    pub commit: Option<Commit>,
    /// The seed of each part's first game. Game i has this seed plus i.
    pub seed: Seed,
    /// Why it could not play, if that is its author's doing.
    pub rejected: Option<Label>,
    /// Why it has no grade yet, if staff must act first.
    pub held: Option<Label>,
    /// The score that staff have given it, in place of the test's.
    pub decided: Option<Decimal>,
    /// Its results, in the order of the test's parts.
    pub parts: Vec<PartResult>,
    /// Whether those are the course's own, and not the game's.
    pub is_of_own_test: bool,
    /// How late the version that earned it is, if it is.
    pub lateness: Option<Lateness>,
    /// Each of its late versions, oldest first, whether or not it is that one.
    pub late_work: Vec<LateResult>,
}

/// What one late version is worth.
#[derive(Clone, Debug, Serialize)]
pub struct LateResult {
    /// How late it is.
    #[serde(flatten)]
    pub lateness: Lateness,
    /// Its commit.
    pub commit: Option<Commit>,
    /// Its points in the test.
    pub earned: Decimal,
    /// Those, less its penalty.
    pub score: Decimal,
    /// Why it could not play, if it could not.
    pub rejected: Option<Label>,
}

/// How an entry did in one part.
#[derive(Clone, Debug)]
pub struct PartResult {
    /// What was asked of it.
    pub part: Part,
    /// How often, and for how many points.
    pub terms: Terms,
    /// What it did.
    pub played: Played,
}

/// What came of one part's games, whatever the policy makes of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// How many games count.
    pub games: u32,
    /// In how many it reached the target or, where there is none, won.
    pub successes: u32,
    /// The turns of those games, added up.
    pub turns: u64,
    /// The seeds of the other games that were played.
    pub failed_seeds: Vec<Seed>,
    /// How many games it forfeited.
    pub faults: u32,
    /// The first of those.
    pub first_fault: Option<FaultReport>,
    /// The game of that fault, or else the first that failed. Release 2 kept none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_game: Option<FailedGame>,
    /// Whether it ever ended its process.
    pub called_exit: bool,
    /// How many games were given up after too many ran out of time.
    pub unplayed: u32,
    timeouts: u32,
    /// The opponent's fault, which ended the test and counts for nobody.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent_fault: Option<FaultReport>,
}

/// Enough of a game to show it to its student.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedGame {
    /// The seed of its start.
    pub seed: Seed,
    /// How it came out.
    pub outcome: Outcome,
    /// In the game's notation.
    pub actions: String,
}

impl Grade {
    /// The grade of an entry that has played the test. If an opponent faulted, it is held.
    pub fn of(game: GameRef, profile: &Profile, test: &Test, played: Vec<Played>) -> Self {
        let Profile { entry, name, commit, .. } = profile.clone();
        let mut parts = PartResult::each(game, test, played);
        let held = parts.iter().find_map(PartResult::doubt);
        if held.is_some() {
            for PartResult { played, .. } in &mut parts {
                *played =
                    Played { opponent_fault: played.opponent_fault.take(), ..Played::default() };
            }
        }
        Self { held, ..Self::new(entry, name, commit, test, parts) }
    }

    /// The grade of a file that cannot play.
    pub fn rejected(game: GameRef, rejection: Rejection, test: &Test) -> Self {
        let Rejection { entry, reason, commit, held } = rejection;
        let parts =
            PartResult::each(game, test, vec![Played::default(); test.policy.terms().len()]);
        let name = entry.as_name();
        let (rejected, held) = if held { (None, Some(reason)) } else { (Some(reason), None) };
        Self { rejected, held, ..Self::new(entry, name, commit, test, parts) }
    }

    /// One that is neither rejected, held, decided nor late.
    fn new(
        entry: EntryId,
        name: Label,
        commit: Option<Commit>,
        test: &Test,
        parts: Vec<PartResult>,
    ) -> Self {
        Self {
            entry,
            name,
            commit,
            seed: test.seed,
            rejected: None,
            held: None,
            decided: None,
            parts,
            is_of_own_test: test.policy.is_own(),
            lateness: None,
            late_work: Vec::new(),
        }
    }

    /// Whether it has results, which one that is rejected or held has not.
    pub fn has_played(&self) -> bool {
        self.rejected.is_none() && self.held.is_none()
    }

    /// The same with the score that staff have decided, if they have. That ends any doubt.
    #[must_use]
    pub fn decided(mut self, score: Option<Decimal>) -> Self {
        if score.is_some() {
            self.rejected = self.rejected.or(self.held.take());
        }
        Self { decided: score, ..self }
    }

    /// Whether one of its parts earns its points.
    pub fn earns(&self, result: &PartResult) -> bool {
        result.passed() && !self.called_exit()
    }

    /// Its points for one of its parts.
    pub fn points(&self, result: &PartResult) -> Decimal {
        if self.earns(result) { result.terms.points } else { Decimal::default() }
    }

    /// Its points for all its parts.
    pub fn earned(&self) -> Decimal {
        self.parts.iter().map(|result| self.points(result)).sum()
    }

    /// The points that it loses for being late.
    pub fn penalty(&self) -> Decimal {
        self.lateness.unwrap_or_default().penalty(self.earned())
    }

    /// The points that count, unless it is held.
    pub fn score(&self) -> Option<Decimal> {
        let rest = || self.lateness.unwrap_or_default().rest_of(self.earned());
        self.held.is_none().then(|| self.decided.unwrap_or_else(rest))
    }

    /// The points that there are.
    pub fn max_score(&self) -> Decimal {
        self.parts.iter().map(|result| result.terms.points).sum()
    }

    /// Whether it passed every part, or was given full points.
    pub fn passed(&self) -> bool {
        match self.decided {
            Some(score) => score >= self.max_score(),
            None => self.parts.iter().all(PartResult::passed),
        }
    }

    /// Whether it ever ended its process, for which the course gives no points at all.
    pub fn called_exit(&self) -> bool {
        self.parts.iter().any(|part| part.played.called_exit)
    }
}

impl PartResult {
    fn each(game: GameRef, test: &Test, played: Vec<Played>) -> Vec<Self> {
        let asked = test.policy.parts(game).into_iter().zip(test.policy.terms());
        asked.zip(played).map(|((part, &terms), played)| Self { part, terms, played }).collect()
    }

    /// Why it says nothing about the entry. The student reads this, so it has none of the opponent's words.
    fn doubt(&self) -> Option<Label> {
        let FaultReport { fault, seed, .. } = self.played.opponent_fault.as_ref()?;
        Some(Label::new(&format!(
            "its opponent in the part \"{}\" had a fault ({}) with the seed {seed}. Staff can mend \
             that opponent, or give a `score` in a [[decision]]",
            self.part.name, fault.kind
        )))
    }

    /// Whether it played without a fault, and succeeded often enough.
    pub fn passed(&self) -> bool {
        let Played { games, successes, faults, .. } = self.played;
        games > 0 && faults == 0 && self.terms.are_met(successes, games)
    }
}

impl Played {
    /// A part of so many games, before the first.
    pub fn none_of(games: u32) -> Self {
        Self { games, unplayed: games, ..Self::default() }
    }

    /// How many games are still to be played. None are once it has been given up.
    pub fn left(&self) -> u32 {
        let always_hangs =
            self.timeouts == TIMEOUTS_AT_THE_START && self.games - self.unplayed == self.timeouts;
        let is_given_up = always_hangs || self.timeouts == TIMEOUTS_IN_ALL;
        if is_given_up || self.opponent_fault.is_some() { 0 } else { self.unplayed }
    }

    /// As if the part had no more games than have been played or given up.
    #[must_use]
    pub fn cut_short(self) -> Self {
        Self { games: self.games - self.left(), unplayed: self.unplayed - self.left(), ..self }
    }

    /// The share of successes.
    pub fn rate(&self) -> Estimate {
        Estimate::rate(self.successes, self.games)
    }

    /// The average length of the successful games.
    pub fn mean_turns(&self) -> Option<f64> {
        (self.successes > 0).then(|| self.turns as f64 / f64::from(self.successes))
    }

    /// Whether every game is accounted for, as it is unless a file was damaged.
    pub(super) fn adds_up(&self) -> bool {
        let known = u64::from(self.successes) + u64::from(self.unplayed);
        known + self.failed_seeds.len() as u64 == u64::from(self.games)
            && (self.faults > 0) == self.first_fault.is_some()
    }

    pub(super) fn add(&mut self, part: &Part, record: &Record, report: Option<FaultReport>) {
        let (outcome, seat) = (&record.outcome, part.seat);
        if outcome.fault_of(seat.other()).is_some() {
            self.opponent_fault = report;
            return;
        }
        self.unplayed -= 1;
        let succeeded = match part.target {
            Some(target) => outcome.scores[seat] >= target,
            None => outcome.winner == Some(seat),
        };
        if succeeded {
            self.successes += 1;
            self.turns += u64::from(outcome.turns);
        } else {
            self.failed_seeds.push(record.start.seed());
        }
        if (!succeeded && self.failed_game.is_none()) || (report.is_some() && self.faults == 0) {
            let (seed, actions) =
                (record.start.seed(), record.game().write_actions(&record.actions));
            self.failed_game = Some(FailedGame { seed, outcome: outcome.clone(), actions });
        }
        if let Some(report) = report {
            self.faults += 1;
            self.called_exit |= report.fault.kind == FaultKind::Exit;
            self.timeouts += u32::from(report.fault.kind == FaultKind::Timeout);
            self.first_fault.get_or_insert(report);
        }
    }
}
