//! What Joust must know of a kind of artifact to play it.
//!
//! | Trait | Lives in | Says |
//! | --- | --- | --- |
//! | [`Runtime`] | both | What its files are, and how its worker is confined |
//! | [`Artifact`] | the host | What in one file plays |
//! | [`Program`] | the host | How its worker starts, is shared, is measured, and why it died |
//! | [`Guest`](crate::worker::Guest) | the worker | How the entry is loaded and seeded for a game |

use std::io;
use std::path::Path;

use tempfile::TempPath;

use crate::build::BuildSettings;
use crate::model::{Blame, Dialect, GameRef, TableRef, Unfit};
use crate::support::text::Label;
use crate::worker::{Program, Worker};

/// What plays one kind of artifact.
pub trait Runtime: Sync {
    /// What its programs call it in their [`Source`](crate::worker::Source).
    fn name(&self) -> &'static str;

    /// The files that it plays.
    fn kind(&self) -> &'static ArtifactKind;

    /// Whether the file at `path` is a tool that a project uses, and nobody's entry.
    fn is_tool(&self, _path: &Path) -> bool {
        false
    }

    /// Checks a file without running any of it. It is `None` if the file must go through a build first.
    fn open(&self, game: GameRef, bytes: &[u8]) -> Result<Option<Box<dyn Artifact>>, Unfit>;

    /// In a worker: gives up the process's rights, and then has it [play](Worker::play).
    fn serve(&self, worker: Worker) -> io::Result<()>;
}

/// A kind of file that a runtime plays, such as a library.
#[derive(Debug)]
pub struct ArtifactKind {
    /// How its names end, with this machine's own ending first.
    pub extensions: &'static [&'static str],
    /// What build tools put before the entry's name.
    pub prefix: &'static str,
    /// What `joust check` says of one.
    pub description: &'static str,
    /// Whether one that a student made plays as it is. Otherwise it goes through a build.
    pub is_ready: bool,
    /// Whether it can hold several players, of which the user may name one as the `class`.
    pub has_classes: bool,
}

/// A file that looks like an entry.
pub trait Artifact {
    /// Fails if nothing in it plays for this purpose.
    fn check_purpose(&self, _purpose: Purpose) -> Result<(), Unfit> {
        Ok(())
    }

    /// Readies it to play.
    fn prepare(self: Box<Self>, usage: &Usage) -> Result<Prepared, Blame<Unfit>>;
}

/// What an entry is wanted for. A repository may have a class for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Games against other entries.
    Competition,
    /// The course's test.
    Assignment,
}

/// How an artifact is going to be used.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts, and not states")]
pub struct Usage<'a> {
    /// The game that it plays.
    pub game: GameRef,
    /// Its file.
    pub path: &'a Path,
    /// What it is wanted for.
    pub purpose: Purpose,
    /// Where a runtime may keep what it compiles of its own.
    pub builds: &'a BuildSettings,
    /// Whether the user trusts it, and wants it inside the host if it can play there.
    pub in_process: bool,
    /// Whether it plays in the sandbox.
    pub is_confined: bool,
    /// Whether games may share a worker.
    pub has_bouts: bool,
    /// Whether the user gave it parameters.
    pub has_parameters: bool,
    /// Whether `joust collect` has seen it play, so that it is not to blame if it cannot now.
    pub is_collected: bool,
}

/// An entry that is ready to be asked for its name.
#[derive(Debug)]
pub struct Prepared {
    /// Where it runs.
    pub placement: Placement,
    /// The class that plays, where its artifact has classes.
    pub class: Option<Class>,
    /// Why its games may not repeat, and what to do, if its file shows that.
    pub unrepeatable: Option<&'static str>,
    /// Whether its games share a worker, if that is for its author to know.
    pub sharing: Option<Remark>,
}

/// A line for `joust check`, which is neither a failure nor a warning.
#[derive(Clone, Debug)]
pub struct Remark {
    /// What it is about.
    pub title: &'static str,
    /// What was found.
    pub detail: Label,
}

/// Where an entry's code runs.
#[derive(Debug)]
pub enum Placement {
    /// In workers.
    Worker(Box<dyn Program>),
    /// Inside the host.
    Host {
        /// Its functions.
        table: TableRef,
        /// The file that was loaded, if it is a copy. Debuggers and backtraces read it later.
        copy: Option<TempPath>,
    },
}

/// The class that plays for an entry.
#[derive(Clone, Debug)]
pub struct Class {
    /// Its name, with its package.
    pub name: Label,
    /// What it is, such as "the class Greedy".
    pub description: Label,
    /// Whether it has a call that gives the entry's name, which a function has not.
    pub gives_name: bool,
    /// Whether a competition would play another, so that a command line must name this one.
    pub needs_naming: bool,
    /// Whether it plays for both purposes.
    pub serves_both: bool,
    /// The words of its language.
    pub dialect: Dialect,
}
