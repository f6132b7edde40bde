//! Takes one entrant from what they handed in to their row.

use std::fs;
use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;

use super::Request;
use super::class::Entrant;
use super::contents;
use super::error::{CollectError, Trouble};
use super::fetching::Look;
use super::folder::{Folder, Kind};
use super::git::Git;
use super::likeness::{self, Bundled, STARTER};
use super::past::Past;
use super::repository::Repository;
use super::tree::Tree;
use super::version::Version;
use crate::arena::Arena;
use crate::entry::build::{Purpose, is_jar};
use crate::entry::manifest::{Artifact, Row, Status, Timing};
use crate::entry::{Candidate, Origin};
use crate::games::Game;
use crate::model::Revision;
use crate::support::digest::Digest;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

/// How the note starts on an entry that only `grade` can use.
const CANNOT_COMPETE: &str = "it can be graded, but cannot compete";

/// What all the entrants of one collection share.
pub(super) struct Job<'a> {
    pub request: &'a Request,
    pub folder: &'a Folder,
    pub past: &'a Past,
    pub began: Timestamp,
    pub arena: &'a Arena,
    pub bundled: Bundled,
}

impl Job<'_> {
    /// The entrant's row in the last collection that they were in.
    pub fn earlier(&self, entrant: &Entrant) -> Option<&Row> {
        self.past.rows_of(&entrant.id).next_back()
    }

    /// Gives an entrant whose id has changed the files and commits that the former id had.
    pub fn inherit(&self, entrant: &Entrant) -> Result<(), CollectError> {
        let Some(former) = self.past.former_id(&entrant.id) else { return Ok(()) };
        for row in self.past.rows_of(former) {
            self.folder.copy_files(row, &entrant.id)?;
        }
        let repository = self.folder.repository(former);
        if !repository.exists() {
            return Ok(());
        }
        match self.repository(entrant)?.inherit(&repository) {
            Ok(()) => Ok(()),
            Err(Trouble::Row(flaw)) => Err(FileError::new(&repository, flaw).into()),
            Err(Trouble::Fatal(error)) => Err(error),
        }
    }

    pub fn repository(&self, entrant: &Entrant) -> Result<Repository<'_>, FileError> {
        let (folder, scratch) = (self.folder.repository(&entrant.id), &self.folder.scratch);
        Repository::open(Git { folder, scratch, time_limit: self.request.fetch_limit })
    }

    /// The entrant's row, whose files are then in the folder.
    pub fn row<G: Game>(
        &self,
        entrant: &Entrant,
        look: Option<&Look>,
    ) -> Result<Row, CollectError> {
        let mut row = Row {
            entry: entrant.id.clone(),
            members: entrant.members.clone(),
            deadline: entrant.deadline,
            from: entrant.place(),
            ..Row::default()
        };
        if entrant.is_matched_by_name {
            row.notes.push(Label::new("its submission was matched to the roster by name alone"));
        }
        if let Some(former) = self.past.former_id(&entrant.id) {
            row.notes.push(Label::new(&format!("it was collected as {former} before")));
        }
        if let Some(doubt) = &entrant.doubt {
            reject(&mut row, Status::Held, doubt);
            return Ok(row);
        }
        let done = self.version(entrant, look, &mut row).and_then(|version| match version {
            Version::Files(tree) => self.make::<G>(tree, self.earlier(entrant), &mut row),
            Version::Earlier(earlier) => Ok(self.keep(earlier, self.earlier(entrant), &mut row)?),
            Version::Nothing(status, why) => {
                reject(&mut row, status, &why);
                Ok(())
            }
        });
        match done {
            Ok(()) => {}
            Err(Trouble::Row(flaw)) if flaw.is_doubt() => reject(&mut row, Status::Held, &flaw),
            Err(Trouble::Row(flaw)) => reject(&mut row, Status::Failed, &flaw),
            Err(Trouble::Fatal(error)) => return Err(error),
        }
        Ok(row)
    }

    /// Makes an earlier row the current one. `last` is the newest of the earlier ones.
    fn keep(&self, earlier: &Row, last: Option<&Row>, row: &mut Row) -> Result<(), FileError> {
        if earlier.artifact.as_ref().is_some_and(|artifact| !self.folder.holds(earlier, artifact)) {
            let cause = format!(
                "the entry of {} is damaged, and its source is gone; restore the folder",
                row.entry
            );
            return Err(FileError::new(&self.request.out, cause));
        }
        keep_note_on_artifact(earlier, row);
        let status = match &earlier.artifact {
            None => earlier.status,
            Some(_) if last.is_some_and(|last| last.artifact == earlier.artifact) => {
                Status::Unchanged
            }
            Some(_) => Status::Built,
        };
        *row = Row {
            status,
            members: std::mem::take(&mut row.members),
            notes: std::mem::take(&mut row.notes),
            deadline: row.deadline,
            timing: row.deadline.map(|_| earlier.timing.unwrap_or(Timing::InTime)),
            late: row.late,
            unreachable: row.unreachable,
            ..earlier.clone()
        };
        Ok(())
    }

    fn make<G: Game>(
        &self,
        mut tree: Tree,
        earlier: Option<&Row>,
        row: &mut Row,
    ) -> Result<(), Trouble> {
        row.contents = Some(Label::new(&tree.digest()));
        let ready = contents::ready_file(&mut tree, None)?;
        if let Some(path) = &tree.passed_over {
            row.notes.push(Label::new(&format!(
                "{path} is a link or a submodule, and none of those is followed"
            )));
        }
        if let Some(file) = ready.as_ref().filter(|file| !is_jar(file)) {
            return Ok(self.place::<G>(file, None, earlier, row)?);
        }
        if tree.files().next().is_none() {
            reject(row, Status::Missing, &"its submission holds no files");
            return Ok(());
        }

        let source = ready.as_deref().unwrap_or(tree.root());
        let build = self.arena.builder().build(G::NAME, source).map_err(CollectError::Host)?;
        row.log = Some(self.folder.add(row, Kind::Log, "log", build.log.as_bytes())?);
        row.code = build.identity.as_ref().map(|identity| Label::new(&identity.code.hex(32)));
        row.toolchain = build.identity.as_ref().map(|identity| Label::new(&identity.toolchain));
        row.same_as_bundled = likeness::is_starter::<G>(&tree).then(|| Label::new(STARTER));
        match build.artifact {
            Ok(file) => self.place::<G>(
                &file,
                build.identity.map(|identity| identity.revision),
                earlier,
                row,
            )?,
            Err(unfit) if unfit.is_doubt() => reject(row, Status::Held, &unfit),
            Err(unfit) => reject(row, Status::Failed, &unfit),
        }
        Ok(())
    }

    /// Puts a file that loads into the entry's folder. One that was built comes with its revision.
    fn place<G: Game>(
        &self,
        file: &Path,
        built: Option<Revision>,
        earlier: Option<&Row>,
        row: &mut Row,
    ) -> Result<(), CollectError> {
        let bytes = fs::read(file).in_file(file)?;
        if built.is_none() {
            row.code = Some(Label::new(&Digest::of([&bytes]).hex(32)));
        }
        if let Some(earlier) = earlier
            && let Some(artifact) = &earlier.artifact
            && built
                .as_ref()
                .map_or_else(|| artifact.is(&bytes), |built| *built == artifact.revision)
            && self.folder.holds(earlier, artifact)
        {
            keep_note_on_artifact(earlier, row);
            row.same_as_bundled.clone_from(&earlier.same_as_bundled);
            (row.status, row.artifact) = (Status::Unchanged, Some(artifact.clone()));
            return Ok(());
        }

        let candidate = Candidate { id: row.entry.clone(), origin: Origin::Named(file.into()) };
        let admit = |purpose| self.arena.admit_for::<G>(purpose, &candidate, Duration::MAX);
        let mut admission = admit(Purpose::Competition)?;
        // A repository may have a sound assignment beside a broken entry for the competition.
        if let Err(unfit) = &admission
            && is_jar(file)
            && let Ok(entry) = admit(Purpose::Assignment)?
        {
            row.notes.push(Label::new(&format!("{CANNOT_COMPETE}: {unfit}")));
            admission = Ok(entry);
        }
        let entry = match admission {
            Ok(entry) => entry,
            Err(unfit) => {
                reject(row, Status::Failed, &unfit);
                return Ok(());
            }
        };
        if row.same_as_bundled.is_none() {
            row.same_as_bundled = self.bundled.twin_of(self.arena, &entry)?;
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        row.status = Status::Built;
        row.artifact = Some(Artifact {
            file: self.folder.add(row, Kind::Artifact, &extension, &bytes)?,
            sha256: Label::new(&Digest::of([&bytes]).hex(64)),
            revision: built.unwrap_or(entry.profile.revision),
        });
        Ok(())
    }
}

/// An unchanged entry is not loaded again, so what that showed is carried over.
fn keep_note_on_artifact(earlier: &Row, row: &mut Row) {
    row.notes.extend(earlier.notes.iter().find(|note| note.starts_with(CANNOT_COMPETE)).cloned());
}

fn reject(row: &mut Row, status: Status, why: &impl ToString) {
    (row.status, row.reason) = (status, Some(Label::new(&why.to_string())));
}
