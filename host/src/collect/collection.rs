//! One collection, from a class's repositories and downloads to a folder of entries.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Deadline;
use super::class::Class;
use super::error::CollectError;
use super::fetching::Look;
use super::folder::Folder;
use super::job::Job;
use super::likeness::{self, Bundled};
use super::past::Past;
use super::roster::Roster;
use super::sources::Found;
use super::url::UrlPattern;
use crate::arena::{Arena, parallel};
use crate::entry::manifest::Manifest;
use crate::games::Game;
use crate::model::EntryId;
use crate::support::lock;
use crate::support::text::Label;

/// How long one git command may take, unless the user says otherwise.
pub const USUAL_FETCH_LIMIT: Duration = Duration::from_mins(2);

/// Fetching mostly waits, and servers turn away those who ask for many more at once.
const FETCHES_AT_ONCE: usize = 8;

/// What to collect.
#[derive(Clone, Debug)]
pub struct Request {
    /// Folders and zips with one submission for each student.
    pub sources: Vec<PathBuf>,
    /// The folder of entries.
    pub out: PathBuf,
    /// The class's students. Without it, they are whoever handed something in.
    pub roster: Option<PathBuf>,
    /// The roster's column of ids.
    pub id_column: Option<String>,
    /// Where the repositories are, with roster columns in braces.
    pub url: Option<String>,
    /// The branch to take in place of each repository's default.
    pub branch: Option<String>,
    /// For everyone without an extension.
    pub deadline: Option<Deadline>,
    /// How long one git command may take.
    pub fetch_limit: Duration,
}

/// What came of it.
#[derive(Debug)]
pub struct Collection {
    /// What the folder now holds.
    pub manifest: Manifest,
    /// Submissions that belong to nobody on the roster.
    pub unmatched: Vec<Label>,
    /// Files among the submissions that are none.
    pub ignored: Vec<Label>,
    /// Entries of the last collection that are in the class no more.
    pub dropped: Vec<EntryId>,
}

/// What a collection is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Looking at repositories.
    Fetching,
    /// Unpacking and building.
    Building,
}

/// Collects a class, whose entries `arena` builds and tries.
///
/// `on_progress` hears how many entrants of how many are through a stage.
pub fn collect<G: Game>(
    request: &Request,
    arena: &Arena,
    on_progress: &(dyn Fn(Stage, usize, usize) + Sync),
) -> Result<Collection, CollectError> {
    let (began, deadline) =
        (Timestamp::now(), request.deadline.as_ref().map(|deadline| deadline.at));
    let (Class { entrants, unmatched }, ignored) = request.class()?;
    let folder = Folder::open::<G>(&request.out)?;
    let past = Past::of(folder.earlier.as_ref(), &entrants);
    let job =
        Job { request, folder: &folder, past: &past, began, arena, bundled: Bundled::new::<G>() };

    let count = entrants.len();
    let looks = each(
        FETCHES_AT_ONCE,
        count,
        &|done| on_progress(Stage::Fetching, done, count),
        &|index| job.look(&entrants[index]),
    )?;
    if looks.iter().any(Option::is_some) && looks.iter().flatten().all(Look::is_unreachable) {
        log::warn!(
            "no repository could be reached; check --url, the network and git's credentials"
        );
    }
    let mut manifest = Manifest::new::<G>(began, deadline);
    manifest.entries =
        each(arena.jobs(), count, &|done| on_progress(Stage::Building, done, count), &|index| {
            job.row::<G>(&entrants[index], looks[index].as_ref())
        })?;
    likeness::link_copies(&mut manifest.entries);

    let mut dropped = Vec::new();
    if let Some(earlier) = &folder.earlier {
        dropped.extend(
            earlier
                .entries
                .iter()
                .map(|row| row.entry.clone())
                .filter(|id| manifest.row(id).is_none()),
        );
        if let (Some(earlier), None) = (earlier.deadline, deadline) {
            log::warn!(
                "the last collection had the deadline {earlier}; without --deadline, the newest work is taken"
            );
        }
    }
    manifest.former = past.worth_keeping(&manifest);
    manifest.sightings = past.sightings;
    let seen = entrants
        .into_iter()
        .zip(looks)
        .filter_map(|(entrant, look)| Some((entrant.id, look?.sightings)));
    manifest.sightings.extend(seen);
    folder.finish(&manifest)?;
    Ok(Collection { manifest, unmatched, ignored, dropped })
}

impl Request {
    /// The class, and what in the sources is no submission.
    fn class(&self) -> Result<(Class, Vec<Label>), CollectError> {
        let zone =
            self.deadline.as_ref().map_or_else(TimeZone::system, |deadline| deadline.zone.clone());
        let read = |path| Roster::read(path, self.id_column.as_deref(), &zone);
        let roster = self.roster.as_deref().map(read).transpose()?;
        let columns = roster.as_ref().map_or(&[][..], |roster| &roster.columns);
        let pattern = self.url.as_ref().map(|url| UrlPattern::new(url, columns));
        let pattern = pattern.transpose().map_err(CollectError::Pattern)?;
        let mut found = Found::for_class(roster.as_ref().map_or(&[], |roster| &roster.students));
        for source in &self.sources {
            found.search(source, &self.out)?;
        }
        let (students, deadline) =
            (roster.map(|roster| roster.students), self.deadline.as_ref().map(|due| due.at));
        Ok((
            Class::assemble(students, found.submissions, pattern.as_ref(), deadline)?,
            found.strays,
        ))
    }
}

/// The results of tasks `0..count`, which run side by side.
fn each<T: Send>(
    jobs: usize,
    count: usize,
    on_done: &(dyn Fn(usize) + Sync),
    task: &(dyn Fn(usize) -> Result<T, CollectError> + Sync),
) -> Result<Vec<T>, CollectError> {
    let done = Mutex::new(0);
    on_done(0);
    parallel::map(jobs, count, &|index| {
        let result = task(index)?;
        let mut done = lock(&done);
        *done += 1;
        on_done(*done);
        Ok(result)
    })
}
