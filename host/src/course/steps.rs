//! The steps of a night, each of which is what one command does.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};

use super::credit::Credit;
use super::file::{Gradebook, Results};
use super::plan::CoursePlan;
use super::{boards, folder_list, links};
use crate::arena::Arena;
use crate::assessment::grade::Grade;
use crate::assessment::grading::{GradeOptions, GradePlan};
use crate::collect::{self, Collector, Progress, Stage};
use crate::entry::Candidate;
use crate::entry::manifest::Manifest;
use crate::gradebook::{self, Filling};
use crate::model::EntryId;
use crate::report::csv::{self, Dialect};
use crate::report::grade_file::GradeFile;
use crate::store::{RunLog, exclusive};
use crate::support::files::{self, FileError};
use crate::support::text::Label;
use crate::tournament::{self, FinishedRun, RunOptions, RunPlan};
use crate::web::{self, PublishOptions, Published};
use crate::worker::Capture;

/// Keeps every other night and watcher out of a course's folder. If one is there, the error says `busy`.
pub fn lock(out: &Path, busy: &str) -> Result<File, FileError> {
    files::make_folder(out)?;
    exclusive::hold(&out.join(".joust-course"), out, busy)
}

/// Plays the competition among the entries that were last collected, and writes the site and the
/// standings. It says how many games were new.
pub fn play_competition(plan: &CoursePlan, progress: Progress) -> Result<usize> {
    let mut class = Manifest::read(plan.game, &plan.places.class)?;
    let played = compete(plan, entries(plan)?, &class, progress)?.played;
    progress(Stage::Publishing, 0, class.entries.len());
    let options = PublishOptions { feedback: None, grades: None, ..plan.publish.clone() };
    step("report", || publish_standings(plan, &options))?;
    find_copies(plan, &mut class, progress);
    Ok(played)
}

/// Takes the step that this command takes.
pub(super) fn step<T>(command: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    log::info!("running `joust {command}`");
    work().with_context(|| format!("the night stopped in `joust {command}`"))
}

/// Reads the class, and fails if it could not be played or published.
pub(super) fn collector(plan: &CoursePlan) -> Result<Collector<'_>> {
    web::check_room_for_site(&plan.places.site)?;
    let collector = Collector::new(plan.game, &plan.collect)?;
    tournament::check_entry_count(collector.size() + plan.run.staff.as_ref().map_or(0, Vec::len))?;
    Ok(collector)
}

/// The arena that builds and tries the entries.
pub(super) fn arena(plan: &CoursePlan) -> Result<Arena> {
    Ok(plan.arena.arena(plan.game, plan.limits, Capture::default())?)
}

/// No grade and no page depends on this, so its failure stops nothing.
pub(super) fn find_copies(plan: &CoursePlan, class: &mut Manifest, progress: Progress) {
    let find = |arena| Ok(collect::find_copies(&arena, &plan.collect, class, progress)?);
    if let Err(error) = arena(plan).and_then(find) {
        log::warn!("the entries' moves could not be compared: {error:#}");
    }
}

pub(super) fn entries(plan: &CoursePlan) -> Result<Vec<Candidate>, FileError> {
    Candidate::all(plan.game, std::slice::from_ref(&plan.places.class))
}

/// Everyone's grade, unless the course has none.
pub(super) fn grade(
    plan: &CoursePlan,
    entries: &[Candidate],
    progress: Progress,
) -> Result<Vec<Grade>> {
    let Some(options) = &plan.grade else { return Ok(Vec::new()) };
    let options = GradeOptions { entries: entries.into(), ..options.clone() };
    step("grade", || grade_all(plan, options, progress))
}

fn grade_all(plan: &CoursePlan, options: GradeOptions, progress: Progress) -> Result<Vec<Grade>> {
    let (class, path) = (GradePlan::new(plan.game, options)?, plan.places.csv(Results::Grades));
    let arena = plan.arena.arena(plan.game, class.limits, Capture::default())?;
    let (mut grading, mut csv) = (class.begin(&arena)?, GradeFile::new(&path, Dialect::Plain));
    csv.update(&grading)?;
    let (games, done) = (grading.games_left(), AtomicUsize::new(0));
    progress(Stage::Grading, 0, games);
    let on_game = || progress(Stage::Grading, done.fetch_add(1, Ordering::Relaxed) + 1, games);
    let mut grades = Vec::new();
    for index in 0..class.candidates.len() {
        grades.push(grading.grade(index, on_game)?);
        csv.update(&grading)?;
    }
    Ok(grades)
}

pub(super) fn compete(
    plan: &CoursePlan,
    entries: Vec<Candidate>,
    class: &Manifest,
    progress: Progress,
) -> Result<FinishedRun> {
    step("run", || {
        let (run, arena) = run(plan, entries, class)?;
        Ok(run.play(&arena, |done, games| progress(Stage::Competing, done, games))?)
    })
}

/// The stored run. If there is none of this game, it stores one without games, since feedback is written from one.
pub(super) fn stored_run(
    plan: &CoursePlan,
    entries: Vec<Candidate>,
    class: &Manifest,
) -> Result<RunLog> {
    if let Some(log) = begun_run(plan)?.filter(|log| log.header.game() == plan.game) {
        return Ok(log);
    }
    let (run, arena) = run(plan, entries, class)?;
    run.begin(&arena)?;
    Ok(RunLog::open(&plan.places.results)?)
}

fn run(plan: &CoursePlan, entries: Vec<Candidate>, class: &Manifest) -> Result<(RunPlan, Arena)> {
    let seed = boards::prepare(plan.game, &plan.places.results, &plan.run, plan.limits, class)?;
    let run =
        RunPlan::new(plan.game, RunOptions { entries, seed: Some(seed), ..plan.run.clone() })?;
    let arena = plan.arena.arena(plan.game, run.limits(), run.capture())?;
    Ok((run, arena))
}

fn begun_run(plan: &CoursePlan) -> Result<Option<RunLog>, FileError> {
    let folder = &plan.places.results;
    if RunLog::path_in(folder).exists() { RunLog::open_if_begun(folder) } else { Ok(None) }
}

/// Writes the standings and every page.
pub(super) fn publish(plan: &CoursePlan, class: &Manifest) -> Result<()> {
    step("report", || {
        publish_standings(plan, &plan.publish)?;
        folder_list::save(&plan.places.folders, class)?;
        Ok(links::publish(plan, class)?)
    })
}

/// Writes the feedback of these students, or of all, for what is collected and graded now.
pub(super) fn publish_feedback(
    plan: &CoursePlan,
    class: &Manifest,
    only: Option<BTreeSet<EntryId>>,
) -> Result<()> {
    let collection = Some(plan.places.class.clone());
    let options = PublishOptions { site: None, collection, only, ..plan.publish.clone() };
    step("report", || {
        web::publish(&plan.places.results, &options)?.pages?;
        folder_list::save(&plan.places.folders, class)?;
        Ok(links::publish(plan, class)?)
    })
}

fn publish_standings(plan: &CoursePlan, options: &PublishOptions) -> Result<()> {
    let Published { report, pages } = web::publish(&plan.places.results, options)?;
    csv::save(&plan.places.csv(Results::Standings), report.csv_rows(), Dialect::Plain)?;
    Ok(pages?)
}

/// What became of a course's gradebooks.
#[derive(Debug, Default)]
pub(super) struct Uploads<'a> {
    pub filled: Vec<Filling>,
    /// The files that are not written until the next competition has ended.
    pub waiting: Vec<&'a str>,
}

/// Fills the gradebooks. One that must wait loses its last upload, which would look just as final.
pub(super) fn fill_gradebooks(plan: &CoursePlan, credit: Credit) -> Result<Uploads<'_>> {
    let mut uploads = Uploads::default();
    for book in &plan.gradebooks {
        let is_source = |out: &&str| files::are_one_file(out.as_ref(), book.file.as_ref());
        let is_behind = book.from == Results::Standings && credit == Credit::AwaitsCompetition;
        if is_behind
            || !plan.places.csv(book.from).exists()
            || uploads.waiting.iter().any(is_source)
        {
            step("gradebook", || Ok(gradebook::withdraw(book.out.as_ref())?))?;
            uploads.waiting.push(&book.out);
        } else {
            uploads.filled.push(step("gradebook", || Ok(fill(plan, book)?))?);
        }
    }
    Ok(uploads)
}

fn fill(plan: &CoursePlan, book: &Gradebook) -> Result<Filling, FileError> {
    gradebook::fill(gradebook::FillOptions {
        book: book.file.as_ref(),
        column: &book.column,
        key: book.key.as_deref(),
        from: &plan.places.csv(book.from),
        value: book.value.as_deref(),
        roster: Some(&plan.places.class),
        id_column: None,
        out: book.out.as_ref(),
        replace: book.replace,
    })
}

/// The disqualified ids that have left the class. One that was never in it is a mistake.
pub(super) fn lapsed_ids(plan: &CoursePlan, class: &Manifest) -> Result<Vec<Label>> {
    let absent = plan.run.disqualify.iter().filter(|id| class.row(id).is_none());
    let absent: Vec<_> = absent.map(|id| Label::new(id)).collect();
    if absent.is_empty() {
        return Ok(absent);
    }
    let known = begun_run(plan)?.map(|run| run.known_entries).unwrap_or_default();
    if let Some(id) = absent.iter().find(|id| known.iter().all(|one| *one.entry != ***id)) {
        bail!("{}: disqualify: no entry has the id {id}", plan.places.file.display());
    }
    Ok(absent)
}
