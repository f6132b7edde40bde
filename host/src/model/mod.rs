//! The things that every part of the host speaks of, and the traits that a game implements.
//!
//! Nothing here names a game. Three words say what went wrong:
//!
//! | Word | Whose doing | What follows |
//! | --- | --- | --- |
//! | [`Unfit`] | a file's | It is rejected, and plays no game. |
//! | [`Fault`] | an entry's | It loses that game, which records a [`Forfeit`]. |
//! | [`HostError`] | the machine's, or Joust's | The command stops, and nobody loses a game. |
//!
//! What can fail in an entry's way or in the host's gives a [`Blame`].

mod blame;
mod boundary;
mod call;
mod commit;
mod description;
mod drawing;
mod error;
mod fault;
mod game;
mod ids;
mod instance;
mod java;
mod limits;
mod playback;
mod record;
mod rules;
mod seat;
mod seed;
mod start;
mod study;
mod tally;
mod unfit;

pub use self::blame::Blame;
pub use self::boundary::{Boundary, EntryTable, TableRef, c_table};
pub use self::call::{Call, CallName, CallNames};
pub use self::commit::Commit;
pub use self::description::{Artwork, Builtin, Description, Starter, Trial, builtins_of};
pub use self::drawing::{Drawing, Ink, Stroke, Tiles};
pub use self::error::HostError;
pub use self::fault::{Fault, FaultKind, Forfeit};
pub use self::game::{Game, GameRef};
pub use self::ids::{EntryId, GameId, Revision};
pub use self::instance::{EntryState, Instance, Name, View, flush_printing, read_text};
pub(crate) use self::java::java_files;
pub use self::java::{JavaFiles, JavaKit, bytes_of, call_driver, java_lifecycle, seed_java};
pub use self::limits::Limits;
pub use self::playback::{Playback, Ply};
pub use self::record::{Outcome, Participant, Printout, RawRecord, Record};
pub use self::rules::{Code, Json, Match, Notice};
pub use self::seat::Seat;
pub use self::seed::Seed;
pub use self::start::{Board, RawStart, Start};
pub use self::study::{Effort, Precedent, Window};
pub use self::tally::Tally;
pub use self::unfit::Unfit;
