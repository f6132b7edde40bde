//! The project that an author starts from.

use std::path::Path;

use crate::model::GameRef;

/// In the files of a [`NewProject`], this stands for the entry's name.
pub const NAME: &str = "{{name}}";

/// One choice of `joust new --lang`.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    /// The flag's value, and then any other spellings of it.
    pub names: &'static [&'static str],
    /// The language's name for people.
    pub title: &'static str,
    /// Its line in the flag's help.
    pub help: &'static str,
    /// The project for a game, unless that has no starter in this language.
    pub project: fn(GameRef) -> Option<NewProject>,
    /// The project of `joust new-game`, if a game can be written in this language.
    pub game: Option<fn() -> NewProject>,
    /// Fits a project that has just been written into the folders around it.
    pub settle_in: fn(&Path),
    /// Whether an author's entry may be in a new file, with the starter's left as it is.
    pub allows_entry_beside: bool,
    /// Whether its unit tests can play a course's own game, and so must know where that is.
    pub has_simulator: bool,
}

/// A working entry or game, with its test.
#[derive(Debug)]
pub struct NewProject {
    /// The path and the text of the file that holds the strategy, or a game's rules.
    pub strategy: (String, String),
    /// The same for every other file.
    pub others: Vec<(String, String)>,
    /// The path of what the project's own build makes.
    pub artifact: String,
    /// The lines for a shell that build and test it.
    pub commands: &'static [&'static str],
}

impl NewProject {
    /// Adds a file, in place of any that has its path.
    pub fn put(&mut self, file: (String, String)) {
        if self.strategy.0 == file.0 {
            self.strategy = file;
        } else {
            self.others.retain(|(path, _)| *path != file.0);
            self.others.push(file);
        }
    }
}

/// A file of a [`NewProject`].
pub fn file(path: impl Into<String>, text: impl Into<String>) -> (String, String) {
    (path.into(), text.into())
}
