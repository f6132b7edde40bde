//! Where entries are admitted and matches of one game are played, under one set of limits.

mod admission;
mod admitted;
mod agenda;
mod bout;
mod bout_size;
mod consent;
pub mod parallel;
mod playing;
mod reproduce;
mod settings;
mod state;

pub use self::admitted::Entry;
pub use self::consent::{Consent, Waiver};
pub use self::parallel::Next;
pub use self::playing::{Pairing, Sequence};
pub use self::reproduce::{FaultReport, Rerun};
pub use self::settings::ArenaSettings;
pub use self::state::{Arena, Isolation};
