//! What a game's course asks of an entry.

use joust_plugin_api::Budget;
use joust_strategies::Builtin;

use super::{Boundary, Record, Seat, Seed};

/// The board that a user asked for on the command line.
#[derive(Clone, Debug, Default)]
pub struct BoardChoice {
    /// A board's size.
    pub size: Option<i32>,
    /// The pieces to start with, as the game's board files give them.
    pub position: Option<String>,
}

/// One part of a course's test: a series of games against a built-in.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The built-in.
    pub opponent: &'static str,
    /// The entry's seat.
    pub seat: Seat,
    /// The board's size, in a game that has several.
    pub size: Option<i32>,
    /// The score that the entry must reach. Without one, wins are counted and none is required.
    pub target: Option<i32>,
}

impl Trial {
    /// What it is called, such as "size 14", in a game with these seats.
    pub fn title(&self, seats: [&str; 2]) -> String {
        self.size.map_or_else(
            || format!("{} against {}", seats[self.seat], self.opponent),
            |size| format!("size {size}"),
        )
    }
}

/// The sources of a new entry. `{{name}}` stands for its name.
pub struct Starter {
    /// In Rust, with its test.
    pub rust: &'static str,
    /// In C, which is also valid C++.
    pub c: &'static str,
    /// The test of that.
    pub c_test: &'static str,
}

/// How a game's course plays it: its boards, its limits, its opponents and its files.
pub trait Course: Boundary {
    /// What an entry may use unless the command says otherwise.
    const DEFAULT_BUDGET: Budget;
    /// The sizes that a competition plays. A game with one board has none.
    const SIZES: &'static [i32];
    /// What `joust grade` plays.
    const TRIALS: &'static [Trial];
    /// How many games each trial has unless the command says otherwise.
    const GAMES_PER_TRIAL: u32;
    /// The built-in that gets in an entry's way the most.
    const OBSTRUCTOR: &'static str;

    /// What `joust new` writes.
    const STARTER: Starter;

    /// The bundled players, weakest first.
    fn builtins() -> &'static [Builtin<Self::Table>];

    /// The start of a single game, or why the choice does not fit this game.
    fn chosen_start(seed: Seed, choice: BoardChoice) -> Result<Self::Start, String>;

    /// A competition's start for one round on one size, or why there is no such size.
    fn competition_start(
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Self::Start, String>;

    /// A competition's starts for one round: one for each size, or just one if there are no sizes.
    fn starts_of_round(
        run_seed: Seed,
        round: u32,
        sizes: &[i32],
    ) -> impl Iterator<Item = Result<Self::Start, String>> {
        (0..sizes.len().max(1))
            .map(move |nth| Self::competition_start(run_seed, round, sizes.get(nth).copied()))
    }

    /// Each of the sizes once, smallest first, or why the game has no such size.
    fn checked_sizes(given: &[i32]) -> Result<Vec<i32>, String> {
        let mut sizes = given.to_vec();
        sizes.sort_unstable();
        sizes.dedup();
        Self::starts_of_round(Seed(0), 0, &sizes).try_for_each(|start| start.map(drop))?;
        Ok(sizes)
    }

    /// Writes a game in the format of the course's own replay files, if it has any.
    const COURSE_REPLAY: Option<fn(&Record<Self>) -> String> = None;
}
