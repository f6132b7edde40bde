//! Joins the shards of one run.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;

use super::{Results, Schedule, Standings, nights};
use crate::games::Game;
use crate::store::{Aliases, History, LogWriter, Roster, RunLog, Settings, Shard, Submissions};
use crate::support::files::FileError;

/// What a merge made.
#[derive(Debug)]
pub struct Merged<G: Game> {
    /// The whole run.
    pub results: Results<G>,
    /// Its ranking.
    pub standings: Standings,
    /// The shards that would play the games that it still lacks.
    pub unfinished_shards: BTreeSet<Shard>,
}

/// Adds the games of `first` and `rest` to the run in `folder`, each once. Nothing is written
/// unless all are of one run.
pub fn merge<G: Game>(
    first: &RunLog,
    rest: &[RunLog],
    folder: &Path,
) -> Result<Merged<G>, FileError> {
    let mut schedule = Schedule::<G>::of(first)?;
    schedule.settings.shard = None;
    for other in rest {
        if let Some(why) = difference::<G>(&schedule.settings, &schedule.roster, other) {
            return Err(FileError::new(
                other.path(),
                format!("it is of another run than {}: {why}", first.path().display()),
            ));
        }
        schedule.annulments.include(&other.annulments);
    }

    let mut writer = LogWriter::lock(folder)?;
    // A copy of a run goes on where that was.
    let is_new = writer.existing.is_none();
    let history = History::read(if is_new { first.folder() } else { folder })?;
    let submissions = Submissions::read(first.folder())?;
    writer.begin::<G>(&schedule.settings, &schedule.roster)?;
    submissions.write::<G>(folder)?;
    Aliases::inherit::<G>(folder, first.folder())?;
    if is_new && !history.nights.is_empty() {
        history.write::<G>(folder)?;
    }
    writer.annul(&schedule.annulments)?;
    if let Some(existing) = &writer.existing {
        schedule.annulments.include(&existing.annulments);
    }
    let mut results = Results::load(schedule, writer.existing.as_ref())?;
    for log in std::iter::once(first).chain(rest) {
        log.for_each_game(|_, game| {
            if let Some(slot) = results.schedule.slot_of(&game)
                && results.games.get(slot).is_none()
            {
                results.games.insert(slot, writer.append(&game)?, &game);
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    writer.finish()?;
    let standings = Standings::of(&results);
    nights::record(folder, history, &results, &standings)?;

    let owner = |pair: [usize; 2]| {
        let [low, high] = pair.map(|index| &results.schedule.roster.entries[index].entry);
        first.header.settings.shard.map(|shard| shard.owner_of(low, high))
    };
    let unfinished_pairs: BTreeSet<_> = results.missing().map(|slot| slot.pair).collect();
    Ok(Merged {
        unfinished_shards: unfinished_pairs.into_iter().filter_map(owner).collect(),
        results,
        standings,
    })
}

fn difference<G: Game>(settings: &Settings, roster: &Roster, other: &RunLog) -> Option<String> {
    if other.header.game() != G::NAME {
        return Some(format!("it plays {}, not {}", other.header.game(), G::NAME));
    }
    if let Some([own, its]) =
        settings.difference(&Settings { shard: None, ..other.header.settings.clone() })
    {
        return Some(format!("it has {its}, not {own}"));
    }
    let theirs = other.roster.as_ref()?;
    if let Some(flags) = roster.difference(theirs) {
        return Some(format!("it has another {flags}"));
    }
    let versions = |roster: &Roster| -> BTreeSet<_> {
        roster
            .entries
            .iter()
            .map(|profile| (profile.entry.clone(), profile.revision.clone()))
            .collect()
    };
    let (own, theirs) = (versions(roster), versions(theirs));
    let (entry, _) = own.symmetric_difference(&theirs).next()?;
    Some(format!("the entry {entry} is not the same in both; run every shard on the same files"))
}
