//! The file that says what a folder from `joust collect` holds.
//! `docs/reference/formats.md` describes it.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Decision, LatePolicy, Lateness};
use crate::games::versioned::{self, Format, Stamp};
use crate::model::{Commit, EntryId, GameRef, Revision};
use crate::support::digest::Digest;
use crate::support::files::{FileError, InFile};
use crate::support::is_default;
use crate::support::text::Label;

/// Its name in the folder.
pub const FILE_NAME: &str = "manifest.json";

/// The hidden folder beside it, in which `collect` keeps repositories and does its work.
pub const WORK_FOLDER: &str = ".joust-collect";

/// What [`Row::same_as_bundled`] calls the entry that `joust new` writes.
pub const STARTER: &str = "starter";

const FORMAT: Format = Format { name: "joust-collection", newest: 2 };

/// One collection of a class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(flatten)]
    stamp: Stamp,
    /// When the collection began.
    pub collected_at: Timestamp,
    /// The class's deadline.
    pub deadline: Option<Timestamp>,
    /// The time zone in which that was given.
    #[serde(default)]
    pub zone: Option<Label>,
    /// What is taken after the deadline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub late: LatePolicy,
    /// A row for each student or team, in the order of their ids.
    pub entries: Vec<Row>,
    /// Rows of earlier collections that a deadline may yet call for, oldest first.
    #[serde(default)]
    pub former: Vec<Row>,
    /// What each repository held and when, oldest first. It outlasts an entry's row.
    pub sightings: BTreeMap<EntryId, Vec<Sighting>>,
}

/// A student or a team, and what came of their submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// Its id.
    pub entry: EntryId,
    /// How it came out.
    pub status: Status,
    /// The commit that was taken, if it came from a repository.
    pub commit: Option<Commit>,
    /// Why it cannot play, or is held.
    pub reason: Option<Label>,
    /// The first few of the other entries with identical code.
    pub same_as: Vec<EntryId>,
    /// How many there are.
    #[serde(default)]
    pub copies: usize,
    /// The bundled player whose moves it makes, or `starter` if it is what `joust new` wrote.
    pub same_as_bundled: Option<Label>,
    /// Whose moves it makes.
    #[serde(flatten)]
    pub likeness: Likeness,
    /// Its students.
    pub members: Vec<Member>,
    /// The repository, folder or file that it came from.
    pub from: Option<Label>,
    /// When Joust first saw this version.
    pub collected_at: Option<Timestamp>,
    /// When a look last found that this version, or nothing, was what was there.
    #[serde(default)]
    pub seen_until: Option<Timestamp>,
    /// When the service received it, if the service says.
    pub received_at: Option<Timestamp>,
    /// Its own deadline, which may be an extension.
    pub deadline: Option<Timestamp>,
    /// How this version is known to meet the deadline.
    pub timing: Option<Timing>,
    /// Whether later work was left out because of the deadline.
    pub late: bool,
    /// Whether its deadline passed under version 1 of the format, whose rules differed. It then stays
    /// as it came out under those, until staff change its deadline or decide otherwise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closed: bool,
    /// A branch with newer work than the one that counts.
    #[serde(default)]
    pub newer_branch: Option<Label>,
    /// Whether its repository could not be reached this time.
    pub unreachable: bool,
    /// What else staff should know.
    pub notes: Vec<Label>,
    /// The hash of all that was handed in.
    pub contents: Option<Label>,
    /// The hash of its code alone.
    pub code: Option<Label>,
    /// The compiler, with its version, unless it was handed in ready.
    pub toolchain: Option<Label>,
    /// Why it has another revision than before, if its code was the same.
    #[serde(default)]
    pub rebuilt: Option<Label>,
    /// The file in its folder with what the compiler printed.
    pub log: Option<FileName>,
    /// What plays. One that is held has the last that was built, if any was.
    pub artifact: Option<Artifact>,
    /// What staff have decided about it.
    #[serde(default)]
    pub decision: Option<Decision>,
    /// The end of its last late day, if late work can count for it.
    #[serde(default)]
    pub late_until: Option<Timestamp>,
    /// What came on the late days, oldest first. It is graded, and does not compete.
    #[serde(default)]
    pub late_work: Vec<LateWork>,
}

/// One version of an entry's work that came on a late day. One that is held may be no more than a doubt.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LateWork {
    /// Which day, and what that costs.
    #[serde(flatten)]
    pub lateness: Lateness,
    /// How it came out.
    pub status: Status,
    /// Its commit, if it came from a repository.
    pub commit: Option<Commit>,
    /// Why it cannot play, or is held.
    pub reason: Option<Label>,
    /// The hash of its files, if it has no commit.
    pub contents: Option<Label>,
    /// When the service received those, or else when Joust last looked before they were there.
    pub handed_in: Option<Timestamp>,
    /// When Joust last saw them, if they have no date.
    pub seen_until: Option<Timestamp>,
    /// The file in the entry's folder with what the compiler printed.
    pub log: Option<FileName>,
    /// What is graded.
    pub artifact: Option<Artifact>,
}

/// What comparing an entry's moves with the others' has shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Likeness {
    /// The first few of the other entries that make the same moves. An earlier term's has its path.
    pub plays_as: Vec<EntryId>,
    /// Why it shows nothing that others make the same moves, if that is so.
    pub trivial: Option<Trivial>,
}

/// How entries come to agree without copying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trivial {
    /// They hardly ever choose another action than their last.
    Idle,
    /// They forfeit before they have done more than that, or in every game.
    Forfeits,
    /// They make the moves of what `joust new` writes, or of what staff handed out.
    Starter,
}

/// How a row came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It can play, and its code is new to this folder.
    Built,
    /// It can play, and its code is that of the last collection.
    Unchanged,
    /// Something was handed in that cannot play.
    Failed,
    /// Nothing was handed in, or not in time.
    #[default]
    Missing,
    /// Joust cannot tell what is right, and staff must act.
    Held,
}

/// What says that a version met its deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// Joust saw it in time, or the service received it in time.
    InTime,
    /// Only the commit's date, which a student can forge.
    ByDates,
    /// Nothing: it has no date, and Joust first saw it afterwards.
    Undated,
    /// Nothing, and the service calls it late.
    MarkedLate,
}

/// One student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Member {
    /// Their own id, which is the entry's unless they are in a team.
    pub id: Label,
    /// Their name, from the roster or the service.
    pub name: Option<Label>,
    /// The cells of their row in the roster that are not empty, by titles such as `first_name`.
    pub columns: BTreeMap<String, Label>,
    /// What each service that they handed in at calls them.
    pub services: BTreeMap<Service, Label>,
}

/// Where students hand in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Service {
    /// Its id is the user's.
    Canvas,
    /// Its id is the participant's in one assignment.
    Moodle,
    /// Its id is the school's, or else an email address or a name.
    Gradescope,
}

/// A file that can play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Artifact {
    /// Its name in the entry's folder.
    pub file: FileName,
    /// Its SHA-256.
    pub sha256: Label,
    /// What a run knows this version by.
    pub revision: Revision,
    /// The file beside it with the code that it was built from, as a tar archive.
    #[serde(default)]
    pub sources: Option<FileName>,
}

/// A stretch of looks at a repository that all found the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sighting {
    /// The newest commit, if there was one.
    pub commit: Option<Commit>,
    /// Whether there was no repository that Joust could look into.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
    /// When the first of the looks began.
    pub at: Timestamp,
    /// When the last did, if there were several.
    #[serde(default)]
    pub until: Option<Timestamp>,
    /// Where it was fetched from, unless it was in a folder of clones.
    pub url: Option<Label>,
    /// The branch that was asked for.
    pub branch: Option<Label>,
}

/// A name that leads nowhere outside its folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if is_plain(&name) {
            Ok(Self(name))
        } else {
            Err(format!("{name:?} is no plain file name"))
        }
    }
}

impl FileName {
    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl AsRef<Path> for FileName {
    fn as_ref(&self) -> &Path {
        self.0.as_ref()
    }
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.len() <= 100
        && name.chars().all(is_plain_character)
}

fn is_plain_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-+@".contains(c)
}

/// The name of an entry's own folder. It is the id, wherever that is safe.
pub fn folder_name(id: &str) -> String {
    if is_plain(id) && !id.eq_ignore_ascii_case(FILE_NAME) {
        return id.into();
    }
    let start: String = id.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    format!("{start}~{}", Digest::of([id]).hex(16))
}

impl Row {
    /// When this version was received, or else first seen.
    pub fn time(&self) -> Option<Timestamp> {
        self.received_at.or(self.collected_at)
    }

    /// Whether that was by the deadline.
    pub fn is_in_time(&self, deadline: Timestamp) -> bool {
        self.time().is_some_and(|at| at <= deadline)
    }

    /// What says that this version meets a deadline, which need not be the one that it had.
    pub fn timing_for(&self, deadline: Timestamp) -> Option<Timing> {
        let time = self.time()?;
        Some(match self.timing {
            _ if time <= deadline => Timing::InTime,
            None | Some(Timing::InTime) => Timing::Undated,
            Some(timing) => timing,
        })
    }

    /// What competes, and then what came on the late days.
    pub fn artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.artifact.iter().chain(self.late_work.iter().filter_map(|work| work.artifact.as_ref()))
    }

    /// Where one of its files is, in the collection at `folder`.
    pub fn path_of(&self, folder: &Path, file: &FileName) -> PathBuf {
        folder.join(folder_name(&self.entry)).join(file)
    }
}

impl Sighting {
    /// Whether one of its looks began after `moment`.
    pub fn is_after(&self, moment: Timestamp) -> bool {
        self.until.unwrap_or(self.at) > moment
    }
}

impl Artifact {
    /// Whether these are the bytes that were collected.
    pub fn is(&self, bytes: &[u8]) -> bool {
        *self.sha256 == Digest::of([bytes]).hex(64)
    }
}

impl Manifest {
    /// A manifest without rows.
    pub fn new(game: GameRef, collected_at: Timestamp) -> Self {
        let mut stamp = FORMAT.stamp(game);
        stamp.version = FORMAT.newest;
        Self {
            stamp,
            collected_at,
            deadline: None,
            zone: None,
            late: LatePolicy::default(),
            entries: Vec::new(),
            former: Vec::new(),
            sightings: BTreeMap::new(),
        }
    }

    /// Whether `joust collect` has written to the folder. A copy may lack the hidden part.
    pub fn marks(folder: &Path) -> bool {
        let path = folder.join(FILE_NAME);
        folder.join(WORK_FOLDER).is_dir()
            || (path.is_file()
                && fs::read_to_string(path).is_ok_and(|text| text.contains(FORMAT.name)))
    }

    /// Reads the manifest in `folder`, which must be for this game.
    pub fn read(game: GameRef, folder: &Path) -> Result<Self, FileError> {
        let manifest = Self::open(folder)?;
        let its_game = manifest.stamp.game;
        if its_game.name != game.name {
            return Err(FileError::new(
                folder,
                format!("its entries are for {its_game}, not {game}"),
            ));
        }
        Ok(manifest)
    }

    /// The same for any game.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(FILE_NAME);
        let never = "`joust collect` has never finished here; run it again";
        let manifest: Self = FORMAT.read(&path)?.ok_or(never).in_file(folder)?;
        let mut ids = HashSet::new();
        for (index, row) in manifest.all_rows().enumerate() {
            let can_play = matches!(row.status, Status::Built | Status::Unchanged);
            if (index >= manifest.former.len() && !ids.insert(&row.entry))
                || (row.artifact.is_some() != can_play && row.status != Status::Held)
                || row.reason.is_some() == can_play
                || row.late_work.iter().any(|work| work.artifact.is_none() && work.reason.is_none())
            {
                return Err(FileError::new(&path, format!("the row of {} is damaged", row.entry)));
            }
        }
        Ok(manifest)
    }

    /// Brings one of version 1 up to date at the moment `now`.
    pub fn upgrade(&mut self, now: Timestamp) {
        if self.stamp.version == FORMAT.newest {
            return;
        }
        self.stamp.version = FORMAT.newest;
        for row in &mut self.entries {
            // An extension could then be earlier than the class's deadline.
            row.deadline = row.deadline.max(self.deadline);
            row.closed = row.deadline.is_some_and(|deadline| deadline < now);
            row.copies = row.same_as.len();
            if row.closed {
                row.seen_until = Some(now);
            } else if !row.unreachable {
                row.seen_until = Some(self.collected_at);
                let last = self.sightings.get_mut(&row.entry).and_then(|seen| seen.last_mut());
                if let Some(last) = last.filter(|last| last.commit == row.commit) {
                    last.until = Some(self.collected_at.max(last.at));
                }
            }
        }
    }

    /// Replaces the manifest in `folder`, all at once.
    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        versioned::write(&folder.join(FILE_NAME), self)
    }

    /// The zone of the class's deadline, or else this machine's.
    pub fn time_zone(&self) -> TimeZone {
        let parse = |name: &Label| DateTimeParser::new().parse_time_zone(&**name).ok();
        self.zone.as_ref().and_then(parse).unwrap_or_else(TimeZone::system)
    }

    /// The former rows, and then the current ones.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.former.iter().chain(&self.entries)
    }

    /// The row with this id.
    pub fn row(&self, id: &str) -> Option<&Row> {
        self.entries.iter().find(|row| *row.entry == *id)
    }
}
