//! What is known of a course's own game beyond its description.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Revision;

/// Which code a loaded game is. Every stored file about the game holds this, but for the path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plugin {
    /// The hash of its sources or its library.
    pub revision: Revision,
    /// Its constants, from which its description can be made without its code.
    pub facts: serde_json::Value,
    /// How the user named its code. A game that is only known from a stored file has none.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}
