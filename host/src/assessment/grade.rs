//! The assignment's test. A grade depends on the entry, the seed and the limits, and on nothing else.

use serde::{Deserialize, Serialize};

use super::policy::{Policy, Terms};
use super::{broken, house};
use crate::arena::{Arena, Entry, FaultReport, Next, Pairing, Rerun, Sequence};
use crate::entry::{Profile, Rejection};
use crate::model::{Commit, EntryId, FaultKind, GameRef, HostError, Record, Seed, Trial};
use crate::stats::Estimate;
use crate::support::decimal::Decimal;
use crate::support::text::Label;

/// A trial with a fault has failed, and each time-out costs a whole limit. So the rest is given up
/// after this many at its start,
const TIMEOUTS_AT_THE_START: u32 = 3;
/// or this many in all.
const TIMEOUTS_IN_ALL: u32 = 20;

/// How the test is played and marked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    /// The seed of each trial's first game. Game i has this seed plus i.
    pub seed: Seed,
    /// How many games each trial has.
    pub games: u32,
    /// What passes, and for how many points.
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
    /// The seed of each trial's first game. Game i has this seed plus i.
    pub seed: Seed,
    /// Why it could not play, if that is its author's doing.
    pub rejected: Option<Label>,
    /// Why it has no grade yet, if staff must act first.
    pub held: Option<Label>,
    /// The score that staff have given it, in place of the test's.
    pub decided: Option<Decimal>,
    /// Its results, in the order of the game's trials.
    pub trials: Vec<TrialResult>,
}

/// How an entry did in one trial.
#[derive(Clone, Debug)]
pub struct TrialResult {
    /// What was asked of it.
    pub trial: Trial,
    /// How often, and for how many points.
    pub terms: Terms,
    /// What it did.
    pub played: Played,
}

/// What came of one trial's games, whatever the policy makes of it.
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
    /// Whether it ever ended its process.
    pub called_exit: bool,
    /// How many games were given up after too many ran out of time.
    pub unplayed: u32,
    timeouts: u32,
}

impl Test {
    /// Plays each of the game's trials, and calls `on_game` after each game.
    pub fn play(
        &self,
        arena: &Arena,
        entry: &Entry,
        on_game: impl Fn() + Sync,
    ) -> Result<Vec<Played>, HostError> {
        let mut parts = Vec::new();
        for &trial in arena.game().trials {
            let mut played = Played::none_of(self.games);
            self.play_more(arena, entry, trial, &mut played, self.games, &on_game)?;
            parts.push(played);
        }
        Ok(parts)
    }

    /// Plays up to `most` of the games that one trial has left. However a trial is cut into such
    /// pieces, it comes out the same.
    pub fn play_more(
        &self,
        arena: &Arena,
        entry: &Entry,
        trial: Trial,
        played: &mut Played,
        most: u32,
        on_game: &(dyn Fn() + Sync),
    ) -> Result<(), HostError> {
        let opponent = house(arena.game(), trial.opponent)?;
        let entries = trial.seat.arrange(entry, &opponent);
        let seed = self.seed.plus((played.games - played.unplayed).into());
        let first = arena.game().trial_start(&trial, seed).map_err(broken)?;
        let pairing =
            |game| Ok(Pairing { start: first.with_seed(seed.plus(game as u64)), entries });
        arena.play_all(Sequence::InOrder, most.min(played.left()) as usize, pairing, |_, record| {
            on_game();
            played.add(trial, &record, Rerun::exactly(arena, entries).report(&record));
            Ok(Next::stop_if(played.left() == 0))
        })
    }
}

/// Makes the commands that show stored faults name the entry where it is now. Says whether any changed.
pub fn readdress(parts: &mut [Played], arena: &Arena, entry: &Entry) -> Result<bool, HostError> {
    let mut changed = false;
    for (played, &trial) in parts.iter_mut().zip(arena.game().trials) {
        let Some(first) = &mut played.first_fault else { continue };
        let opponent = house(arena.game(), trial.opponent)?;
        let rerun = Rerun::exactly(arena, trial.seat.arrange(entry, &opponent));
        let reproduce =
            rerun.command(&arena.game().trial_start(&trial, first.seed).map_err(broken)?);
        changed |= reproduce != first.reproduce;
        first.reproduce = reproduce;
    }
    Ok(changed)
}

impl Grade {
    /// The grade of an entry that has played the test.
    pub fn of(game: GameRef, profile: &Profile, test: &Test, parts: Vec<Played>) -> Self {
        let Profile { entry, name, commit, .. } = profile.clone();
        let trials = TrialResult::each(game, test, parts);
        Self {
            entry,
            name,
            commit,
            seed: test.seed,
            rejected: None,
            held: None,
            decided: None,
            trials,
        }
    }

    /// The grade of a file that cannot play.
    pub fn rejected(game: GameRef, rejection: Rejection, test: &Test) -> Self {
        let Rejection { entry, reason, commit, held } = rejection;
        let trials = TrialResult::each(game, test, vec![Played::default(); game.trials.len()]);
        let (name, seed) = (entry.as_name(), test.seed);
        let (rejected, held) = if held { (None, Some(reason)) } else { (Some(reason), None) };
        Self { name, entry, commit, seed, rejected, held, decided: None, trials }
    }

    /// The same with the score that staff have decided, if they have. That ends any doubt.
    #[must_use]
    pub fn decided(mut self, score: Option<Decimal>) -> Self {
        if score.is_some() {
            self.rejected = self.rejected.or(self.held.take());
        }
        Self { decided: score, ..self }
    }

    /// Whether one of its trials earns its points.
    pub fn earns(&self, result: &TrialResult) -> bool {
        result.passed() && !self.called_exit()
    }

    /// Its points for one of its trials.
    pub fn points(&self, result: &TrialResult) -> Decimal {
        if self.earns(result) { result.terms.points } else { Decimal::default() }
    }

    /// Its points, unless it is held.
    pub fn score(&self) -> Option<Decimal> {
        let earned = || self.trials.iter().map(|result| self.points(result)).sum();
        self.held.is_none().then(|| self.decided.unwrap_or_else(earned))
    }

    /// The points that there are.
    pub fn max_score(&self) -> Decimal {
        self.trials.iter().map(|result| result.terms.points).sum()
    }

    /// Whether it passed every trial, or was given full points.
    pub fn passed(&self) -> bool {
        match self.decided {
            Some(score) => score >= self.max_score(),
            None => self.trials.iter().all(TrialResult::passed),
        }
    }

    /// Whether it ever ended its process, for which the course gives no points at all.
    pub fn called_exit(&self) -> bool {
        self.trials.iter().any(|trial| trial.played.called_exit)
    }
}

impl TrialResult {
    fn each(game: GameRef, test: &Test, parts: Vec<Played>) -> Vec<Self> {
        let asked = game.trials.iter().zip(test.policy.terms());
        asked.zip(parts).map(|((&trial, &terms), played)| Self { trial, terms, played }).collect()
    }

    /// Whether it played without a fault, and succeeded often enough.
    pub fn passed(&self) -> bool {
        let Played { games, successes, faults, .. } = self.played;
        games > 0 && faults == 0 && self.terms.are_met(successes, games)
    }
}

impl Played {
    /// A trial of so many games, before the first.
    pub fn none_of(games: u32) -> Self {
        Self { games, unplayed: games, ..Self::default() }
    }

    /// How many games are still to be played. None are once it has been given up.
    pub fn left(&self) -> u32 {
        let always_hangs =
            self.timeouts == TIMEOUTS_AT_THE_START && self.games - self.unplayed == self.timeouts;
        if always_hangs || self.timeouts == TIMEOUTS_IN_ALL { 0 } else { self.unplayed }
    }

    /// As if the trial had no more games than have been played or given up.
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

    fn add(&mut self, trial: Trial, record: &Record, report: Option<FaultReport>) {
        let (outcome, seat) = (&record.outcome, trial.seat);
        self.unplayed -= 1;
        let succeeded = match trial.target {
            Some(target) => outcome.scores[seat] >= target,
            None => outcome.winner == Some(seat),
        };
        if succeeded {
            self.successes += 1;
            self.turns += u64::from(outcome.turns);
        } else {
            self.failed_seeds.push(record.start.seed());
        }
        if let Some(report) = report
            && report.fault.seat == seat
        {
            self.faults += 1;
            self.called_exit |= report.fault.kind == FaultKind::Exit;
            self.timeouts += u32::from(report.fault.kind == FaultKind::Timeout);
            self.first_fault.get_or_insert(report);
        }
    }
}
