//! What the host does for an entry: parameters, the time and drawing.
//!
//! A [`ServiceHandler`] runs beside the entry's code, in whichever process that runs, and answers the
//! calls of the `table`. What it has heard travels as [`ServiceEvents`] to the player's [`ServiceLog`].

mod given;
mod handler;
mod log;
mod state;
mod table;

use serde::{Deserialize, Serialize};

pub use self::given::{GivenParameters, Values};
pub use self::handler::ServiceHandler;
pub use self::log::ServiceLog;
pub use self::state::Mode;
pub use self::table::{connect, serve_encoded};
use crate::model::Drawing;
use crate::support::text::Label;

/// What an entry has done with the services since the last events.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ServiceEvents {
    /// A bit for each parameter that it has read, by its index.
    pub keys_read: u32,
    /// A parameter that it cannot use, and why not.
    refusal: Option<(usize, Label)>,
    drawing: Option<Drawing>,
}
