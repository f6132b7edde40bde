//! One night of a course: its steps, in their order.

use std::fs::File;
use std::path::{self, PathBuf};

use anyhow::Result;

use super::credit::Credit;
use super::ledger::Ledger;
use super::plan::CoursePlan;
use super::steps::{self, Uploads, step};
use super::summary::Summary;
use super::timetable::Round;
use crate::collect::{Access, Collection, Progress, Stage};
use crate::gradebook::Filling;
use crate::support::files::FileError;
use crate::support::text::Label;
use crate::tournament::{Results, Standings};

/// A night that has come to its end, or a round of `--watch`.
#[derive(Debug)]
pub struct Night<'a> {
    plan: &'a CoursePlan,
    collection: Collection,
    /// Disqualified ids that have left the class, perhaps for other ids.
    lapsed: Vec<Label>,
    /// How many games of the competition were new. A round plays none.
    played: Option<usize>,
    gradebooks: Uploads<'a>,
    last: Option<Ledger>,
    tonight: Ledger,
    /// No other night can begin until this is dropped. For a round, the watcher holds it.
    _lock: Option<File>,
}

impl<'a> Night<'a> {
    /// Takes every step. If another night is at work, it only collects, and then fails.
    pub fn run(plan: &'a CoursePlan, progress: Progress) -> Result<Self> {
        let places = &plan.places;
        places.check_gradebooks(&plan.gradebooks)?;
        let collector = steps::collector(plan)?;

        // A look at the deadline cannot wait for hours of games.
        let busy = "another `joust course` is at work here. This one has collected the submissions, and the next will grade them";
        let lock = steps::lock(&places.out, busy);
        let access = if lock.is_ok() { Access::Queued } else { Access::WhilePlayed };
        let mut collection =
            step("collect", || Ok(collector.collect(&steps::arena(plan)?, access, progress)?))?;
        let (lock, class) = (lock?, &mut collection.manifest);

        // Read once, so that a later collection cannot come between the grades and the run.
        let entries = steps::entries(plan)?;
        let lapsed = steps::lapsed_ids(plan, class)?;
        let grades = steps::grade(plan, &entries, progress)?;
        steps::find_copies(plan, class, progress);
        let mut tonight = Ledger::new(plan.game, class, &grades);
        let run = steps::compete(plan, entries, class, progress)?;
        tonight.add_unfit(&run);
        tonight.add_ranks(&run.standings);
        let played = Some(run.played);
        drop(run);
        progress(Stage::Publishing, 0, class.entries.len());
        steps::publish(plan, class)?;
        let gradebooks = steps::fill_gradebooks(plan, Credit::Stands)?;
        let last = Ledger::read(&places.ledger);
        Ok(Self { plan, collection, lapsed, played, gradebooks, last, tonight, _lock: Some(lock) })
    }

    /// Takes every step but the competition and the site, unless it has no reason to. Beside a
    /// competition, it writes only the feedback of those who have changed.
    pub fn round(
        plan: &'a CoursePlan,
        kind: Round,
        is_beside_competition: bool,
        progress: Progress,
    ) -> Result<Option<Self>> {
        let last = Ledger::read(&plan.places.ledger);
        let collector = steps::collector(plan)?;
        let access = if is_beside_competition { Access::WhilePlayed } else { Access::Queued };
        let told =
            last.as_ref().and_then(|last| last.collected_at).filter(|_| kind == Round::IfNews);
        let collection = step("collect", || {
            // Most rounds find nothing, and then say nothing.
            let looks = collector.look(plan.game, access, &|_, _, _| ())?;
            if told.is_some_and(|began| looks.find_nothing_since(began)) {
                return Ok(None);
            }
            Ok(Some(collector.build(looks, &steps::arena(plan)?, progress)?))
        })?;
        let Some(collection) = collection else { return Ok(None) };

        let (class, entries) = (&collection.manifest, steps::entries(plan)?);
        let lapsed = steps::lapsed_ids(plan, class)?;
        let mut tonight = Ledger::new(plan.game, class, &steps::grade(plan, &entries, progress)?);
        let run = (!is_beside_competition).then(|| steps::stored_run(plan, entries, class));
        let results = run.transpose()?.map(|log| Results::open(&log)).transpose()?;
        let credit = if let Some(results) = results.filter(|it| it.missing().next().is_none()) {
            tonight.add_ranks(&Standings::of(&results));
            Credit::of(plan, &results.schedule.roster, class)?
        } else {
            tonight.keep_ranks(last.as_ref());
            Credit::AwaitsCompetition
        };
        let changed = || tonight.since(last.as_ref()).iter().map(|it| it.entry.clone()).collect();
        progress(Stage::Publishing, 0, class.entries.len());
        steps::publish_feedback(plan, class, is_beside_competition.then(changed))?;
        let gradebooks = steps::fill_gradebooks(plan, credit)?;
        Ok(Some(Self {
            plan,
            collection,
            lapsed,
            played: None,
            gradebooks,
            last,
            tonight,
            _lock: None,
        }))
    }

    /// Whether someone is held, or could not be matched.
    pub fn needs_staff(&self) -> bool {
        self.collection.needs_staff()
            || self.tonight.held().next().is_some()
            || self.gradebooks.filled.iter().any(Filling::needs_staff)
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
            links: self.plan.site_url.as_ref().map(|_| shown(&self.plan.places.links)),
            unmatched: &self.collection.unmatched,
            ignored: &self.collection.ignored,
            lapsed_disqualifications: &self.lapsed,
            gradebooks: &self.gradebooks.filled,
            waiting_gradebooks: &self.gradebooks.waiting,
            since: self.last.as_ref().map(|night| night.at),
            changes: self.tonight.since(self.last.as_ref()),
        }
    }

    /// Makes this the night that the next is compared with.
    pub fn remember(&self) -> Result<(), FileError> {
        self.tonight.write(&self.plan.places.ledger)
    }
}
