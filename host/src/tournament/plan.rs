//! A run from start to finish: who takes part, what is stored already, and playing the rest.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{
    EntryFilter, Results, RunError, RunOptions, Schedule, Standings, code, nights, runner,
    schedule, submissions,
};
use crate::arena::{Arena, Entry};
use crate::entry::{Candidate, Origin, Profile, Rejection, Source};
use crate::model::{GameRef, Limits};
use crate::os;
use crate::store::{Aliases, History, LogWriter, Roster, RunLog, Settings, Shard};
use crate::support::files::FileError;
use crate::support::text::counted;
use crate::worker::Capture;

/// How much of each entry's printing the log keeps for each of its thousands of games.
const LOGGED_OUTPUT_BYTES: usize = 4 << 10;

/// A run that is ready to be played. It holds the lock on its folder, and has stored nothing yet.
#[derive(Debug)]
pub struct RunPlan {
    settings: Settings,
    /// It has no entries until the candidates have been admitted.
    roster: Roster,
    candidates: Vec<Candidate>,
    replay_forfeits: EntryFilter,
    log: Option<(LogWriter, History)>,
    game: GameRef,
}

/// A run with all its games, or all those of its shard.
#[derive(Debug)]
pub struct FinishedRun {
    /// The games.
    pub results: Results,
    /// Their ranking.
    pub standings: Standings,
    /// How many of them were not stored before.
    pub played: usize,
}

/// Fails if a run cannot have so many entries, the staff included. It costs nothing, so it can come
/// before any work.
pub fn check_entry_count(entries: usize) -> Result<(), RunError> {
    schedule::check_size(entries).map_err(RunError::Refused)
}

impl RunPlan {
    /// Fails unless the options make a run, and fit the one that is stored in their folder.
    pub fn new(game: GameRef, options: RunOptions) -> Result<Self, RunError> {
        let log = options.out.as_deref().map(|folder| open(folder, &options)).transpose()?;
        let stored = log.as_ref().and_then(|(log, _)| log.existing.as_ref());
        let settings = options.settings(game, stored);
        if let (Some((log, _)), Some(stored)) = (&log, stored) {
            log.check(game, &settings)?;
            check_resumable(&options, stored)?;
        }
        let last = stored.and_then(|log| log.roster.as_ref());
        let earlier = stored.map_or(&[][..], |log| &log.known_entries);

        let staff = match &options.staff {
            Some(staff) => staff.clone(),
            None => stored_staff(game, last)?,
        };
        let mut candidates = if options.entries.is_empty() {
            let builtins: Vec<PathBuf> = game.builtins.iter().map(|one| one.id.into()).collect();
            Candidate::all(game, &builtins)?
        } else {
            options.entries.clone()
        };
        let places: Vec<_> = staff.iter().map(|one| one.source().place()).collect();
        let is_staff = |candidate: &Candidate| places.contains(&candidate.source().place());
        candidates.retain(|candidate| !is_staff(candidate));
        candidates.extend(staff);
        check_entry_count(candidates.iter().filter(|one| may_play(&one.origin)).count())?;
        Candidate::keep_ids(&mut candidates, earlier);

        let staff = candidates.iter().filter(|one| is_staff(one)).map(|one| one.id.clone());
        let is_known = |id: &str| {
            candidates.iter().any(|one| *one.id == *id)
                || earlier.iter().any(|one| *one.entry == *id)
        };
        let roster = options.roster(last, staff.collect(), is_known).map_err(RunError::Refused)?;
        for id in &roster.disqualified {
            if candidates.iter().all(|one| one.id != *id) {
                log::warn!(
                    "{id} is disqualified, but no entry has that id now. If it has a new one, disqualify that"
                );
            }
        }
        let replay_forfeits = options.replay_forfeits;
        Ok(Self { settings, roster, candidates, replay_forfeits, log, game })
    }

    /// Everyone who takes part, the staff included.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The limits that the arena must have.
    pub fn limits(&self) -> Limits {
        self.settings.limits
    }

    /// What the arena should keep of each game.
    pub fn capture(&self) -> Capture {
        let output_bytes = if self.log.is_some() { LOGGED_OUTPUT_BYTES } else { 0 };
        Capture { output_bytes, ..Capture::default() }
    }

    /// Stores who takes part, and plays nothing yet.
    pub fn begin(mut self, arena: &Arena) -> Result<(), RunError> {
        self.admit(arena)?;
        Ok(self.log.map_or(Ok(()), |(mut log, _)| log.finish())?)
    }

    /// Plays and stores what is missing. `progress` is told how many games are done, and of how
    /// many: before the first, and after each.
    pub fn play(
        mut self,
        arena: &Arena,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<FinishedRun, RunError> {
        let (entries, mut results) = self.admit(arena)?;
        let (played, done) = (results.missing().count(), AtomicUsize::new(0));
        log::info!("playing {} with seed {}", counted(played, "game"), self.settings.seed);
        progress(0, played);
        let on_game = || progress(done.fetch_add(1, Ordering::Relaxed) + 1, played);
        let writer = self.log.as_mut().map(|(log, _)| log);
        runner::play_missing(&mut results, &entries, arena, writer, on_game)?;

        let standings = Standings::of(&results);
        if let Some((mut log, history)) = self.log {
            log.finish()?;
            nights::record(log.folder(), history, &results, &standings)?;
        }
        Ok(FinishedRun { results, standings, played })
    }

    /// Admits everyone and stores the roster. It gives the entries, and the games that still count.
    fn admit(&mut self, arena: &Arena) -> Result<(Vec<Entry>, Results), RunError> {
        if arena.limits() != self.limits() {
            return Err(RunError::Refused("the games would not have the run's limits".into()));
        }
        let (entries, rejected) = arena.admit_all(&self.candidates)?;
        self.enrol(&entries, rejected);
        let results = self.results()?;
        if results.schedule.total_games() == 0 {
            let able = counted(self.roster.students().count(), "entry");
            log::warn!("there are no games to play: only {able} can play");
        }
        if let Some((log, _)) = &mut self.log {
            let submissions = submissions::gather(&self.candidates, arena)?;
            // One copy is enough for all the shards, since `merge` takes it from any.
            let code = (self.settings.shard.is_none_or(Shard::is_first))
                .then(|| code::keep(log.folder(), &self.roster, &self.candidates, arena))
                .transpose()?;
            log.begin(self.game, &self.settings, &self.roster)?;
            log.annul(&results.schedule.annulments)?;
            Aliases::forget_withdrawn(self.game, log.folder(), &submissions)?;
            submissions.write(self.game, log.folder())?;
            code.map_or(Ok(()), |code| code.prune(&self.roster))?;
        }
        Ok((entries, results))
    }

    /// Completes the roster with what came of each candidate.
    fn enrol(&mut self, entries: &[Entry], rejected: Vec<Rejection>) {
        let roster = &mut self.roster;
        roster.game = self.game.path().map(Source::of_path);
        roster.entries = entries.iter().map(|entry| entry.profile.clone()).collect();
        let unnamed = entries.iter().filter(|entry| !entry.gave_name).map(|entry| &entry.profile);
        let nameless = unnamed.filter(|profile| profile.name != profile.entry.as_name());
        roster.nameless = nameless.map(|profile| profile.entry.clone()).collect();
        let unable = self.candidates.iter().filter(|one| roster.find(&one.id).is_none());
        roster.rejected_sources = unable.map(|one| (one.id.clone(), one.source())).collect();

        let students = self.candidates.iter().filter(|one| !roster.staff.contains(&one.id));
        roster.held =
            students.filter_map(|one| Some((one.id.clone(), one.held()?.clone()))).collect();
        roster.rejected = rejected;
        // What is wrong with the last entry that was built says nothing of the work in doubt.
        for rejection in &mut roster.rejected {
            if let Some(reason) = roster.held.remove(&rejection.entry) {
                (rejection.reason, rejection.held) = (reason, true);
            }
        }
    }

    /// The stored games that still count, now that the roster is complete.
    fn results(&self) -> Result<Results, RunError> {
        let stored = self.log.as_ref().and_then(|(log, _)| log.existing.as_ref());
        self.check_admitted(stored.and_then(|log| log.roster.as_ref()))
            .map_err(RunError::Refused)?;
        let mut schedule = Schedule::new(self.game, self.settings.clone(), self.roster.clone())
            .map_err(RunError::Refused)?;
        let Some(log) = stored else { return Ok(Results::load(schedule, None)?) };
        schedule.annulments = log.annulments.clone();
        let results = Results::load(schedule, stored)?;
        if self.replay_forfeits == EntryFilter::Nobody {
            return Ok(results);
        }
        Ok(results.annul_forfeits(log, |id| self.replay_forfeits.includes(id))?)
    }

    fn check_admitted(&self, last: Option<&Roster>) -> Result<(), String> {
        let roster = &self.roster;
        // Everyone's points would change without it, so it is no student's kind of failure.
        if let Some(Rejection { entry, reason, .. }) =
            roster.rejected.iter().find(|one| roster.staff.contains(&one.entry))
        {
            return Err(format!("the staff entry {entry} cannot play: {reason}"));
        }
        if let Some(id) = self.replay_forfeits.named().iter().find(|id| roster.find(id).is_none()) {
            return Err(format!(
                "--replay-forfeits: no entry that can play has the id {id}; `joust report` lists them"
            ));
        }
        last.map_or(Ok(()), |last| check_not_emptied(last, roster, &self.candidates))
    }
}

fn open(folder: &Path, options: &RunOptions) -> Result<(LogWriter, History), FileError> {
    if options.replay_forfeits != EntryFilter::Nobody && !RunLog::path_in(folder).exists() {
        let cause = "no run is stored here, so there are no forfeits to play again";
        return Err(FileError::new(folder, cause));
    }
    let log = LogWriter::lock(folder)?;
    // The history outlasts the log, which is set aside for a new seed or limit.
    Ok((log, History::read(folder)?))
}

/// Whether it would have to be built or loaded before it could be rejected.
fn may_play(origin: &Origin) -> bool {
    match origin.bare() {
        Origin::Collected(collected) => collected.artifact.is_ok(),
        Origin::Empty(_) => false,
        _ => true,
    }
}

/// Fails if the options leave out something that the log cannot supply.
fn check_resumable(options: &RunOptions, stored: &RunLog) -> Result<(), RunError> {
    let restates_roster = options.rounds.is_some()
        && options.no_printing.is_some()
        && (options.staff.is_some() || !stored.header.has_had_terms());
    if stored.lacks_roster && !restates_roster {
        return Err(stored.missing_roster().into());
    }
    if options.entries.is_empty() && stored.roster.iter().flat_map(libraries).next().is_some() {
        return Err(RunError::Refused(
            "name the entries again: without them, the built-ins would replace those of the stored run"
                .into(),
        ));
    }
    Ok(())
}

/// The staff of the stored run, read again from where it was.
fn stored_staff(game: GameRef, last: Option<&Roster>) -> Result<Vec<Candidate>, RunError> {
    let staff = last.into_iter().flat_map(|roster| {
        roster.entries.iter().filter(|profile| roster.staff.contains(&profile.entry))
    });
    let find = |profile: &Profile| {
        let found = Candidate::each(game, [&os::path_of(profile.source.as_bytes())]);
        found.map(|[candidate]| candidate).map_err(|error| {
            RunError::Refused(format!(
                "the run's staff entry {} is not where it was; name all the staff with --staff, or \
                 give --no-staff. {error}",
                profile.entry
            ))
        })
    };
    staff.map(find).collect()
}

fn libraries(roster: &Roster) -> impl Iterator<Item = &Profile> {
    roster.students().filter(|profile| profile.source.is_path())
}

/// Fails if something that cannot play, such as an archive, was named in place of a run's entries.
///
/// A class is no such mistake, even on a night when none of it can play.
fn check_not_emptied(last: &Roster, new: &Roster, candidates: &[Candidate]) -> Result<(), String> {
    let Some(Rejection { entry, reason, .. }) = new.rejected.first() else { return Ok(()) };
    let is_class = candidates.iter().any(|one| matches!(one.origin.bare(), Origin::Collected(_)))
        || new.rejected.iter().any(|one| one.held || last.find(&one.entry).is_some());
    let loses_everyone = new.students().next().is_none() && last.students().next().is_some();
    let loses_the_libraries = libraries(new).next().is_none() && libraries(last).next().is_some();
    if !is_class && (loses_everyone || loses_the_libraries) {
        return Err(format!(
            "no library that was named can play, so the stored run is left as it is. {entry} is rejected: {reason}"
        ));
    }
    Ok(())
}
