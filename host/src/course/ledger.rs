//! Where every entry stood at the end of a night.
//!
//! It is replaced only once a night has been reported. So a night that is killed hides no change.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::assessment::grade::Grade;
use crate::collect::remarks;
use crate::entry::Rejection;
use crate::entry::manifest::{Manifest, Row, Status};
use crate::games::versioned::{self, Format, Stamp};
use crate::model::{Commit, EntryId, GameRef, Revision};
use crate::report::grade::GradeReport;
use crate::support::decimal::Decimal;
use crate::support::files::FileError;
use crate::support::text::Label;
use crate::tournament::{FinishedRun, Standings};

const FORMAT: Format = Format { name: "joust-night", newest: 2 };

/// Every entry at the end of one night.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    #[serde(flatten)]
    stamp: Stamp,
    /// When the night ended.
    pub at: Timestamp,
    /// When its collection began.
    #[serde(default)]
    pub collected_at: Option<Timestamp>,
    /// The class. Staff are not in it.
    pub entries: BTreeMap<EntryId, State>,
    /// Why each entry that played the test and scored 0 did. It is not stored.
    #[serde(skip)]
    pub zeros: HashMap<EntryId, String>,
}

/// Where one entry stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The commit that counts.
    pub commit: Option<Commit>,
    /// The version of its code, if that can play.
    pub revision: Option<Revision>,
    /// Why that is another than before, if its code was the same.
    pub rebuilt: Option<Label>,
    /// Why it is held, if it is.
    pub held: Option<Label>,
    /// Why it has no rank.
    pub reason: Option<Label>,
    /// What the collection says of it, such as that later work was left out.
    pub notes: Vec<Label>,
    /// Whether its repository could not be reached.
    pub unreachable: bool,
    /// Whether it passes the test, in a course with grades and unless it is held.
    pub passed: Option<bool>,
    /// Its points in that.
    pub score: Option<f64>,
    /// Its rank.
    pub rank: Option<usize>,
    /// Whether that is in the Hall of Fame.
    pub hall_of_fame: bool,
    /// Its extra credit, unless it is held.
    pub extra_credit: Option<f64>,
}

/// An entry that has come, gone or changed.
#[derive(Debug, Serialize)]
pub struct Change<'a> {
    /// Its id.
    pub entry: &'a EntryId,
    /// Where it stood, unless it is new.
    pub before: Option<&'a State>,
    /// Where it stands, unless it has left.
    pub after: Option<&'a State>,
}

impl Ledger {
    /// Tonight's, without what the competition adds.
    pub fn new(game: GameRef, class: &Manifest, grades: &[Grade]) -> Self {
        let is_zero =
            |grade: &&Grade| grade.has_played() && grade.score() == Some(Decimal::default());
        let why = |grade: &Grade| {
            (grade.entry.clone(), GradeReport { grade, seats: game.seats }.verdict())
        };
        let zeros = grades.iter().filter(is_zero).map(why).collect();
        let grades: HashMap<_, _> = grades.iter().map(|grade| (&grade.entry, grade)).collect();
        let state = |row: &Row| {
            let grade = grades.get(&row.entry);
            let held = row.reason.as_ref().filter(|_| row.status == Status::Held);
            let score = grade.and_then(|grade| grade.score());
            let state = State {
                commit: row.commit.clone(),
                revision: row.artifact.as_ref().map(|artifact| artifact.revision.clone()),
                rebuilt: row.rebuilt.clone(),
                held: held.or(grade.and_then(|grade| grade.held.as_ref())).cloned(),
                reason: row.reason.clone().filter(|_| row.artifact.is_none()),
                notes: remarks(row)
                    .into_iter()
                    .map(Label::from)
                    .chain(row.notes.iter().cloned())
                    .collect(),
                unreachable: row.unreachable,
                passed: score.and(grade).map(|grade| grade.passed()),
                score: score.map(Into::into),
                ..State::default()
            };
            (row.entry.clone(), state)
        };
        let (entries, collected_at) =
            (class.entries.iter().map(state).collect(), Some(class.collected_at));
        Self { stamp: FORMAT.stamp(game), at: Timestamp::now(), collected_at, entries, zeros }
    }

    /// Adds who could not play, or is held, in a run of these very entries.
    pub fn add_unfit(&mut self, run: &FinishedRun) {
        for Rejection { entry, reason, .. } in &run.results.schedule.roster.rejected {
            self.change(entry, |state| state.reason = Some(reason.clone()));
        }
        for Rejection { entry, reason, .. } in &run.standings.held {
            self.change(entry, |state| state.held = state.held.take().or(Some(reason.clone())));
        }
    }

    /// Adds what everyone has won in a competition.
    pub fn add_ranks(&mut self, standings: &Standings) {
        let places: HashMap<_, _> = standings.rows.iter().map(|row| (&row.entry, row)).collect();
        for (id, state) in &mut self.entries {
            let place = places.get(id);
            // More digits would not come back from a file as they went in.
            let credit = place
                .and_then(|place| place.extra_credit)
                .map_or(0.0, |credit| (credit * 1e3).round() / 1e3);
            state.rank = place.map(|place| place.rank);
            state.hall_of_fame = place.is_some_and(|place| place.hall_of_fame);
            state.extra_credit = state.held.is_none().then_some(credit);
        }
        for Rejection { entry, reason, .. } in &standings.disqualified {
            self.change(entry, |state| {
                state.reason = Some(format!("disqualified: {reason}").into());
            });
        }
    }

    /// The same from the last night, while the competition is not over.
    pub fn keep_ranks(&mut self, last: Option<&Self>) {
        for (id, before) in last.iter().flat_map(|last| &last.entries) {
            self.change(id, |state| {
                (state.rank, state.hall_of_fame) = (before.rank, before.hall_of_fame);
                state.extra_credit = before.extra_credit.filter(|_| state.held.is_none());
                if state.revision.is_some() && state.revision == before.revision {
                    state.reason.clone_from(&before.reason);
                }
            });
        }
    }

    fn change(&mut self, id: &EntryId, change: impl FnOnce(&mut State)) {
        if let Some(state) = self.entries.get_mut(id) {
            change(state);
        }
    }

    /// That of the last night that came to its end, if one has. Nothing but the list of changes
    /// depends on it, so a damaged one stops no night.
    pub fn read(path: &Path) -> Option<Self> {
        let warn = |error: &_| log::warn!("{error}; tonight is listed as if it were the first");
        FORMAT.read(path).inspect_err(warn).ok()?
    }

    /// Makes this the last night.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let mut ledger = Self { at: Timestamp::now(), ..self.clone() };
        if self.held().next().is_some() {
            ledger.stamp.version = 2;
        }
        versioned::write(path, &ledger)
    }

    /// Who is held, and why.
    pub fn held(&self) -> impl Iterator<Item = (&EntryId, &Label)> {
        self.entries.iter().filter_map(|(id, state)| Some((id, state.held.as_ref()?)))
    }

    /// What is not as it was, in the order of the ids.
    pub fn since<'a>(&'a self, earlier: Option<&'a Self>) -> Vec<Change<'a>> {
        let before = earlier.map(|earlier| &earlier.entries);
        let ids: BTreeSet<_> =
            before.into_iter().flat_map(BTreeMap::keys).chain(self.entries.keys()).collect();
        let change = |entry| Change {
            entry,
            before: before.and_then(|before| before.get(entry)),
            after: self.entries.get(entry),
        };
        ids.into_iter().map(change).filter(|change| change.before != change.after).collect()
    }
}
