//! The things that every part of the host speaks of, and the traits that a game implements.
//!
//! Nothing here names a game. Three words say what went wrong:
//!
//! | Word | Whose doing | What follows |
//! | --- | --- | --- |
//! | [`Unfit`] | a file's | It is rejected, and plays no game. |
//! | [`Fault`] | an entry's | It loses that game, which records a [`Forfeit`]. |
//! | [`HostError`] | the machine's, or Joust's | The command stops, and nobody loses a game. |

mod boundary;
mod call;
mod commit;
mod course;
mod drawing;
mod error;
mod fault;
mod frames;
mod ids;
mod instance;
mod java;
mod limits;
mod notation;
mod playback;
mod record;
mod rules;
mod seat;
mod seed;
mod start;
mod tally;
mod unfit;

pub use self::boundary::Boundary;
pub use self::call::{Call, CallName, CallNames};
pub use self::commit::Commit;
pub use self::course::{BoardChoice, Course, Starter, Trial};
pub use self::drawing::{Drawing, Ink, Stroke, Tiles};
pub use self::error::HostError;
pub use self::fault::{Fault, FaultKind, Forfeit};
pub use self::frames::{Artwork, Frames};
pub use self::ids::{EntryId, GameId, Revision};
pub use self::instance::{Instance, Name, flush_printing, read_text};
pub(crate) use self::java::java_files;
pub use self::java::{Java, JavaFiles, JavaKit, bytes_of, call_driver, java_lifecycle, seed_java};
pub use self::limits::Limits;
pub use self::notation::Notation;
pub use self::playback::{Playback, Ply};
pub use self::record::{Actions, Outcome, Participant, Printout, Record};
pub use self::rules::{Code, Notice, Rules};
pub use self::seat::Seat;
pub use self::seed::Seed;
pub use self::start::Start;
pub use self::tally::Tally;
pub use self::unfit::Unfit;
