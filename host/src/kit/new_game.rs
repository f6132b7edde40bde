//! The game that `joust new-game` writes for a course's staff to start from.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::new_files;
use crate::build::Template;
use crate::support::files::FileError;
use crate::support::text;

/// Where a new game is, and the commands to type next.
#[derive(Debug, Serialize)]
pub struct GameGuide {
    /// Its name.
    game: String,
    /// The file to edit.
    source: String,
    /// Lines for a shell, in order.
    next: Vec<String>,
}

/// Writes all files of a game that is named after its folder, or none.
pub fn write_game(template: &Template, folder: &Path) -> Result<GameGuide, FileError> {
    let project = template.game.ok_or_else(|| {
        FileError::new(folder, format!("a game cannot be written in {}", template.title))
    })?();
    let name = new_files::write_project(template, &project, folder)?;
    let own = [
        &*new_files::cd_line(folder),
        "joust check .",
        "joust match . random random --html game.html",
    ];
    let next = own.iter().chain(project.commands).map(ToString::to_string).collect();
    let source = folder.join(&project.strategy.0).to_string_lossy().into_owned();
    Ok(GameGuide { game: name, source, next })
}

impl fmt::Display for GameGuide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = text::printable(&self.source);
        writeln!(f, "Wrote the game {}. Its rules are in {source}. Next:\n", self.game)?;
        self.next.iter().try_for_each(|line| writeln!(f, "  {}", text::printable(line)))
    }
}
