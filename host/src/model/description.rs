//! All about a game that is data.

use super::{Boundary, CallNames, Code, EntryTable, JavaKit, Limits, PythonKit, Seat, TableRef};

/// A game's names, boards, limits, opponents and files.
pub struct Description {
    /// Its name in files and on the command line.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What each seat is called.
    pub seats: [&'static str; 2],
    /// What it calls the functions of an entry.
    pub calls: CallNames,
    /// Raised when a correction changes how games come out, so that a run does not mix the two.
    pub rules_version: u32,
    /// The most actions that a match can have.
    pub most_actions: usize,
    /// The action that does nothing, if there is one.
    pub pass: Option<Code>,
    /// Whether [`Match::judge`](super::Match::judge) can tell a mistake.
    pub is_solved: bool,
    /// Whether its boards differ by an opening, and not by the seed.
    pub has_openings: bool,
    /// The sizes that a competition plays. A game with one board has none.
    pub sizes: &'static [i32],
    /// What an entry may use unless the command says otherwise.
    pub limits: Limits,
    /// What `joust grade` plays unless the course has a test of its own. There is at least one.
    pub trials: &'static [Trial],
    /// How many games each trial has unless the command says otherwise.
    pub games_per_trial: u32,
    /// The bundled players, weakest first. There is at least one.
    pub builtins: Vec<Builtin>,
    /// The built-in that gets in an entry's way the most.
    pub obstructor: &'static str,
    /// How an entry's functions are found in its library.
    pub boundary: Boundary,
    /// What draws it on a replay page.
    pub artwork: Artwork,
    /// What `joust new` writes in Rust, C and C++.
    pub starter: Option<Starter>,
    /// What it takes to play entries in Java.
    pub java: Option<JavaKit>,
    /// The same for Python.
    pub python: Option<PythonKit>,
}

impl Description {
    /// The bundled player with this id.
    pub fn builtin(&self, id: &str) -> Option<&Builtin> {
        self.builtins.iter().find(|builtin| builtin.id == id)
    }
}

/// A bundled player.
pub type Builtin = joust_strategies::Builtin<TableRef>;

/// The players that `joust-strategies` lists for a game.
pub fn builtins_of(list: &'static [joust_strategies::Builtin<impl EntryTable>]) -> Vec<Builtin> {
    list.iter()
        .map(|one| Builtin { id: one.id, revision: one.revision, table: &one.table })
        .collect()
}

/// One part of the test that a game brings: a series of games against a built-in.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The built-in.
    pub opponent: &'static str,
    /// The entry's seat.
    pub seat: Seat,
    /// The board's size, in a game that has several.
    pub size: Option<i32>,
    /// The score that the entry must reach. Without one, it must win.
    pub target: Option<i32>,
    /// The share of the games in which it must do so.
    pub percent: u8,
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

/// The files with which a replay page draws a game.
#[derive(Clone, Copy)]
pub struct Artwork {
    /// A script that calls `startViewer` with the function that draws the game's reel.
    pub script: &'static str,
    /// A style sheet.
    pub style: &'static str,
    /// An SVG element of pictures. Those with the ids `seat-0` and `seat-1` stand for the players.
    pub sprites: &'static str,
}
