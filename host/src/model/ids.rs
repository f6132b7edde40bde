//! The names by which entries, their versions and stored games are known.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::support::digest::Digest;
use crate::support::text::Label;

/// Declares labels that cannot be mistaken for one another.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(Label);

        impl $name {
            /// `text`, made safe as a [`Label`] is.
            pub fn new(text: &str) -> Self {
                Self(Label::new(text))
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// An entry's id, which is unique in a run.
    EntryId,
    /// One version of an entry's code. A run plays an entry's games again when this changes.
    Revision,
    /// What `joust replay --game` finds a stored game by.
    GameId,
}

impl EntryId {
    /// The id as a display name, for an entry that gives none.
    pub fn as_name(&self) -> Label {
        self.0.clone()
    }
}

impl Revision {
    /// That of a built-in, whose authors count its versions.
    pub fn of_builtin(number: u32) -> Self {
        Self::new(&format!("built-in {number}"))
    }

    /// That of a file that is played as it is.
    pub fn of_file(bytes: &[u8]) -> Self {
        Self::new(&Digest::of([bytes]).hex(32))
    }

    /// Enough of it to tell versions apart, as one word for a command line.
    pub fn short(&self) -> String {
        self.replace(' ', "-").chars().take(12).collect()
    }
}
