//! What goes wrong without being any entry's doing.

use std::io;

use super::EntryId;
use crate::support::files::FileError;
use crate::support::text::Label;

/// A failure of the host. It stops the command, and never costs an entry a game.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// The sandbox is not available.
    #[error(
        "entries cannot be confined here: {0}. With --unconfined, or with JOUST_UNCONFINED=1 in the \
         environment, they play anyway, each in its own process but with all your rights, so use \
         that only for entries that you trust. For an entry of your own, type `joust trust ENTRY` once"
    )]
    Unconfinable(String),
    /// Compilers cannot be confined.
    #[error(
        "compilers cannot be confined here: {0}. With --unconfined-builds, or with \
         JOUST_UNCONFINED_BUILDS=1 in the environment, projects are built anyway, but one can then \
         read any file of yours into its entry, so use that only for projects that you trust. \
         For a project of your own, type `joust trust ENTRY` once"
    )]
    UnconfinableBuild(String),
    /// There is no sandbox, and the user has not agreed to play this entry without one.
    #[error(
        "{entry} cannot be confined here: {why}. If it is your own work, type `joust trust {entry}` \
         once, and it plays from then on, with all your rights"
    )]
    Untrusted {
        /// Its path, as a word for the shell.
        entry: String,
        /// Why there is no sandbox.
        why: String,
    },
    /// This variable asks for a debugger, and cannot be obeyed.
    #[error("{0} must be a port, such as 5005, and works only with --in-process; or else unset it")]
    Debugger(&'static str),
    /// An entry cannot use a value that the user gave it.
    #[error("{entry}: {key} cannot be {value:?}: {reason}")]
    Parameter {
        /// The entry.
        entry: EntryId,
        /// The parameter.
        key: String,
        /// What it was given.
        value: String,
        /// What the entry says is wrong with that.
        reason: Label,
    },
    /// A project could not be built, through no fault of its own.
    #[error("cannot build: {0}")]
    Build(String),
    /// A project's language has no compiler here. In a class, that holds only its authors.
    #[error("cannot build: {0}")]
    NoCompiler(String),
    /// A file that `joust collect` wrote has changed.
    #[error("{folder}: its file is not as it was collected ({cause}); collect again to mend it")]
    Collection {
        /// The entry's folder.
        folder: Label,
        /// What is wrong with the file.
        cause: String,
    },
    /// One of Joust's own files cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// Joust, or one of its games, has contradicted itself.
    #[error("{0}; this is a bug in Joust")]
    Bug(String),
    /// A course's own game has a bug.
    #[error("the game {game} has a bug: {bug}. No entry is to blame")]
    Game {
        /// Its name.
        game: &'static str,
        /// What it did, and in which match.
        bug: String,
    },
    /// A course's own game is needed, and only a stored file has named it.
    #[error(
        "{0} is a course's own game, and Joust runs no code that you have not named; name its \
         folder or file with --rules"
    )]
    NoRules(String),
    /// An honest entry could not play here.
    #[error("{0}. No entry is to blame; `joust doctor` says what works on this machine")]
    Machine(String),
    /// An entry was refused memory that it has a right to.
    #[error("{0}")]
    ScantMemory(String),
    /// A worker could not be started or spoken to.
    #[error("cannot run a worker process: {0}")]
    Worker(io::Error),
    /// Something other than the entry ended a worker.
    #[error(
        "a worker was ended from outside by {0}; is the machine out of memory, or the job out of time?"
    )]
    Killed(String),
}
