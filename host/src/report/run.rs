//! A run's standings.

mod points;
mod spreadsheet;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use self::points::Points;
use crate::arena::FaultReport;
use crate::entry::Rejection;
use crate::gradebook::EntryStatus;
use crate::model::{Commit, EntryId, GameRef, Seed, Tally};
use crate::store::{Prizes, Shard};
use crate::support::text::Label;
use crate::tournament::{FirstFault, Results, Shortfall, Standing, Standings};

/// All that is said of a run. It serializes as the commands' JSON and displays as their tables.
#[derive(Debug, Serialize)]
pub struct RunReport {
    game: GameRef,
    title: Option<Label>,
    seed: Seed,
    rounds: u32,
    sizes: Vec<i32>,
    gauntlet: bool,
    policy: Prizes,
    games: usize,
    /// How many games this command played.
    pub played: usize,
    /// How many games of the whole run are not here.
    pub missing: usize,
    #[serde(rename = "final")]
    is_final: bool,
    #[serde(flatten)]
    shard: Option<ShardProgress>,
    #[serde(skip)]
    shortfall: Option<Shortfall>,
    /// After a merge, the shards that would play those.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unfinished_shards: BTreeSet<Shard>,
    /// Those who are held are in neither `rejected` nor `disqualified`, which stand for a zero.
    held: Vec<Held>,
    standings: Vec<StandingRow>,
    staff: Vec<StandingRow>,
    #[serde(flatten)]
    points: Points,
    rejected: Vec<Rejection>,
    disqualified: Vec<Rejection>,
    /// The name under which each entry is published, where that is not its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<BTreeMap<EntryId, EntryId>>,
    /// The folder of each entry's feedback, where that is not named by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub feedback_folders: BTreeMap<EntryId, String>,
}

#[derive(Debug, Serialize)]
struct ShardProgress {
    shard: Shard,
    missing_in_shard: usize,
}

#[derive(Debug, Serialize)]
struct Held {
    entry: EntryId,
    reason: Label,
    commit: Option<Commit>,
    /// Always null.
    extra_credit: (),
}

#[derive(Debug, Serialize)]
struct StandingRow {
    #[serde(flatten)]
    standing: Standing,
    first_fault: Option<FaultReport>,
}

impl RunReport {
    /// The report of the games so far, whose ranking is `standings`.
    pub fn new(results: &Results, standings: Standings) -> Self {
        let Standings { games, rows, staff, cross_table, disqualified, held } = standings;
        let schedule = &results.schedule;
        let report = |FirstFault { slot, fault, unconfined }: &FirstFault| {
            let profiles = schedule.profiles(*slot);
            let sources = profiles.map(|profile| &profile.source);
            let revisions = profiles.map(|profile| &profile.revision);
            let rerun = schedule.rerun(sources, revisions, *unconfined);
            rerun.report_fault(fault, schedule.start(*slot))
        };
        let counted: BTreeSet<usize> = rows.iter().chain(&staff).map(|row| row.index).collect();
        let with_fault = |standing: Standing| {
            let first = results.games.first_fault(standing.index, |other| counted.contains(&other));
            StandingRow { standing, first_fault: first.map(report) }
        };
        let shortfall = results.shortfall();
        let progress = |shard| ShardProgress { shard, missing_in_shard: results.missing().count() };
        let held_ids: BTreeSet<_> = held.iter().map(|one| one.entry.clone()).collect();
        let settled = |list: &[Rejection]| {
            list.iter().filter(|one| !held_ids.contains(&one.entry)).cloned().collect()
        };
        let pending = |Rejection { entry, reason, commit, .. }| Held {
            entry,
            reason,
            commit,
            extra_credit: (),
        };
        Self {
            game: schedule.game,
            title: schedule.roster.title.clone(),
            gauntlet: schedule.roster.gauntlet,
            policy: schedule.roster.policy,
            seed: schedule.settings.seed,
            rounds: schedule.roster.rounds,
            sizes: schedule.settings.sizes.clone(),
            games,
            played: 0,
            missing: shortfall.map_or(0, |shortfall| shortfall.games),
            is_final: shortfall.is_none(),
            shard: schedule.settings.shard.map(progress),
            shortfall,
            unfinished_shards: BTreeSet::new(),
            held: held.into_iter().map(pending).collect(),
            points: Points { ranked: rows.len(), cross_table },
            standings: rows.into_iter().map(with_fault).collect(),
            staff: staff.into_iter().map(with_fault).collect(),
            aliases: None,
            feedback_folders: BTreeMap::new(),
            rejected: settled(&schedule.roster.rejected),
            disqualified: settled(&disqualified),
        }
    }

    fn rows(&self) -> impl Iterator<Item = &Standing> {
        self.everyone().map(|row| &row.standing)
    }

    fn everyone(&self) -> impl Iterator<Item = &StandingRow> {
        self.standings.iter().chain(&self.staff)
    }

    fn unranked(&self) -> impl Iterator<Item = (EntryStatus, &Rejection)> {
        let disqualified = self.disqualified.iter().map(|entry| (EntryStatus::Disqualified, entry));
        disqualified.chain(self.rejected.iter().map(|entry| (EntryStatus::Rejected, entry)))
    }

    fn breakdown_titles(&self) -> impl Iterator<Item = String> {
        self.game
            .seats
            .iter()
            .map(|seat| format!("as {seat}"))
            .chain(self.sizes.iter().map(|size| format!("size {size}")))
    }

    fn breakdown(&self, row: &Standing) -> impl Iterator<Item = Tally> {
        row.by_seat
            .into_iter()
            .chain(self.sizes.iter().map(|size| row.by_size.get(size).copied().unwrap_or_default()))
    }
}
