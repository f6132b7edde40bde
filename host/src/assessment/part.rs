//! One part of the assignment's test: whom an entry plays, from which seat and on which board.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::entry::{Candidate, Parameters, Source};
use crate::model::{Board, GameRef, Seat, Seed, Start, Trial};
use crate::support::files::FileError;
use crate::support::text::Label;

/// A series of games against one opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// What it is called, such as "size 14". No other part of its test has this name.
    pub name: Label,
    /// A built-in's name or the path of a staff entry, either with any parameters.
    pub opponent: String,
    /// The seat of the entry that is graded.
    pub seat: Seat,
    /// The board's size, in a game that has several.
    pub size: Option<i32>,
    /// The score that the entry must reach. Without one, it must win.
    pub target: Option<i32>,
}

impl Part {
    /// The parts of the test that a game brings.
    pub fn usual(game: GameRef) -> Vec<Self> {
        let differ_only_in_size =
            game.trials.windows(2).all(|pair| pair[0].opponent == pair[1].opponent)
                && game.trials.windows(2).all(|pair| pair[0].seat == pair[1].seat);
        let part = |&Trial { opponent, seat, size, target, .. }: &Trial| {
            let name = match size {
                Some(size) if differ_only_in_size => Label::new(&format!("size {size}")),
                _ => Self::name_for(game, seat, opponent, size),
            };
            Self { name, opponent: opponent.into(), seat, size, target }
        };
        game.trials.iter().map(part).collect()
    }

    /// A name that says what is played, such as "guards against greedy".
    pub fn name_for(game: GameRef, seat: Seat, opponent: &str, size: Option<i32>) -> Label {
        let board = size.map(|size| format!(" on size {size}")).unwrap_or_default();
        Label::new(&format!("{} against {opponent}{board}", game.seats[seat]))
    }

    /// The start of its game with this seed.
    pub fn start(&self, game: GameRef, seed: Seed) -> Result<Start, String> {
        game.chosen_start(seed, Board { size: self.size, position: None })
    }

    /// Finds its opponent. The path of a staff entry starts from `folder`.
    pub fn find_opponent(&self, game: GameRef, folder: &Path) -> Result<Candidate, FileError> {
        let folder = if self.has_builtin_opponent(game) { Path::new("") } else { folder };
        let [candidate] = Candidate::each(game, [&folder.join(&self.opponent)])?;
        Ok(candidate)
    }

    /// Its opponent in a command for a student, who has any staff entry somewhere else.
    pub fn opponent_for_students(&self, game: GameRef) -> Source {
        if self.has_builtin_opponent(game) {
            return Source::named(&self.opponent);
        }
        let name = Path::new(&self.opponent).file_name().unwrap_or_default();
        Source::of_path(&Path::new("PATH/TO").join(name))
    }

    fn has_builtin_opponent(&self, game: GameRef) -> bool {
        let name = Parameters::split(self.opponent.as_ref()).map(|(name, _)| name);
        name.is_ok_and(|name| name.to_str().is_some_and(|name| game.builtin(name).is_some()))
    }
}
