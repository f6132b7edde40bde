//! Where every entry stood at the end of a night, from what the commands print with `--json`.
//!
//! It is replaced only once a night has been reported. So a night that is killed hides no change.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::collect::remarks;
use crate::entry::manifest::Row;
use crate::games::versioned::{Format, Stamp};
use crate::games::{GameName, with_game};
use crate::model::{Commit, EntryId, Revision};
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

const FORMAT: Format = Format { name: "joust-night", newest: 1 };
pub(super) const FILE_NAME: &str = "last-night.json";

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
    /// Why it has no rank.
    pub reason: Option<Label>,
    /// What the collection says of it, such as that later work was left out.
    pub notes: Vec<Label>,
    /// Whether its repository could not be reached.
    pub unreachable: bool,
    /// Whether it passes the test, in a course with grades.
    pub passed: Option<bool>,
    /// Its points in that.
    pub score: Option<f64>,
    /// Its rank.
    pub rank: Option<usize>,
    /// Whether that is in the Hall of Fame.
    pub hall_of_fame: bool,
    /// Its extra credit.
    pub extra_credit: f64,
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

/// What a night needs of `collect --json`.
#[derive(Debug, Deserialize)]
pub struct Collected {
    pub(super) entries: Vec<Row>,
    /// Submissions that belong to nobody on the roster.
    pub unmatched: Vec<Label>,
    /// Files among the submissions that are none.
    pub ignored: Vec<Label>,
}

/// What it needs of a line of `grade --json`.
#[derive(Debug, Deserialize)]
pub struct Graded {
    entry: EntryId,
    passed: bool,
    score: f64,
}

/// What it needs of `run --json`.
#[derive(Debug, Deserialize)]
pub struct Ranked {
    /// How many games the command played.
    pub played: usize,
    standings: Vec<Place>,
    rejected: Vec<Unranked>,
    disqualified: Vec<Unranked>,
}

#[derive(Debug, Deserialize)]
struct Place {
    entry: EntryId,
    rank: usize,
    hall_of_fame: bool,
    extra_credit: f64,
}

#[derive(Debug, Deserialize)]
struct Unranked {
    entry: EntryId,
    reason: Label,
}

impl Ledger {
    /// Tonight's.
    pub fn new(game: GameName, collected: &Collected, grades: &[Graded], ranked: &Ranked) -> Self {
        let state = |row: &Row| {
            let grade = grades.iter().find(|grade| grade.entry == row.entry);
            let place = ranked.standings.iter().find(|place| place.entry == row.entry);
            let reason = |list: &[Unranked]| {
                list.iter().find(|it| it.entry == row.entry).map(|it| it.reason.clone())
            };
            let disqualified = reason(&ranked.disqualified);
            let disqualified = disqualified.map(|why| Label::new(&format!("disqualified: {why}")));
            let remarks = remarks(row).into_iter().map(Label::from);
            let state = State {
                commit: row.commit.clone(),
                revision: row.artifact.as_ref().map(|artifact| artifact.revision.clone()),
                reason: disqualified.or(reason(&ranked.rejected)),
                notes: remarks.chain(row.notes.iter().cloned()).collect(),
                unreachable: row.unreachable,
                passed: grade.map(|grade| grade.passed),
                score: grade.map(|grade| grade.score),
                rank: place.map(|place| place.rank),
                hall_of_fame: place.is_some_and(|place| place.hall_of_fame),
                // More digits would not come back from a file as they went in.
                extra_credit: place.map_or(0.0, |place| (place.extra_credit * 1e3).round() / 1e3),
            };
            (row.entry.clone(), state)
        };
        let entries = collected.entries.iter().map(state).collect();
        Self { stamp: with_game!(game, G => FORMAT.stamp::<G>()), at: Timestamp::now(), entries }
    }

    /// That of the last night that came to its end in `folder`, if one has.
    pub fn read(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(None);
        }
        let text = fs::read_to_string(&path).in_file(&path)?;
        let ledger = FORMAT
            .check(&text)
            .and_then(|_| serde_json::from_str(&text).map_err(|error| error.to_string()));
        let advice = "if you delete it, only the list of tonight's changes is lost";
        ledger.map_err(|why| FileError::new(&path, format!("{why}; {advice}")))
    }

    /// Makes this the last night in `folder`.
    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        let path = folder.join(FILE_NAME);
        files::write(&path, serde_json::to_string_pretty(self).in_file(&path)? + "\n")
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
