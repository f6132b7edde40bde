//! Entries in Python, which are built into a `.pyz` file and play in the user's own interpreter.
//!
//! | Folder | Python that runs in | Job |
//! | --- | --- | --- |
//! | `api` | The entry, and its tests | The package `joust`, to which each game adds a module |
//! | `game` | The interpreter as the user runs it | Plays a course's own game |
//! | `harness` | The worker, and the build's jail | Finds what plays, seals the process, and calls the entry |
//! | `tools` | The interpreter as the user runs it | Says what is installed |

mod archive;
pub(super) mod game;
mod harness;
mod interpreter;
mod language;
mod layout;
mod packages;
mod program;
mod runtime;
mod template;

pub use self::interpreter::Interpreter;
pub(super) use self::language::Python;
pub use self::packages::read_package_list;
pub(super) use self::runtime::CPython;
