//! What the host does for an entry: parameters, the time and drawing.
//!
//! An [`Attendant`] stands beside the entry's code, in whichever process that runs, and answers the
//! calls of the `table`. What it has heard travels as [`News`] to the player's [`Notebook`].

mod attendant;
mod given;
mod notebook;
mod table;

use serde::{Deserialize, Serialize};

pub use self::attendant::{Attendant, Setting};
pub use self::given::{GivenParameters, Values};
pub use self::notebook::Notebook;
pub use self::table::{connect, serve_java};
use crate::model::Drawing;
use crate::support::text::Label;

/// What an entry has done with the services since the last news.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct News {
    /// A bit for each parameter that it has read, by its index.
    pub keys_read: u32,
    /// A parameter that it cannot use, and why not.
    refusal: Option<(usize, Label)>,
    drawing: Option<Drawing>,
}
