//! One night of a course: its steps, in their order.

use std::fs::File;
use std::path::{self, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};

use super::boards;
use super::file::{Gradebook, Results};
use super::ledger::Ledger;
use super::plan::CoursePlan;
use super::summary::Summary;
use crate::assessment::grade::Grade;
use crate::assessment::grading::{GradeOptions, GradePlan};
use crate::collect::{Access, Collection, Collector, Stage};
use crate::entry::Candidate;
use crate::gradebook::{self, Filling};
use crate::report::csv::{self, Dialect};
use crate::report::grade_file::GradeFile;
use crate::store::LogWriter;
use crate::store::exclusive;
use crate::support::files::{self, FileError};
use crate::support::text::Label;
use crate::tournament::{self, FinishedRun, RunOptions};
use crate::web::{self, Published};
use crate::worker::Capture;

/// Hears how many of how many are through a stage.
type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

/// A night that has come to its end. No other can begin in its folder until it is dropped.
#[derive(Debug)]
pub struct Night<'a> {
    plan: &'a CoursePlan,
    collection: Collection,
    /// Disqualified ids that have left the class, perhaps for other ids.
    lapsed: Vec<Label>,
    played: usize,
    gradebooks: Vec<Filling>,
    last: Option<Ledger>,
    tonight: Ledger,
    _lock: File,
}

impl<'a> Night<'a> {
    /// Takes every step. If another night is at work, it only collects, and then fails.
    pub fn run(plan: &'a CoursePlan, progress: Progress) -> Result<Self> {
        let places = &plan.places;
        places.check_gradebooks(&plan.gradebooks)?;
        web::check_room_for_site(&places.site)?;
        let collector = Collector::new(plan.game, &plan.collect)?;
        tournament::check_entry_count(
            collector.size() + plan.run.staff.as_ref().map_or(0, Vec::len),
        )?;

        // A look at the deadline cannot wait for hours of games.
        files::make_folder(&places.out)?;
        let busy = "another `joust course` is at work here. This one has collected the submissions, and the next will grade them";
        let lock = || exclusive::hold(&places.out.join(".joust-course"), &places.out, busy);
        let early_lock = lock();
        let access = if early_lock.is_ok() { Access::Queued } else { Access::WhilePlayed };
        let collection = step("collect", || collect(plan, collector, access, progress))?;
        let lock = early_lock?;

        // Read once, so that a later collection cannot come between the grades and the run.
        let entries = Candidate::all(plan.game, std::slice::from_ref(&places.class))?;
        let lapsed = lapsed_ids(plan, &collection)?;
        let grades = match &plan.grade {
            Some(options) => step("grade", || {
                grade(plan, GradeOptions { entries: entries.clone(), ..options.clone() }, progress)
            })?,
            None => Vec::new(),
        };
        let run = step("run", || compete(plan, entries, &collection, progress))?;
        let (tonight, played) = (Ledger::new(&collection.manifest, &grades, &run), run.played);
        drop(run);
        step("report", || publish(plan))?;
        let gradebooks =
            plan.gradebooks.iter().map(|book| step("gradebook", || Ok(fill(plan, book)?)));
        let gradebooks = gradebooks.collect::<Result<_>>()?;
        let last = Ledger::read(&places.ledger);
        Ok(Self { plan, collection, lapsed, played, gradebooks, last, tonight, _lock: lock })
    }

    /// Whether someone is held, or could not be matched.
    pub fn needs_staff(&self) -> bool {
        self.collection.needs_staff()
            || self.tonight.held().next().is_some()
            || self.gradebooks.iter().any(Filling::needs_staff)
    }

    /// What it did, and what has changed.
    pub fn summary(&self) -> Summary<'_> {
        let shown = |path: &PathBuf| {
            path::absolute(path).unwrap_or_else(|_| path.clone()).to_string_lossy().into()
        };
        Summary {
            title: Label::new(&self.plan.title),
            held: self.tonight.held().map(|(id, _)| id).collect(),
            tonight: &self.tonight,
            played: self.played,
            site: shown(&self.plan.places.site),
            feedback: shown(&self.plan.places.feedback),
            unmatched: &self.collection.unmatched,
            ignored: &self.collection.ignored,
            lapsed_disqualifications: &self.lapsed,
            gradebooks: &self.gradebooks,
            since: self.last.as_ref().map(|night| night.at),
            changes: self.tonight.since(self.last.as_ref()),
        }
    }

    /// Makes this the night that the next is compared with.
    pub fn remember(&self) -> Result<(), FileError> {
        self.tonight.write(&self.plan.places.ledger)
    }
}

/// Takes the step that this command takes.
fn step<T>(command: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    log::info!("running `joust {command}`");
    work().with_context(|| format!("the night stopped in `joust {command}`"))
}

fn collect(
    plan: &CoursePlan,
    collector: Collector,
    access: Access,
    progress: Progress,
) -> Result<Collection> {
    let arena = plan.arena.arena(plan.game, plan.limits, Capture::default())?;
    Ok(collector.collect(&arena, access, progress)?)
}

fn grade(plan: &CoursePlan, options: GradeOptions, progress: Progress) -> Result<Vec<Grade>> {
    let (class, path) = (GradePlan::new(plan.game, options)?, plan.places.csv(Results::Grades));
    let arena = plan.arena.arena(plan.game, class.limits, Capture::default())?;
    let (mut grading, mut csv) = (class.begin(&arena)?, GradeFile::new(&path, Dialect::Plain));
    csv.update(&grading)?;
    let (games, done) = (grading.games_left(), AtomicUsize::new(0));
    progress(Stage::Playing, 0, games);
    let on_game = || progress(Stage::Playing, done.fetch_add(1, Ordering::Relaxed) + 1, games);
    let mut grades = Vec::new();
    for index in 0..class.candidates.len() {
        grades.push(grading.grade(index, on_game)?);
        csv.update(&grading)?;
    }
    Ok(grades)
}

fn compete(
    plan: &CoursePlan,
    entries: Vec<Candidate>,
    class: &Collection,
    progress: Progress,
) -> Result<FinishedRun> {
    let seed =
        boards::prepare(plan.game, &plan.places.results, &plan.run, plan.limits, &class.manifest)?;
    let run = tournament::RunPlan::new(
        plan.game,
        RunOptions { entries, seed: Some(seed), ..plan.run.clone() },
    )?;
    let arena = plan.arena.arena(plan.game, run.limits(), run.capture())?;
    Ok(run.play(&arena, |done, games| progress(Stage::Playing, done, games))?)
}

fn publish(plan: &CoursePlan) -> Result<()> {
    let Published { report, pages } = web::publish(&plan.places.results, &plan.publish)?;
    csv::save(&plan.places.csv(Results::Standings), report.csv_rows(), Dialect::Plain)?;
    Ok(pages?)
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
fn lapsed_ids(plan: &CoursePlan, class: &Collection) -> Result<Vec<Label>> {
    let absent = plan.run.disqualify.iter().filter(|id| class.manifest.row(id).is_none());
    let absent: Vec<_> = absent.map(|id| Label::new(id)).collect();
    if absent.is_empty() {
        return Ok(absent);
    }
    let log = LogWriter::lock(&plan.places.results)?;
    let known = log.existing.as_ref().map_or(&[][..], |run| &run.known_entries);
    if let Some(id) = absent.iter().find(|id| known.iter().all(|one| *one.entry != ***id)) {
        bail!("{}: disqualify: no entry has the id {id}", plan.places.file.display());
    }
    Ok(absent)
}
