//! Running entries: each in a confined process of its own or, by choice, in this one.
//!
//! | Side | Modules |
//! | --- | --- |
//! | host | `launcher` starts a `process`, `remote` plays through it, `watchdog` times it, `journal` and `transcript` keep its printing, `diagnosis` explains its death |
//! | worker | `serve` answers requests |
//! | either | `loading` loads an entry, `session` calls it, and `local` does so inside the host |
//! | both | `wire` is what they say, and `self_test` shows that an honest entry could play |

mod diagnosis;
mod journal;
mod launcher;
mod loading;
mod local;
mod process;
mod remote;
mod self_test;
mod serve;
mod session;
mod transcript;
mod watchdog;
mod wire;

use std::sync::Arc;

pub use self::launcher::{Capture, Launcher};
pub use self::loading::load_trusted;
pub use self::local::Local;
pub use self::remote::Remote;
pub use self::self_test::Finding;
pub use self::serve::{WORKER_ARGUMENT, serve};
use crate::model::Name;
use crate::os::Snapshot;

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

/// What an entry said when it was loaded to see whether it can play.
#[derive(Clone, Debug, Default)]
pub struct Introduction {
    /// Its name, unless it failed before it gave one.
    pub name: Option<Name>,
    /// Whether it printed.
    pub printed: bool,
}
