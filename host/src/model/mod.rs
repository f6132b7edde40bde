//! The things that every part of the host speaks of, and the traits that a game implements.
//!
//! Nothing here names a game. Three words say what went wrong:
//!
//! | Word | Whose doing | What follows |
//! | --- | --- | --- |
//! | [`Unfit`] | a file's | It is rejected, and plays no game. |
//! | [`Fault`] | an entry's | It loses that game, which records a [`Forfeit`]. |
//! | [`HostError`] | the machine's, Joust's or a game's | The command stops, and nobody loses a game. |
//!
//! What can fail in an entry's way or in the host's gives a [`Blame`].

mod action;
mod blame;
mod board;
mod boundary;
mod call;
mod commit;
mod description;
mod dialect;
mod drawing;
mod error;
mod fault;
mod game;
mod ids;
mod instance;
mod java;
mod limits;
mod playback;
mod plugin;
mod python;
mod record;
mod rules;
mod seat;
mod seed;
mod study;
mod tally;
mod unfit;

pub use self::action::{Code, Notice};
pub use self::blame::Blame;
pub use self::board::Board;
pub use self::boundary::{Boundary, EntryState, EntryTable, TableRef, c_table, rust_table};
pub use self::call::{Call, CallName, CallNames};
pub use self::commit::Commit;
pub use self::description::{Artwork, Builtin, Description, Starter, Trial, builtins_of};
pub use self::dialect::{Dialect, SourceLanguage};
pub use self::drawing::{Drawing, Ink, Stroke, Tile, Tiles};
pub use self::error::HostError;
pub use self::fault::{Fault, FaultKind, Forfeit, Trace};
pub use self::game::{Game, GameRef, RawStart, Start};
pub use self::ids::{EntryId, GameId, Revision};
pub use self::instance::{Instance, Name, View, flush_printing, read_text};
pub use self::java::{
    JavaKit, bytes_of, call_driver, forget_java_games, java_lifecycle, seed_java, thrown_fault,
};
pub use self::limits::Limits;
pub use self::playback::{Playback, Ply};
pub use self::plugin::Plugin;
pub use self::python::PythonKit;
pub use self::record::{Outcome, Participant, Printout, RawRecord, Record};
pub use self::rules::{Json, Match};
pub use self::seat::Seat;
pub use self::seed::Seed;
pub use self::study::{Effort, Precedent, Window};
pub use self::tally::Tally;
pub use self::unfit::{Unfit, for_student};
