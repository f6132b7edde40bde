//! What a user asks of a run, and how that combines with what is stored.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::entry::Candidate;
use crate::model::{EntryId, GameRef, Limits, Seed};
use crate::store::{Credit, Prizes, Roster, RunLog, Settings, Shard};
use crate::support::text::Label;

/// How many rounds a run has unless it is told otherwise.
pub const USUAL_ROUNDS: u32 = 5;

const LONGEST_TITLE: usize = 100;

/// Some of a run's entries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum EntryFilter {
    /// None of them.
    #[default]
    Nobody,
    /// Those with these ids.
    These(Vec<String>),
    /// All of them.
    Everyone,
}

impl EntryFilter {
    /// Whether this id is one of them.
    pub fn includes(&self, id: &str) -> bool {
        *self == Self::Everyone || self.named().iter().any(|named| named == id)
    }

    /// The ids that were given.
    pub fn named(&self) -> &[String] {
        if let Self::These(ids) = self { ids } else { &[] }
    }
}

/// A run to play. What is `None` is as the stored run has it, or else the default.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// Those that compete. Without any, the built-ins do.
    pub entries: Vec<Candidate>,
    /// Opponents that take no rank, prize or credit, even if they are also among `entries`.
    pub staff: Option<Vec<Candidate>>,
    /// Whether the entries play the staff alone.
    pub gauntlet: Option<bool>,
    /// The folder in which the run is stored.
    pub out: Option<PathBuf>,
    /// The seed from which every start derives.
    pub seed: Option<Seed>,
    /// The board sizes, each once and smallest first.
    pub sizes: Option<Vec<i32>>,
    /// The CPU time for each entry in each game.
    pub cpu_ms: Option<u32>,
    /// The memory for each entry in each game.
    pub memory_mib: Option<u32>,
    /// The share of the pairings to play.
    pub shard: Option<Shard>,
    /// How many starts each pair plays on each size.
    pub rounds: Option<u32>,
    /// Whether printing disqualifies.
    pub no_printing: Option<bool>,
    /// Whose stored disqualification is taken back, before `disqualify` applies.
    pub reinstate: EntryFilter,
    /// The ids to disqualify.
    pub disqualify: Vec<String>,
    /// Whose stored forfeits are played again.
    pub replay_forfeits: EntryFilter,
    /// The competition's name. An empty one takes the stored one away.
    pub title: Option<String>,
    /// The lowest rank in the Hall of Fame.
    pub hall_of_fame: Option<usize>,
    /// The extra credit.
    pub extra_credit: Option<Credit>,
}

impl RunOptions {
    pub(super) fn settings(&self, game: GameRef, stored: Option<&RunLog>) -> Settings {
        let usual = stored.map_or_else(
            || Settings {
                seed: Seed::random(),
                sizes: game.sizes.into(),
                limits: game.limits,
                shard: None,
            },
            |log| log.header.settings.clone(),
        );
        Settings {
            seed: self.seed.unwrap_or(usual.seed),
            sizes: self.sizes.clone().unwrap_or(usual.sizes),
            limits: Limits {
                cpu_ms: self.cpu_ms.unwrap_or(usual.limits.cpu_ms),
                memory_mib: self.memory_mib.unwrap_or(usual.limits.memory_mib),
            },
            shard: self.shard.or(usual.shard),
        }
    }

    /// The new roster, with nobody admitted yet. `is_known` tells the ids that the run has or had.
    pub(super) fn roster(
        &self,
        last: Option<&Roster>,
        staff: BTreeSet<EntryId>,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<Roster, String> {
        let usual = Roster { rounds: USUAL_ROUNDS, ..Roster::default() };
        let last = last.unwrap_or(&usual);
        let gauntlet = self.gauntlet.unwrap_or(last.gauntlet);
        if gauntlet && staff.is_empty() {
            return Err(
                "a gauntlet needs opponents; name some with --staff, or give --round-robin".into(),
            );
        }
        let title = match &self.title {
            Some(title) => Some(Label::at_most(LONGEST_TITLE, title.trim())),
            None => last.title.clone(),
        };
        Ok(Roster {
            rounds: self.rounds.unwrap_or(last.rounds),
            no_printing: self.no_printing.unwrap_or(last.no_printing),
            disqualified: self.disqualified(&last.disqualified, &staff, is_known)?,
            staff,
            gauntlet,
            title: title.filter(|title| !title.is_empty()),
            policy: Prizes {
                hall_of_fame: self.hall_of_fame.unwrap_or(last.policy.hall_of_fame),
                extra_credit: self.extra_credit.unwrap_or(last.policy.extra_credit).checked()?,
            },
            ..Roster::default()
        })
    }

    fn disqualified(
        &self,
        stored: &BTreeSet<EntryId>,
        staff: &BTreeSet<EntryId>,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<BTreeSet<EntryId>, String> {
        for (flag, ids) in
            [("--disqualify", &*self.disqualify), ("--reinstate", self.reinstate.named())]
        {
            if let Some(id) =
                ids.iter().find(|id| !is_known(id) && !stored.contains(&EntryId::new(id)))
            {
                return Err(format!("{flag}: no entry has the id {id}; `joust report` lists them"));
            }
        }
        if let Some(id) = self.reinstate.named().iter().find(|id| self.disqualify.contains(id)) {
            return Err(format!("{id} is both disqualified and reinstated; choose one"));
        }
        let kept = stored.iter().filter(|id| !self.reinstate.includes(id)).cloned();
        let all: BTreeSet<_> =
            kept.chain(self.disqualify.iter().map(|id| EntryId::new(id))).collect();
        if let Some(id) = all.intersection(staff).next() {
            return Err(format!("{id} cannot be both disqualified and staff, which takes no rank"));
        }
        Ok(all)
    }
}
