use std::path::Path;

use joust_plugin_api::musketeers::{CellSet, Position, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::model::{Seed, Start};
use crate::support::files::{self, FileError, InFile};

/// The board that a game of Three Musketeers begins on, and the seed of the agents' generators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MusketeersStart {
    /// The game's seed.
    pub seed: Seed,
    /// The pieces and the side to move.
    #[serde(serialize_with = "serialize_position", deserialize_with = "deserialize_position")]
    pub position: Position,
}

impl Start for MusketeersStart {
    fn seed(&self) -> Seed {
        self.seed
    }

    fn with_seed(&self, seed: Seed) -> Self {
        Self { seed, ..*self }
    }

    fn size(&self) -> Option<i32> {
        None
    }

    fn flags(&self) -> Vec<String> {
        if self.position == Position::START {
            vec![]
        } else {
            vec!["--position".into(), one_line(&self.position)]
        }
    }
}

/// Reads a board in the course's format.
pub fn read_board(path: &Path) -> Result<Position, FileError> {
    files::read_text(path)?.parse().in_file(path)
}

/// Reads a board file on one line, with `/` for each line end: `guard/OOOO_/OOOOX/OOXOO/OOOOO/XOOOO`.
pub fn parse_position(text: &str) -> Result<Position, String> {
    text.replace('/', "\n").parse::<Position>().map_err(|error| error.to_string())
}

/// The five rows, top first.
pub(super) fn rows(position: &Position) -> Vec<String> {
    let symbols: Vec<char> = CellSet::ALL.iter().map(|cell| position.symbol_at(cell)).collect();
    symbols.chunks(5).map(String::from_iter).collect()
}

fn one_line(position: &Position) -> String {
    let side = if position.to_move() == Side::Musketeers { "musketeer" } else { "guard" };
    format!("{side}/{}", rows(position).join("/"))
}

fn serialize_position<S: Serializer>(
    position: &Position,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&one_line(position))
}

fn deserialize_position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    parse_position(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}
