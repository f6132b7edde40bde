//! Takes one entrant from the version of their work that counts to their row.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::context::{Context, Version};
use super::error::{Attempt, CollectError};
use super::files::Download;
use super::folder::Kind;
use super::polling::Poll;
use super::tree::Tree;
use super::{commits, contents, files, late_work};
use crate::arena::Arena;
use crate::build::NamedClasses;
use crate::entry::manifest::{Artifact, FileName, Row, STARTER, Status};
use crate::entry::{Candidate, Decision, Origin};
use crate::kit;
use crate::languages::{self, Purpose};
use crate::model::{Blame, GameRef, HostError, Revision, Unfit};
use crate::support::digest::Digest;
use crate::support::files::InFile;
use crate::support::text::Label;

/// What builds and tries all the entrants of one collection.
pub(super) struct RowBuilder<'a> {
    arena: &'a Arena,
    download: Download,
    /// The files that `joust new` writes beside the strategy, which are nobody's own work.
    handed_out: HashSet<Vec<u8>>,
    /// The first compiler that someone needed, and this machine lacks.
    lacking: OnceLock<String>,
    has_tried_any: AtomicBool,
}

impl<'a> RowBuilder<'a> {
    pub fn new(arena: &'a Arena, download: Download) -> Result<Self, HostError> {
        let (lacking, has_tried_any) = Default::default();
        let projects = kit::starters(arena.game())?.into_iter();
        let handed_out = projects.flat_map(|it| it.others).map(|(_, text)| text.into()).collect();
        Ok(Self { arena, download, handed_out, lacking, has_tried_any })
    }

    /// Fails if the machine lacks what the whole class needs.
    pub fn finish(self) -> Result<(), HostError> {
        let lacking = self.lacking.into_inner().filter(|_| !self.has_tried_any.into_inner());
        lacking.map_or(Ok(()), |why| Err(HostError::NoCompiler(why)))
    }

    /// The entrant's row, whose files are then in the folder.
    pub fn row(&self, context: Context, poll: Option<&Poll>) -> Result<Row, CollectError> {
        let entrant = context.entrant;
        let mut row = Row {
            entry: entrant.id.clone(),
            members: entrant.members.clone(),
            deadline: entrant.deadline,
            from: entrant.place(),
            decision: context.decision.cloned(),
            ..Row::default()
        };
        if entrant.is_matched_by_name {
            row.notes.push(Label::new("its submission was matched to the roster by name alone"));
        }
        if let Some(former) = context.past.former_id(&entrant.id) {
            row.notes.push(Label::new(&format!("it was collected as {former} before")));
        }
        let version = match (&entrant.doubt, context.closed(), poll) {
            (Some(_), Some(closed), _) => Ok(Version::Earlier(closed)),
            (Some(doubt), ..) => Ok(Version::Nothing(Status::Held, doubt.to_string())),
            (None, _, Some(poll)) => commits::version(context, poll, &mut row),
            (None, _, None) => files::version(context, self.download, &mut row),
        };
        let done = version.and_then(|version| {
            match version {
                Version::Files(tree) => self.make(context, tree, &mut row)?,
                Version::Earlier(earlier) => self.keep(context, earlier, &mut row),
                Version::Nothing(status, why) => conclude(&mut row, status, why),
            }
            Ok(())
        });
        self.settle(done, &mut row)?;
        if row.status == Status::Held {
            hold(context, &mut row);
        }
        let build = |files: Attempt<Tree>| {
            let mut late = Row { entry: entrant.id.clone(), ..Row::default() };
            let done = files.and_then(|tree| self.make(context, tree, &mut late));
            self.settle(done, &mut late).map(|()| late)
        };
        row.late_until = context.late_days().and_then(|days| days.ends().last().copied());
        row.late_work = late_work::find(context, poll, self.download.as_of, &row, &build)?;
        Ok(row)
    }

    /// Notes in the row why work on it has failed, unless that stops the whole collection.
    fn settle(&self, done: Attempt<()>, row: &mut Row) -> Result<(), CollectError> {
        match done {
            Ok(()) => {}
            Err(Blame::Entry(error)) => conclude(row, blame(error.is_doubt()), error),
            Err(Blame::Host(CollectError::Host(HostError::NoCompiler(why)))) => {
                conclude(row, Status::Held, Unfit::unbuildable(&why));
                self.lacking.get_or_init(|| why);
            }
            Err(Blame::Host(error)) => return Err(error),
        }
        Ok(())
    }

    /// Makes an earlier row the current one.
    fn keep(&self, context: Context, earlier: &Row, row: &mut Row) {
        let bytes =
            earlier.artifact.as_ref().map(|artifact| context.folder.read(earlier, artifact));
        let lost = match bytes {
            Some(None) => Some("Joust's copy of it is damaged"),
            _ if !context.is_built_as(earlier.decision.as_ref()) => {
                Some("its decision has changed")
            }
            _ => None,
        };
        if let Some(cause) = lost {
            let place =
                earlier.from.as_ref().map_or_else(String::new, |from| format!(" as {from}"));
            let why = format!(
                "the work that counts must be built again, since {cause}, and its files are not there now. \
                 Staff can put them back{place}, exactly as they were, or give a `score` in a [[decision]]"
            );
            return conclude(row, Status::Held, why);
        }
        let is_last = context.earlier().is_some_and(|last| last.artifact == earlier.artifact);
        *row = Row {
            status: match earlier.status {
                Status::Built | Status::Unchanged if is_last => Status::Unchanged,
                Status::Unchanged => Status::Built,
                status => status,
            },
            members: std::mem::take(&mut row.members),
            notes: std::mem::take(&mut row.notes),
            decision: row.decision.take(),
            deadline: row.deadline,
            timing: row.deadline.and_then(|deadline| earlier.timing_for(deadline)),
            late: row.late,
            closed: earlier.closed && earlier.deadline == row.deadline,
            unreachable: row.unreachable,
            ..earlier.clone()
        };
        if let Some(bytes) = bytes.flatten() {
            self.has_tried_any.store(true, Ordering::Relaxed);
            check_classes(self.arena.game(), &bytes, row);
        }
    }

    fn make(&self, context: Context, mut tree: Tree, row: &mut Row) -> Attempt<()> {
        row.contents = Some(Label::new(&tree.digest()));
        if let Some(path) = &tree.passed_over {
            row.notes.push(Label::new(&format!(
                "{path} is a link or a submodule, and none of those is followed"
            )));
        }
        let is_same = |closed: &&Row| row.closed || closed.contents == row.contents;
        if let Some(closed) = context.closed().filter(is_same) {
            row.closed = true;
            let is_whole = |artifact| context.folder.read(closed, artifact).is_some();
            if closed.status != Status::Held && closed.artifact.as_ref().is_none_or(is_whole) {
                self.keep(context, closed, row);
                return Ok(());
            }
        }

        let Decision { project, class, graded_class, .. } =
            context.decision.cloned().unwrap_or_default();
        let [competition, assignment] =
            [class, graded_class].map(|name| name.map(|it| it.to_string()));
        let classes = NamedClasses { competition, assignment };
        let ready = contents::ready_file(&mut tree, project.as_deref())?;
        if tree.files().next().is_none() {
            conclude(row, Status::Missing, "its submission holds no files");
            return Ok(());
        }
        let (file, revision, sources) = match ready {
            Some(file) if languages::is_ready(&file) && file.is_file() => (file, None, None),
            source => {
                let source = source.as_deref().unwrap_or(tree.root());
                let build = self.arena.builder().build_classes(self.arena.game(), source, &classes);
                let build = build.map_err(CollectError::Host)?;
                row.log = Some(context.folder.add(row, Kind::Log, "log", build.log.as_bytes())?);
                row.code = build.identity.as_ref().map(|it| Label::new(&it.code.hex(32)));
                row.toolchain = build.identity.as_ref().map(|it| Label::new(&it.toolchain));
                let files: Vec<_> = tree.files().collect();
                let is_starter = build.artifact.is_ok()
                    && languages::is_starter(self.arena.game(), tree.root(), &files);
                row.same_as_bundled = is_starter.then(|| Label::new(STARTER));
                self.has_tried_any.fetch_or(build.identity.is_some(), Ordering::Relaxed);
                match build.artifact {
                    Ok(file) => {
                        let revision = build.identity.map(|identity| identity.revision);
                        let own = build.sources.iter().filter(|(path, bytes)| {
                            languages::is_code(path) && !self.handed_out.contains(*bytes)
                        });
                        (file, revision, context.folder.add_sources(row, own)?)
                    }
                    Err(unfit) => {
                        reject(context, &unfit, row);
                        return Ok(());
                    }
                }
            }
        };
        if classes != NamedClasses::default() && !languages::kind_of_any(&file).has_classes {
            conclude(
                row,
                Status::Held,
                "its decision names a class, and it is not in Java. Staff can correct the decision",
            );
            return Ok(());
        }
        Ok(self.place(context, &file, revision.as_ref(), sources, row)?)
    }

    /// Puts a file that loads into the entry's folder. One that was built comes with its revision
    /// and its sources.
    fn place(
        &self,
        context: Context,
        file: &Path,
        built: Option<&Revision>,
        sources: Option<FileName>,
        row: &mut Row,
    ) -> Result<(), CollectError> {
        let bytes = fs::read(file).in_file(file)?;
        if built.is_none() {
            row.code = Some(Label::new(&Digest::of([&bytes]).hex(32)));
            self.has_tried_any.store(true, Ordering::Relaxed);
        }
        let mut revision = built.cloned();
        if let Some(earlier) = context.earlier()
            && let Some(artifact) = &earlier.artifact
        {
            // A newer Joust gives a Java project another revision, even if it builds the same jar.
            let is_same_build = (&earlier.code, &earlier.toolchain) == (&row.code, &row.toolchain)
                && artifact.is(&bytes);
            if is_same_build || built == Some(&artifact.revision) {
                row.rebuilt.clone_from(&earlier.rebuilt);
                revision = Some(artifact.revision.clone());
                if let Some(bytes) = context.folder.read(earlier, artifact) {
                    row.same_as_bundled.clone_from(&earlier.same_as_bundled);
                    row.likeness.clone_from(&earlier.likeness);
                    row.status = Status::Unchanged;
                    row.artifact = Some(Artifact { sources, ..artifact.clone() });
                    check_classes(self.arena.game(), &bytes, row);
                    return Ok(());
                }
            } else {
                row.rebuilt = why_rebuilt(earlier, row);
            }
        }

        let candidate = Candidate { id: row.entry.clone(), origin: Origin::Named(file.into()) };
        let admit = |purpose| self.arena.admit_for(purpose, &candidate, Duration::MAX);
        let admission = match admit(Purpose::Competition) {
            // A repository may have a sound assignment beside a broken entry for the competition.
            Err(Blame::Entry(unfit)) if languages::kind_of_any(file).has_classes => {
                admit(Purpose::Assignment).map_err(|blame| blame.map_entry(|_| unfit))
            }
            admission => admission,
        };
        let entry = match admission {
            Ok(entry) => entry,
            Err(blame) => {
                reject(context, &blame.of_entry()?, row);
                return Ok(());
            }
        };
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        row.status = Status::Built;
        row.artifact = Some(Artifact {
            file: context.folder.add(row, Kind::Artifact, &extension, &bytes)?,
            sha256: Label::new(&Digest::of([&bytes]).hex(64)),
            revision: revision.unwrap_or(entry.profile.revision),
            sources,
        });
        check_classes(self.arena.game(), &bytes, row);
        Ok(())
    }
}

/// What has changed, if the student's code has not.
fn why_rebuilt(earlier: &Row, row: &Row) -> Option<Label> {
    if earlier.code != row.code {
        None
    } else if earlier.toolchain != row.toolchain {
        Some(Label::new(&format!("the compiler is now {}", row.toolchain.as_ref()?)))
    } else if earlier.decision != row.decision {
        Some(Label::new("its decision has changed"))
    } else {
        (earlier.contents == row.contents)
            .then(|| Label::new("Joust or its list of crates has changed"))
    }
}

/// The row's artifact may have no class, or no clear one, for one of its two purposes.
fn check_classes(game: GameRef, bytes: &[u8], row: &mut Row) {
    let Some(artifact) = &row.artifact else { return };
    for (purpose, unfit) in languages::missing_classes(game, artifact.file.as_ref(), bytes) {
        let lack = match purpose {
            Purpose::Competition => "it can be graded, but cannot compete",
            Purpose::Assignment => "it can compete, but cannot be graded",
        };
        if unfit.is_doubt() {
            conclude(row, Status::Held, unfit);
        } else {
            row.notes.push(Label::new(&format!("{lack}: {unfit}")));
        }
    }
}

/// Code that played until the compiler was changed has not been broken by its author.
fn reject(context: Context, unfit: &Unfit, row: &mut Row) {
    let played =
        context.earlier().filter(|earlier| earlier.artifact.is_some() && earlier.code == row.code);
    match played
        .and_then(|earlier| earlier.toolchain.as_ref())
        .filter(|&old| Some(old) != row.toolchain.as_ref())
    {
        Some(old) => conclude(
            row,
            Status::Held,
            format!(
                "it was built with {old}, and fails with the new compiler. Staff can bring the old one back, or give a `score` in a [[decision]]. With the new one, {unfit}"
            ),
        ),
        None => conclude(row, blame(unfit.is_doubt()), unfit),
    }
}

/// One who is held plays on with their last entry, and a decided score leaves nothing in doubt.
fn hold(context: Context, row: &mut Row) {
    if let Some(closed) = context.closed() {
        (row.closed, row.seen_until) = (true, closed.seen_until);
        row.commit.clone_from(&closed.commit);
    }
    let is_whole = |last: &&Row| {
        last.artifact.as_ref().is_some_and(|it| context.folder.read(last, it).is_some())
    };
    if let (None, Some(last)) = (&row.artifact, context.earlier().filter(is_whole)) {
        let Row {
            artifact, commit, code, toolchain, rebuilt, same_as_bundled, likeness, log, ..
        } = last.clone();
        let log = row.log.take().or(log);
        *row = Row {
            commit,
            same_as_bundled,
            likeness,
            code,
            toolchain,
            rebuilt,
            log,
            artifact,
            ..std::mem::take(row)
        };
    }
    if context.decision.is_some_and(|decision| decision.score.is_some()) {
        if row.artifact.is_some() {
            (row.status, row.reason) = (Status::Unchanged, None);
        } else {
            conclude(
                row,
                Status::Failed,
                "no entry of its own could be collected, and the staff have decided its score",
            );
        }
    }
}

fn blame(is_doubt: bool) -> Status {
    if is_doubt { Status::Held } else { Status::Failed }
}

fn conclude(row: &mut Row, status: Status, why: impl Display) {
    (row.status, row.reason) = (status, Some(Label::new(&why.to_string())));
}
