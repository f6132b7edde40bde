//! The assignment's test. A grade depends on the entry, the seed and the limits, and on nothing else.

use super::{broken, house};
use crate::arena::{Arena, Entry, FaultReport, Next, Pairing, Rerun, Sequence};
use crate::entry::Rejection;
use crate::games::Game;
use crate::model::{
    BoardChoice, Commit, EntryId, FaultKind, HostError, Record, Seed, Start, Trial,
};
use crate::stats::Estimate;
use crate::support::text::Label;

/// The share of games, in percent, in which an entry must reach a trial's target.
pub const PASS_MARK: u32 = 99;

/// A trial with a fault has failed, and each time-out costs a whole limit. So the rest is given up
/// after this many at its start,
const TIMEOUTS_AT_THE_START: u32 = 3;
/// or this many in all.
const TIMEOUTS_IN_ALL: u32 = 20;

/// How one entry did.
#[derive(Debug)]
pub struct Grade {
    /// Its id.
    pub entry: EntryId,
    /// The name that it gives itself.
    pub name: Label,
    /// The commit that it was collected from.
    pub commit: Option<Commit>,
    /// The seed of each trial's first game. Game i has this seed plus i.
    pub seed: Seed,
    /// Why it could not play, if it could not.
    pub rejected: Option<Label>,
    /// Its results, in the order of the game's trials.
    pub trials: Vec<TrialResult>,
}

/// How an entry did in one trial.
#[derive(Debug)]
pub struct TrialResult {
    /// What was asked of it.
    pub trial: Trial,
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

impl Grade {
    /// Plays `games` games of each of the game's trials, and calls `on_game` after each.
    pub fn earn<G: Game>(
        arena: &Arena,
        entry: &Entry<G>,
        (seed, games): (Seed, u32),
        on_game: impl Fn() + Sync,
    ) -> Result<Self, HostError> {
        let mut trials = Vec::new();
        for &trial in G::TRIALS {
            let opponent = house::<G>(trial.opponent)?;
            let entries = trial.seat.arrange(entry, &opponent);
            let first = G::chosen_start(seed, BoardChoice { size: trial.size, position: None })
                .map_err(broken)?;
            let pairing =
                |game| Ok(Pairing { start: first.with_seed(seed.plus(game as u64)), entries });
            let mut result = TrialResult::new(trial, games);
            arena.play_all(Sequence::InOrder, games as usize, pairing, |_, record| {
                on_game();
                Ok::<_, HostError>(
                    result.add(&record, Rerun::exactly(arena, entries).report(&record)),
                )
            })?;
            trials.push(result);
        }
        Ok(Self {
            entry: entry.profile.entry.clone(),
            name: entry.profile.name.clone(),
            commit: entry.profile.commit.clone(),
            seed,
            rejected: None,
            trials,
        })
    }

    /// The grade of a file that cannot play.
    pub fn rejected<G: Game>(Rejection { entry, reason, commit }: Rejection, seed: Seed) -> Self {
        let trials = G::TRIALS.iter().map(|&trial| TrialResult::new(trial, 0)).collect();
        Self { name: entry.as_name(), entry, commit, seed, rejected: Some(reason), trials }
    }

    /// Whether it passed every trial.
    pub fn passed(&self) -> bool {
        self.trials.iter().all(TrialResult::passed)
    }

    /// Whether it ever ended its process, for which the course gives no points at all.
    pub fn called_exit(&self) -> bool {
        self.trials.iter().any(|trial| trial.called_exit)
    }
}

impl TrialResult {
    fn new(trial: Trial, games: u32) -> Self {
        Self {
            trial,
            games,
            successes: 0,
            turns: 0,
            failed_seeds: Vec::new(),
            faults: 0,
            first_fault: None,
            called_exit: false,
            unplayed: games,
            timeouts: 0,
        }
    }

    /// Whether it played without a fault, and reached the target often enough if there is one.
    pub fn passed(&self) -> bool {
        let often_enough =
            100 * u64::from(self.successes) >= u64::from(PASS_MARK) * u64::from(self.games);
        self.games > 0 && self.faults == 0 && (often_enough || self.trial.target.is_none())
    }

    /// The share of successes.
    pub fn rate(&self) -> Estimate {
        Estimate::rate(self.successes, self.games)
    }

    /// The average length of the successful games.
    pub fn mean_turns(&self) -> Option<f64> {
        (self.successes > 0).then(|| self.turns as f64 / f64::from(self.successes))
    }

    fn add<G: Game>(&mut self, record: &Record<G>, report: Option<FaultReport>) -> Next {
        let (outcome, seat) = (&record.outcome, self.trial.seat);
        self.unplayed -= 1;
        let succeeded = match self.trial.target {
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
        let always_hangs =
            self.timeouts == TIMEOUTS_AT_THE_START && self.games - self.unplayed == self.timeouts;
        Next::stop_if(always_hangs || self.timeouts == TIMEOUTS_IN_ALL)
    }
}
