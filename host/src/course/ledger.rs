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
use crate::model::{Commit, EntryId, Revision};
use crate::support::files::FileError;
use crate::support::text::Label;
use crate::tournament::FinishedRun;

const FORMAT: Format = Format { name: "joust-night", newest: 2 };

/// Every entry at the end of one night.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ledger {
    #[serde(flatten)]
    stamp: Stamp,
    /// When the night ended.
    pub at: Timestamp,
    /// The class. Staff are not in it.
    pub entries: BTreeMap<EntryId, State>,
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
    /// Tonight's.
    pub fn new(class: &Manifest, grades: &[Grade], run: &FinishedRun) -> Self {
        let grades: HashMap<_, _> = grades.iter().map(|grade| (&grade.entry, grade)).collect();
        let places: HashMap<_, _> =
            run.standings.rows.iter().map(|row| (&row.entry, row)).collect();
        let reasons = |list: &[Rejection]| -> HashMap<_, _> {
            list.iter().map(|it| (it.entry.clone(), it.reason.clone())).collect()
        };
        let rejected = reasons(&run.results.schedule.roster.rejected);
        let (disqualified, held) =
            (reasons(&run.standings.disqualified), reasons(&run.standings.held));
        let state = |row: &Row| {
            let (id, grade, place) = (&row.entry, grades.get(&row.entry), places.get(&row.entry));
            let held = row
                .reason
                .as_ref()
                .filter(|_| row.status == Status::Held)
                .or(grade.and_then(|grade| grade.held.as_ref()))
                .or(held.get(id));
            let disqualified =
                disqualified.get(id).map(|why| Label::new(&format!("disqualified: {why}")));
            let score = grade.and_then(|grade| grade.score());
            // More digits would not come back from a file as they went in.
            let credit = place
                .and_then(|place| place.extra_credit)
                .map_or(0.0, |credit| (credit * 1e3).round() / 1e3);
            let state = State {
                commit: row.commit.clone(),
                revision: row.artifact.as_ref().map(|artifact| artifact.revision.clone()),
                rebuilt: row.rebuilt.clone(),
                held: held.cloned(),
                reason: disqualified.or(rejected.get(id).cloned()),
                notes: remarks(row)
                    .into_iter()
                    .map(Label::from)
                    .chain(row.notes.iter().cloned())
                    .collect(),
                unreachable: row.unreachable,
                passed: score.and(grade).map(|grade| grade.passed()),
                score: score.map(Into::into),
                rank: place.map(|place| place.rank),
                hall_of_fame: place.is_some_and(|place| place.hall_of_fame),
                extra_credit: held.is_none().then_some(credit),
            };
            (id.clone(), state)
        };
        let entries = class.entries.iter().map(state).collect();
        let mut ledger =
            Self { stamp: FORMAT.stamp(run.results.schedule.game), at: Timestamp::now(), entries };
        if ledger.held().next().is_some() {
            ledger.stamp.version = 2;
        }
        ledger
    }

    /// That of the last night that came to its end, if one has. Nothing but the list of changes
    /// depends on it, so a damaged one stops no night.
    pub fn read(path: &Path) -> Option<Self> {
        let warn = |error: &_| log::warn!("{error}; tonight is listed as if it were the first");
        FORMAT.read(path).inspect_err(warn).ok()?
    }

    /// Makes this the last night.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        versioned::write(path, self)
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
