//! Running entries: each in a confined process of its own or, by choice, in this one.
//!
//! | Side | Modules |
//! | --- | --- |
//! | host | `launcher` starts a `process`, `remote` plays through it, `watchdog` times it, `verdict` explains its death |
//! | worker | `serve` answers requests, with the entry that `loading` loaded |
//! | both | `wire` is what they say, `journal` is what outlives a worker, `system` is what differs between systems |

mod instance;
mod journal;
mod launcher;
mod loading;
mod local;
mod process;
mod remote;
mod serve;
mod system;
mod transcript;
mod verdict;
mod watchdog;
mod wire;

use std::io;
use std::sync::Arc;

pub use self::instance::Instance;
pub use self::launcher::{Capture, Launcher};
pub use self::loading::load_trusted;
pub use self::local::Local;
pub use self::remote::Remote;
pub use self::serve::{WORKER_ARGUMENT, serve};
pub use self::system::{CorePin, SYSTEM_LIBRARIES, Snapshot};
use crate::text::Label;

/// The code that a worker plays.
#[derive(Clone, Debug)]
pub enum Program {
    /// The built-in with this id.
    Builtin(&'static str),
    /// A plugin library.
    Library {
        /// Its bytes as they were when it was admitted.
        snapshot: Arc<Snapshot>,
        /// The system libraries to load before it.
        needs: Vec<String>,
        /// Whether these bytes have passed the layout check, which then need not run in every game.
        layout_checked: bool,
    },
}

/// What an entry answered when it was asked for its name.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Name {
    /// The name, which may be empty.
    pub text: Label,
    /// Whether that is the message of a panic.
    pub panicked: bool,
}

/// What an entry said when it was loaded to see whether it can play.
#[derive(Clone, Debug, Default)]
pub struct Introduction {
    /// Its name, unless it failed before it gave one.
    pub name: Option<Name>,
    /// Whether it printed.
    pub printed: bool,
}

/// A failure of the host. It stops the command, and never costs an entry a game.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// The sandbox is not available.
    #[error(
        "entries cannot be confined here: {0}. With --unconfined they play anyway, each in its own \
         process but with all your rights, so use that only for entries that you trust"
    )]
    Unconfinable(String),
    /// A worker could not be started or spoken to.
    #[error("cannot run a worker process: {0}")]
    Worker(io::Error),
    /// Something other than the entry ended a worker.
    #[error(
        "a worker was ended from outside by {0}; is the machine out of memory, or the job out of time?"
    )]
    Killed(nix::sys::signal::Signal),
}

impl From<io::Error> for HostError {
    fn from(error: io::Error) -> Self {
        Self::Worker(error)
    }
}

impl From<nix::Error> for HostError {
    fn from(error: nix::Error) -> Self {
        Self::Worker(error.into())
    }
}
