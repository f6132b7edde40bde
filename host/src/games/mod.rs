//! The registry of games, and a folder for each, which implements the traits of `model`.

pub mod mineopoly;
pub mod musketeers;
pub mod study;
pub mod versioned;

use std::fmt::{self, Debug, Display};

use joust_plugin_api::abi::Table;
use serde::{Deserialize, Serialize};

use self::study::Study;
use crate::model::{Boundary, Course, Frames, Java, Notation, Rules};

/// A game of the registry, with all that the host needs of it.
pub trait Game: Rules + Boundary + Notation + Study + Frames + Course + Java + Debug {
    /// Its name in files and on the command line.
    const NAME: GameName;
}

/// Declares the games: their names as a type, and `with_game!`, which goes from a name to the engine.
macro_rules! registry {
    ($($(#[$doc:meta])* $variant:ident => $engine:ty,)*) => {
        /// A game, by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
        #[serde(rename_all = "lowercase")]
        pub enum GameName {
            $($(#[$doc])* $variant,)*
        }

        $(impl Game for $engine {
            const NAME: GameName = GameName::$variant;
        })*

        /// Evaluates an expression with `G` standing for the engine of the named game.
        macro_rules! with_game {
            ($name:expr, $G:ident => $body:expr) => {
                match $name {
                    $($crate::games::GameName::$variant => {
                        type $G = $engine;
                        $body
                    })*
                }
            };
        }
        pub(crate) use with_game;
    };
}

registry! {
    /// Mine-opoly
    Mineopoly => crate::games::mineopoly::Mineopoly,
    /// Three Musketeers
    Musketeers => crate::games::musketeers::Musketeers,
}

impl Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(with_game!(self, G => <G as Boundary>::Table::GAME))
    }
}
