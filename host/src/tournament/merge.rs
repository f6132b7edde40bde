//! Joins the shards of one run.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;

use super::{Results, Schedule, Standings, nights};
use crate::entry::Profile;
use crate::model::GameRef;
use crate::store::{
    Aliases, History, KeptCode, LogWriter, Roster, RunLog, Settings, Shard, Submissions,
};
use crate::support::files::FileError;
use crate::support::text::{Label, counted};

/// What a merge made.
#[derive(Debug)]
pub struct Merged {
    /// The whole run.
    pub results: Results,
    /// Its ranking.
    pub standings: Standings,
    /// The shards that would play the games that it still lacks.
    pub unfinished_shards: BTreeSet<Shard>,
}

/// Adds the games of `first` and `rest` to the run in `folder`, each once. Nothing is written
/// unless all are of one run.
pub fn merge(first: &RunLog, rest: &[RunLog], folder: &Path) -> Result<Merged, FileError> {
    let game = first.header.game();
    std::iter::once(first).chain(rest).try_for_each(|shard| check_rules(game, shard))?;
    let mut schedule = Schedule::of(first)?;
    schedule.settings.shard = None;
    for other in rest {
        if let Some(why) = difference(game, &schedule.settings, &schedule.roster, other) {
            return Err(FileError::new(
                other.path(),
                format!("it is of another run than {}: {why}", first.path().display()),
            ));
        }
        schedule.annulments.include(&other.annulments);
        if let Some(theirs) = &other.roster {
            schedule.roster.include(theirs);
        }
    }

    let mut writer = LogWriter::lock(folder)?;
    writer.check(game, &schedule.settings)?;
    if let Some(existing) = &writer.existing {
        check_nothing_is_undone(existing, first, &schedule.roster)?;
    }
    // A copy of a run goes on where that was.
    let is_new = writer.existing.is_none();
    let history = History::read(if is_new { first.folder() } else { folder })?;
    let submissions = Submissions::read(first.folder())?;
    writer.begin(game, &schedule.settings, &schedule.roster)?;
    let shards = std::iter::once(first).chain(rest).map(RunLog::folder);
    KeptCode::inherit(folder, &schedule.roster, shards)?;
    Aliases::forget_withdrawn(game, folder, &submissions)?;
    submissions.write(game, folder)?;
    Aliases::inherit(game, folder, first.folder())?;
    if is_new && !history.nights.is_empty() {
        history.write(game, folder)?;
    }
    writer.annul(&schedule.annulments)?;
    if let Some(existing) = &writer.existing {
        schedule.annulments.include(&existing.annulments);
    }
    let mut results = Results::load(schedule, writer.existing.as_ref())?;
    for log in std::iter::once(first).chain(rest) {
        add_games(log, &mut results, &mut writer)?;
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

/// Stores those of the games in `log` that `results` lacks.
fn add_games(log: &RunLog, results: &mut Results, writer: &mut LogWriter) -> Result<(), FileError> {
    let mut differing = Vec::new();
    log.for_each_game(|_, game| {
        if let Some(slot) = results.schedule.slot_of(&game) {
            let outcome = &game.record.outcome;
            match results.games.get(slot) {
                None => results.games.insert(slot, writer.append(&game)?, &game),
                Some(kept) if (kept.winner, kept.scores) == (outcome.winner, outcome.scores) => {}
                Some(_) => differing.push(game.id),
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if let Some(example) = differing.first() {
        log::warn!(
            "{} has another result for {}, such as {example}, than was merged before it. The earlier \
             result stands; for this one, merge into a new folder with it first",
            Label::of_path(log.folder()),
            counted(differing.len(), "game")
        );
    }
    Ok(())
}

/// The shard's roster, `new`, replaces that of the `existing` run. This fails if that has terms of
/// its own, which the shard never had, and warns of entries of its own.
fn check_nothing_is_undone(
    existing: &RunLog,
    shard: &RunLog,
    new: &Roster,
) -> Result<(), FileError> {
    let Some(old) = &existing.roster else { return Ok(()) };
    // More rounds undo nothing.
    let with_rounds = Roster { rounds: old.rounds.max(new.rounds), ..old.terms() };
    if let Some(flags) = with_rounds.difference(new)
        && !shard.known_terms.contains(&old.terms())
    {
        let cause = format!(
            "the run stored here has another {flags} than the shards, which this would undo. Give \
             the shards and this run the same with `joust run`, or choose another --out"
        );
        return Err(FileError::new(existing.path(), cause));
    }
    for Profile { entry, revision, .. } in &old.entries {
        if new.find(entry).is_none() && shard.known_entries.iter().all(|it| it.entry != *entry) {
            log::warn!("{entry} leaves the standings, since the shards never had it");
        } else if !shard.known_revisions.contains(revision) {
            log::warn!("{entry} now counts as the shards have it, and not as it was stored here");
        }
    }
    Ok(())
}

/// The merged run will say that it follows this Joust's rules, so every shard must.
fn check_rules(game: GameRef, shard: &RunLog) -> Result<(), FileError> {
    let (theirs, own) = (shard.header.rules(), game.rules_version);
    if shard.header.game() != game || theirs == own {
        return Ok(());
    }
    let cause = format!(
        "it follows version {theirs} of the rules, and this Joust {own}; play and merge every shard \
         with one Joust"
    );
    Err(FileError::new(shard.path(), cause))
}

fn difference(
    game: GameRef,
    settings: &Settings,
    roster: &Roster,
    other: &RunLog,
) -> Option<String> {
    if other.header.game() != game {
        return Some(format!(
            "it plays {}, not {}",
            other.header.game().full_name(),
            game.full_name()
        ));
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::games::mineopoly::Mineopoly;
    use crate::model::{Game, Seed};

    #[test]
    fn a_shard_under_other_rules_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [stored, out] = ["shard", "out"].map(|name| folder.path().join(name));
        let limits = Mineopoly.description().limits;
        let settings = Settings { seed: Seed(1), sizes: vec![14], limits, shard: None };
        let mut writer = LogWriter::lock(&stored).unwrap();
        writer.begin(&Mineopoly, &settings, &Roster { rounds: 1, ..Roster::default() }).unwrap();
        writer.finish().unwrap();

        // No file with other rules opens while there is only one version of them.
        let shard = |rules: u32| {
            let mut log = RunLog::open_if_begun(&stored).unwrap().unwrap();
            let mut header = json!(log.header);
            header["rules"] = rules.into();
            log.header = serde_json::from_value(header).unwrap();
            log
        };
        for [first, second] in [[1, 2], [2, 1], [2, 2]] {
            let error = merge(&shard(first), &[shard(second)], &out).unwrap_err();
            assert!(error.to_string().contains("version 2 of the rules"), "{error}");
            assert!(!out.exists());
        }
        merge(&shard(1), &[shard(1)], &out).unwrap();
    }
}
