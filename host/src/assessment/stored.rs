//! A folder of grades. `docs/reference/formats.md` describes it.
//!
//! The sheet says who is graded and how. What an entry played is in a file of its own, named by all
//! that decides it. So whatever is there is right, and whatever is missing is played.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::grade::{Grade, Played, Test};
use super::late;
use super::tester::Tester;
use crate::arena::{Entry, Isolation};
use crate::entry::manifest::FileName;
use crate::entry::{Lateness, Profile, Rejection};
use crate::games::versioned::{self, Format, Stamp};
use crate::model::{EntryId, GameRef, Limits};
use crate::store::exclusive;
use crate::support::decimal::Decimal;
use crate::support::digest::Digest;
use crate::support::files::{self, FileError, InFile};

const SHEET: Format = Format { name: "joust-grades", newest: 3 };
const RESULTS: Format = Format { name: "joust-grade-results", newest: 2 };
const SHEET_FILE: &str = "grades.json";
const RESULTS_FOLDER: &str = "played";

/// Who is graded in a folder, and how.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sheet {
    #[serde(flatten)]
    stamp: Stamp,
    /// The seed, the number of games and the policy.
    #[serde(flatten)]
    pub test: Test,
    /// The limits of every game.
    pub limits: Limits,
    /// In the order of their ids.
    entries: Vec<SheetEntry>,
    rejected: Vec<Rejection>,
    /// The scores that staff have given in place of the test's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    decided: BTreeMap<EntryId, Decimal>,
    /// The versions that came on late days, in the order of their ids and then oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    late: Vec<LateEntry>,
    #[serde(skip)]
    folder: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
struct SheetEntry {
    #[serde(flatten)]
    profile: Profile,
    played: FileName,
}

#[derive(Debug, Serialize, Deserialize)]
struct LateEntry {
    #[serde(flatten)]
    lateness: Lateness,
    #[serde(flatten)]
    admission: Admission,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Admission {
    Admitted(SheetEntry),
    Rejected(Rejection),
}

#[derive(Serialize, Deserialize)]
struct Results {
    #[serde(flatten)]
    stamp: Stamp,
    parts: Vec<Played>,
}

/// A folder of grades that only this command writes to.
#[derive(Debug)]
pub struct GradeFolder {
    folder: PathBuf,
    /// What the last command left.
    pub earlier: Option<Sheet>,
    _lock: File,
}

impl Sheet {
    /// The sheet's file in a folder of grades.
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(SHEET_FILE)
    }

    /// Reads the sheet in `folder`, which must be for this game.
    pub fn open(game: GameRef, folder: &Path) -> Result<Self, FileError> {
        let cause = match Self::find(game, folder)? {
            Some(sheet) if sheet.stamp.game != game => {
                "these grades are for another revision of the game; run `joust grade` again"
            }
            Some(sheet) if sheet.test.policy.fits(game) => return Ok(sheet),
            Some(_) => "these grades do not fit the game's test; run `joust grade` again",
            None => "no grades are stored here; `joust grade --out` stores them",
        };
        Err(FileError::new(folder, cause))
    }

    /// Everyone's grade, or an error if one has not been earned yet.
    pub fn grades(&self) -> Result<Vec<Grade>, FileError> {
        let rejected = |it: &Rejection| Grade::rejected(self.stamp.game, it.clone(), &self.test);
        let mut late: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for LateEntry { lateness, admission } in &self.late {
            let grade = match admission {
                Admission::Admitted(entry) => self.grade_of(entry)?,
                Admission::Rejected(rejection) => rejected(rejection),
            };
            late.entry(grade.entry.clone()).or_default().push((*lateness, grade));
        }
        let able = self.entries.iter().map(|entry| self.grade_of(entry));
        let whole = |grade: Grade| {
            let (score, late) =
                (self.decided.get(&grade.entry).copied(), late.remove(&grade.entry));
            late::best(grade.decided(score), late.unwrap_or_default())
        };
        let able: Vec<_> = able.collect::<Result<_, _>>()?;
        Ok(able.into_iter().chain(self.rejected.iter().map(rejected)).map(whole).collect())
    }

    /// The entries that can play.
    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.entries.iter().map(|row| &row.profile)
    }

    /// The version that has earned one of its grades, unless that cannot play.
    pub fn profile_of(&self, grade: &Grade) -> Option<&Profile> {
        let is_it =
            |profile: &&Profile| profile.entry == grade.entry && profile.commit == grade.commit;
        match grade.lateness {
            None => self.profiles().find(is_it),
            Some(_) => self.late_entries().map(|row| &row.profile).find(is_it),
        }
    }

    /// What an entry of this sheet played, if it has and the file is whole.
    pub fn recall(&self, entry: &Entry) -> Result<Option<Vec<Played>>, FileError> {
        Ok(self.played(self.file_of(entry)?).unwrap_or_else(|error| {
            log::warn!("{error}; {} plays again", entry.profile.entry);
            None
        }))
    }

    /// Stores what an entry of this sheet has played.
    pub fn keep(&self, entry: &Entry, parts: &[Played]) -> Result<(), FileError> {
        let path = self.results_path(self.file_of(entry)?);
        let mut stamp = RESULTS.stamp(self.stamp.game);
        if parts.iter().any(|played| played.opponent_fault.is_some()) {
            stamp.version = 2;
        }
        let results = Results { stamp, parts: parts.into() };
        files::write(&path, serde_json::to_string(&results).in_file(&path)? + "\n")
    }

    /// Makes an entry of this sheet play again.
    pub fn forget(&self, entry: &Entry) -> Result<(), FileError> {
        let path = self.results_path(self.file_of(entry)?);
        if path.exists() { fs::remove_file(&path).in_file(&path) } else { Ok(()) }
    }

    fn find(game: GameRef, folder: &Path) -> Result<Option<Self>, FileError> {
        let path = Self::path_in(folder);
        let Some(sheet) = SHEET.read::<Self>(&path)? else { return Ok(None) };
        if sheet.stamp.game.name != game.name {
            let cause = format!("these grades are for {}, not {game}", sheet.stamp.game);
            return Err(FileError::new(&path, cause));
        }
        if sheet.test.games == 0 {
            return Err(FileError::new(&path, "it is damaged: its test has no games"));
        }
        Ok(Some(Self { folder: folder.into(), ..sheet }))
    }

    fn grade_of(&self, SheetEntry { profile, played }: &SheetEntry) -> Result<Grade, FileError> {
        let Some(played) = self.played(played)? else {
            let cause = format!("{} is not graded yet; run `joust grade` again", profile.entry);
            return Err(FileError::new(&self.folder, cause));
        };
        Ok(Grade::of(self.stamp.game, profile, &self.test, played))
    }

    fn late_entries(&self) -> impl Iterator<Item = &SheetEntry> {
        self.late.iter().filter_map(|late| match &late.admission {
            Admission::Admitted(entry) => Some(entry),
            Admission::Rejected(_) => None,
        })
    }

    fn file_of(&self, entry: &Entry) -> Result<&FileName, FileError> {
        let id = &entry.profile.entry;
        let index = self.entries.binary_search_by(|row| row.profile.entry.cmp(id)).ok();
        let mut rows =
            index.map(|index| &self.entries[index]).into_iter().chain(self.late_entries());
        let row = rows.find(|row| row.profile == entry.profile);
        Ok(&row.ok_or_else(|| format!("{id} has no row")).in_file(&self.folder)?.played)
    }

    fn results_path(&self, file: &FileName) -> PathBuf {
        self.folder.join(RESULTS_FOLDER).join(file)
    }

    fn played(&self, file: &FileName) -> Result<Option<Vec<Played>>, FileError> {
        let path = self.results_path(file);
        let Some(Results { parts, .. }) = RESULTS.read(&path)? else {
            return Ok(None);
        };
        let adds_up = |part: &Played| part.games == self.test.games && part.adds_up();
        if parts.len() != self.test.policy.terms().len() || !parts.iter().all(adds_up) {
            return Err(FileError::new(&path, "it is damaged: its games do not add up"));
        }
        Ok(Some(parts))
    }
}

impl GradeFolder {
    /// Makes the folder if need be, and keeps other commands out of it.
    pub fn lock(game: GameRef, folder: &Path) -> Result<Self, FileError> {
        let results = folder.join(RESULTS_FOLDER);
        files::make_folder(&results)?;
        let busy = "another joust is grading into it; wait for that one";
        let lock = exclusive::hold(&results.join(".lock"), folder, busy)?;
        Ok(Self { folder: folder.into(), earlier: Sheet::find(game, folder)?, _lock: lock })
    }

    /// Replaces the sheet. What was played stays, for whoever comes back to it.
    pub fn begin<'a>(
        &self,
        tester: &Tester,
        admissions: impl Iterator<Item = (Lateness, &'a Result<Entry, Rejection>)>,
        decided: BTreeMap<EntryId, Decimal>,
    ) -> Result<Sheet, FileError> {
        let (path, arena, test) = (Sheet::path_in(&self.folder), tester.arena, tester.test);
        let (mut entries, mut rejected, mut late) = (Vec::new(), Vec::new(), Vec::new());
        for (lateness, admission) in admissions {
            let admission = match admission {
                Ok(entry) => Admission::Admitted(SheetEntry {
                    profile: entry.profile.clone(),
                    played: results_name(tester, entry).try_into().in_file(&path)?,
                }),
                Err(rejection) => Admission::Rejected(rejection.clone()),
            };
            match admission {
                _ if lateness.days > 0 => late.push(LateEntry { lateness, admission }),
                Admission::Admitted(entry) => entries.push(entry),
                Admission::Rejected(rejection) => rejected.push(rejection),
            }
        }
        let mut stamp = SHEET.stamp(arena.game());
        // An earlier release would take one who is held for a zero, and pass over parts, decisions and late work.
        if test.policy.is_own() || !late.is_empty() {
            stamp.version = 3;
        } else if !decided.is_empty() || rejected.iter().any(|rejection| rejection.held) {
            stamp.version = 2;
        }
        let sheet = Sheet {
            stamp,
            decided,
            test: test.clone(),
            limits: arena.limits(),
            entries,
            rejected,
            late,
            folder: self.folder.clone(),
        };
        versioned::write(&path, &sheet)?;
        Ok(sheet)
    }
}

/// A hash of all that decides an entry's games. The terms decide none, and nor does any name or path.
fn results_name(Tester { arena, test, parts }: &Tester, entry: &Entry) -> String {
    let game = arena.game();
    let parts = parts.iter().map(|(part, opponent)| {
        let Profile { source, revision, .. } = &opponent.profile;
        let class = opponent.class.as_ref().map(|class| &class.name);
        let who = if source.is_path() { json!({ "class": class }) } else { json!(part.opponent) };
        json!([who, revision, part.seat, part.size, part.target])
    });
    let limits = arena.limits();
    let causes = json!([
        [game.full_name(), game.rules_version, parts.collect::<Vec<_>>()],
        [test.seed, test.games, limits.cpu_ms, limits.memory_mib],
        arena.isolation() == Isolation::Confined,
        [
            entry.profile.entry,
            entry.profile.revision,
            entry.class.as_ref().map(|class| &class.name)
        ],
    ]);
    format!("{}.json", Digest::of([causes.to_string()]).hex(32))
}
