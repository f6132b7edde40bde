//! One collection, from a class's repositories and downloads to a folder of entries.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Mutex;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::class::{Class, Entrant};
use super::context::Context;
use super::deadline::Deadline;
use super::error::CollectError;
use super::files::Download;
use super::folder::Folder;
use super::late_days::LateDays;
use super::likeness;
use super::options::CollectOptions;
use super::past::Past;
use super::polling::{self, Poll};
use super::roster::Roster;
use super::rows::RowBuilder;
use super::sources::Inventory;
use super::submission::Submission;
use super::url::UrlPattern;
use crate::arena::{Arena, parallel};
use crate::entry::manifest::{Manifest, Row, Sighting, Status};
use crate::entry::{Decision, LatePolicy};
use crate::model::{EntryId, GameRef};
use crate::support::lock;
use crate::support::text::Label;

/// Fetching mostly waits, and servers turn away those who ask for many more at once.
const FETCHES_AT_ONCE: usize = 8;

/// A class that is ready to be collected. Nothing has been written yet.
#[derive(Debug)]
pub struct Collector<'a> {
    options: &'a CollectOptions,
    began: Timestamp,
    deadline: Option<Deadline>,
    /// Its zone, or else this machine's.
    zone: TimeZone,
    /// The moment of which the sources give a picture.
    as_of: Timestamp,
    entrants: Vec<Entrant>,
    unmatched: Vec<Label>,
    ignored: Vec<Label>,
}

/// What was seen of every repository. It keeps other collections out of the folder.
pub struct Looks {
    folder: Folder,
    access: Access,
    past: Past,
    /// One for each entrant.
    polls: Vec<Option<Poll>>,
    sightings: BTreeMap<EntryId, Vec<Sighting>>,
    has_news: bool,
}

/// Hears how many of how many are through a stage.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

/// Who else may be at work in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Nobody. Another collection there is an error.
    Exclusive,
    /// Another collection, which is waited for.
    Queued,
    /// That, or a command that plays the entries, whose files therefore stay.
    WhilePlayed,
}

/// What came of it.
#[derive(Debug)]
pub struct Collection {
    /// What the folder now holds.
    pub manifest: Manifest,
    /// The class's deadline, whether it was given or stored.
    pub deadline: Option<Deadline>,
    /// Submissions that belong to nobody on the roster.
    pub unmatched: Vec<Label>,
    /// Files among the submissions that are none.
    pub ignored: Vec<Label>,
    /// Entries of the last collection that are in the class no more.
    pub dropped: Vec<EntryId>,
}

/// What a collection, or the night that it is part of, is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Looking at repositories.
    Fetching,
    /// Unpacking and building.
    Building,
    /// Playing the games that tell copies.
    Comparing,
    /// Playing the tests.
    Grading,
    /// Playing the competition.
    Competing,
    /// Writing the pages.
    Publishing,
}

impl Collection {
    /// The rows that are held.
    pub fn held(&self) -> impl Iterator<Item = &Row> {
        self.manifest.entries.iter().filter(|row| row.status == Status::Held)
    }

    /// Whether someone is held, or a submission could not be matched.
    pub fn needs_staff(&self) -> bool {
        self.held().next().is_some() || !self.unmatched.is_empty()
    }
}

impl<'a> Collector<'a> {
    /// Reads the roster, and finds whose each submission is.
    pub fn new(game: GameRef, options: &'a CollectOptions) -> Result<Self, CollectError> {
        let began = Timestamp::now();
        for (key, paths) in [("earlier", &options.earlier), ("starter", &options.starters)] {
            if let Some(path) = paths.iter().find(|path| !path.exists()) {
                let why = format!("{key}: {}: there is no such file or folder", path.display());
                return Err(CollectError::Class(why));
            }
        }
        let stored = match options.deadline {
            Some(_) => None,
            None => Folder::manifest_in(game, &options.out)?,
        };
        let is_zone_lost =
            stored.as_ref().is_some_and(|it| it.deadline.is_some() && it.zone.is_none());
        let stored =
            stored.and_then(|it| Some(Deadline { at: it.deadline?, zone: it.time_zone() }));
        let deadline = options.deadline.clone().or(stored);
        if let (None, Some(stored)) = (&options.deadline, &deadline) {
            log::warn!(
                "no deadline is given, so the stored one stands: {stored}. To lift it, give a later one"
            );
        }

        let zone =
            deadline.as_ref().map_or_else(TimeZone::system, |deadline| deadline.zone.clone());
        let read = |path| Roster::read(path, options.id_column.as_deref(), &zone);
        let roster = options.roster.as_deref().map(read).transpose()?;
        if is_zone_lost
            && roster.iter().flat_map(|it| &it.students).any(|it| it.extension.is_some())
        {
            return Err(CollectError::Class(
                "the stored deadline has no time zone for the roster's extensions; give it once more".into(),
            ));
        }
        let columns = roster.as_ref().map_or(&[][..], |roster| &roster.columns);
        let pattern = options.url.as_ref().map(|url| UrlPattern::new(url, columns));
        let pattern = pattern.transpose().map_err(CollectError::Pattern)?;
        let (mut found, mut as_of) =
            (Inventory::for_class(roster.as_ref().map_or(&[], |roster| &roster.students)), began);
        for source in &options.sources {
            let before = found.submissions.len();
            found.search(source, &options.out)?;
            as_of = as_of.min(saved_at(source, &found.submissions[before..]).unwrap_or(began));
        }
        let (students, due) =
            (roster.map(|roster| roster.students), deadline.as_ref().map(|due| due.at));
        let Class { entrants, unmatched } =
            Class::assemble(students, found.submissions, pattern.as_ref(), due)?;
        Ok(Self {
            options,
            began,
            deadline,
            zone,
            as_of,
            entrants,
            unmatched,
            ignored: found.strays,
        })
    }

    /// How many students and teams there are.
    pub fn size(&self) -> usize {
        self.entrants.len()
    }

    /// Everyone's deadline, and the end of each of their late days.
    pub fn deadlines(&self) -> BTreeSet<Timestamp> {
        let days = |due| LateDays::new(self.options.late.unwrap_or_default(), due, &self.zone);
        let deadlines: BTreeSet<_> = self.entrants.iter().filter_map(|it| it.deadline).collect();
        deadlines.into_iter().flat_map(|due| days(due).ends().to_vec()).collect()
    }

    /// Collects them, and has `arena` build and try their entries.
    pub fn collect(
        self,
        arena: &Arena,
        access: Access,
        on_progress: Progress,
    ) -> Result<Collection, CollectError> {
        let looks = self.look(arena.game(), access, on_progress)?;
        self.build(looks, arena, on_progress)
    }

    /// The first half of that, which looks at every repository and stores what it saw.
    pub fn look(
        &self,
        game: GameRef,
        access: Access,
        on_progress: Progress,
    ) -> Result<Looks, CollectError> {
        let mut folder = Folder::open(game, &self.options.out, access != Access::Exclusive)?;
        if let Some(earlier) = &mut folder.earlier {
            earlier.upgrade(self.began);
        }
        let past = Past::of(folder.earlier.as_ref(), &self.entrants);
        let contexts = self.contexts(&folder, &past, |_| ())?;
        let on_poll = |done| on_progress(Stage::Fetching, done, contexts.len());
        let mut polls = each(FETCHES_AT_ONCE, contexts.len(), &on_poll, &|index| {
            contexts[index].inherit()?;
            Poll::run(contexts[index])
        })?;
        polling::note_all(&mut polls);
        let (mut sightings, mut has_news) = (past.sightings.clone(), false);
        for (context, poll) in contexts.into_iter().zip(&polls) {
            let Some(poll) = poll else { continue };
            has_news |= poll.has_news(context);
            sightings.insert(context.entrant.id.clone(), poll.sightings.clone());
        }
        // A look is final even if the builds come to nothing.
        if let Some(earlier) = folder.earlier.as_ref().filter(|_| polls.iter().any(Option::is_some))
        {
            let mut looked = earlier.clone();
            looked.sightings.clone_from(&sightings);
            looked.write(&self.options.out)?;
        }
        Ok(Looks { folder, access, past, polls, sightings, has_news })
    }

    /// The second half.
    pub fn build(
        self,
        Looks { folder, access, past, polls, sightings, .. }: Looks,
        arena: &Arena,
        on_progress: Progress,
    ) -> Result<Collection, CollectError> {
        let mut manifest = Manifest::new(arena.game(), self.began);
        manifest.deadline = self.deadline.as_ref().map(|deadline| deadline.at);
        manifest.zone = self.deadline.as_ref().map(zone_name);
        manifest.late = self.late(&folder);
        let download = Download { as_of: self.as_of, deadline: manifest.deadline };
        let warn = |id: &_| log::warn!("{id} has a decision, and is no longer in the class");
        let (builder, contexts) =
            (RowBuilder::new(arena, download)?, self.contexts(&folder, &past, warn)?);
        let on_build = |done| on_progress(Stage::Building, done, contexts.len());
        manifest.entries = each(arena.jobs(), contexts.len(), &on_build, &|index| {
            builder.row(contexts[index], polls[index].as_ref())
        })?;
        builder.finish()?;
        check_reached(&manifest.entries, &polls)?;
        likeness::link_copies(&mut manifest.entries);
        manifest.former = past.worth_keeping(&manifest.entries);
        manifest.sightings = sightings;

        let Self { deadline, entrants, unmatched, ignored, .. } = self;
        let staying: HashSet<_> = entrants
            .iter()
            .flat_map(|it| past.former_id(&it.id).into_iter().chain([&it.id]))
            .collect();
        let before = folder.earlier.iter().flat_map(|earlier| &earlier.entries);
        let dropped =
            before.map(|row| row.entry.clone()).filter(|id| !staying.contains(id)).collect();
        folder.finish(&manifest, access == Access::WhilePlayed)?;
        Ok(Collection { manifest, deadline, unmatched, ignored, dropped })
    }

    fn late(&self, folder: &Folder) -> LatePolicy {
        self.options.late.or(folder.earlier.as_ref().map(|it| it.late)).unwrap_or_default()
    }

    fn contexts<'b>(
        &'b self,
        folder: &'b Folder,
        past: &'b Past,
        lapsed: fn(&EntryId),
    ) -> Result<Vec<Context<'b>>, CollectError> {
        let Self { options, began, zone, entrants, unmatched, .. } = self;
        let (began, late) = (*began, self.late(folder));
        let context = |(entrant, decision)| Context {
            entrant,
            decision,
            options,
            folder,
            past,
            unmatched,
            began,
            late,
            zone,
        };
        Ok(entrants.iter().zip(decisions(options, entrants, past, lapsed)?).map(context).collect())
    }
}

impl Looks {
    /// Whether the folder holds the collection that began then, and no repository has changed.
    pub fn find_nothing_since(&self, began: Timestamp) -> bool {
        !self.has_news && self.folder.earlier.as_ref().is_some_and(|it| it.collected_at == began)
    }
}

/// When a download was saved. It shows the class as it was then, however much later Joust reads it.
fn saved_at(source: &Path, submissions: &[Submission]) -> Option<Timestamp> {
    let mut owners = submissions.iter().flat_map(|submission| &submission.owners);
    if source.is_dir() && owners.all(|owner| owner.service.is_none()) {
        return None;
    }
    let inside = source.read_dir().into_iter().flatten().flatten().map(|item| item.metadata());
    let times = inside.chain([source.metadata()]).filter_map(|found| found.ok()?.modified().ok());
    times.max()?.try_into().ok()
}

/// What [`Manifest::time_zone`] reads as the deadline's zone.
fn zone_name(Deadline { at, zone }: &Deadline) -> Label {
    match zone.iana_name().filter(|name| name.contains('/')) {
        Some(name) => Label::new(name),
        None => Label::new(&at.to_zoned_datetime(zone.clone()).strftime("%:z").to_string()),
    }
}

/// Each entrant's decision. One that would be passed over in silence is an error, unless it has
/// `lapsed` because its entry has left.
fn decisions<'a>(
    options: &'a CollectOptions,
    entrants: &[Entrant],
    past: &'a Past,
    lapsed: fn(&EntryId),
) -> Result<Vec<Option<&'a Decision>>, CollectError> {
    let Some(given) = &options.decisions else {
        let stored = |entrant: &Entrant| past.rows_of(&entrant.id).last()?.decision.as_ref();
        return Ok(entrants.iter().map(stored).collect());
    };
    let ids: HashMap<_, _> = entrants.iter().map(|it| it.id.to_lowercase()).zip(0..).collect();
    let mut decisions = vec![None; entrants.len()];
    for (id, decision) in given {
        if let Some(&index) = ids.get(&id.to_lowercase()) {
            decisions[index] = Some(decision);
            continue;
        }
        let former = past.rows_of(id).last().into_iter().flat_map(|row| &row.members);
        let students: Vec<_> =
            former.map(|member| member.id.to_lowercase()).chain([id.to_lowercase()]).collect();
        let has_one = |entrant: &&Entrant| {
            entrant.members.iter().any(|it| students.contains(&it.id.to_lowercase()))
        };
        let why = match entrants.iter().find(has_one) {
            Some(entrant) => {
                format!("the work of {id} is collected as {}, so name that", entrant.id)
            }
            None if past.rows_of(id).is_empty() => format!("no entry has the id {id}"),
            None => {
                lapsed(id);
                continue;
            }
        };
        return Err(CollectError::Class(format!("[[decision]]: {why}")));
    }
    Ok(decisions)
}

/// Fails if somebody waits for a look, and no repository at all has answered.
fn check_reached(rows: &[Row], polls: &[Option<Poll>]) -> Result<(), CollectError> {
    if polls.iter().flatten().any(Poll::is_answered) {
        return Ok(());
    }
    let waiting = rows.iter().zip(polls).filter(|(row, _)| row.status == Status::Held);
    let mut unanswered = waiting
        .filter_map(|(row, poll)| Some((row, poll.as_ref().filter(|it| it.is_unanswered())?)));
    let Some((row, Poll { found: Err(error), .. })) = unanswered.next() else { return Ok(()) };
    Err(CollectError::Class(format!(
        "no repository could be reached, so nothing has changed. Check the address, the network and git's \
         credentials. For {}: {}",
        row.entry,
        error.cause()
    )))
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
