//! The calls that the host makes into an entry, and their names.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::support::text::Label;

/// A call into an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    /// Loading the library, which runs its constructors.
    Load,
    /// Making the entry's value.
    Create,
    /// Asking for its name.
    Name,
    /// Starting a game.
    Begin,
    /// Asking for an action.
    Act,
    /// Telling it what its action brought about, with the game's own number for the notice.
    Notice(u8),
    /// Ending a game.
    End,
    /// Dropping the entry's value.
    Drop,
}

/// A call as files and messages name it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CallName {
    /// [`Call::Load`].
    Load,
    /// [`Call::Create`].
    Create,
    /// [`Call::Name`].
    Name,
    /// [`Call::Drop`].
    Drop,
    /// A call that each game names for itself.
    #[serde(untagged)]
    OfGame(Label),
}

impl fmt::Display for CallName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Load => "load",
            Self::Create => "create",
            Self::Name => "name",
            Self::Drop => "drop",
            Self::OfGame(name) => name,
        })
    }
}

/// The names of a game's own calls, as an entry's author knows them.
#[derive(Debug)]
pub struct CallNames {
    /// That of [`Call::Begin`].
    pub begin: &'static str,
    /// That of [`Call::Act`].
    pub act: &'static str,
    /// That of each kind of [`Call::Notice`].
    pub notices: &'static [&'static str],
    /// That of [`Call::End`].
    pub end: &'static str,
}

impl CallNames {
    /// The name of `call`.
    pub fn of(&self, call: Call) -> CallName {
        let of_game = |name| CallName::OfGame(Label::new(name));
        match call {
            Call::Load => CallName::Load,
            Call::Create => CallName::Create,
            Call::Name => CallName::Name,
            Call::Begin => of_game(self.begin),
            Call::Act => of_game(self.act),
            Call::Notice(kind) => of_game(self.notices.get(usize::from(kind)).unwrap_or(&self.act)),
            Call::End => of_game(self.end),
            Call::Drop => CallName::Drop,
        }
    }
}
