//! What an author is told about a new entry.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::new_files;
use crate::build::NewProject;
use crate::build::template::NAME;
use crate::languages;
use crate::model::GameRef;
use crate::os;
use crate::support::{files, text};

/// Where a new entry is, and the commands to type next.
#[derive(Debug, Serialize)]
pub struct Guide {
    /// Its name, which is also the id of its library.
    entry: String,
    /// The file to edit.
    source: String,
    /// The library that its own build makes.
    library: String,
    /// Lines for a shell, in order.
    next: Vec<String>,
}

impl Guide {
    pub(super) fn new(game: GameRef, project: &NewProject, folder: &Path, name: String) -> Self {
        let in_folder = |file: &str| folder.join(file).to_string_lossy().into_owned();
        // The commands are typed in another folder.
        let path = game.path().map(files::full_path);
        let game = path
            .map_or(game.to_string(), |path| os::shell_word(path.as_os_str().as_encoded_bytes()));
        let artifact = project.artifact.replace(NAME, &name);
        let own_commands = project.commands.iter().map(ToString::to_string);
        let is_built_by_hand = languages::is_built_by_hand(project.strategy.0.as_ref());
        let entry = if is_built_by_hand { &artifact } else { "." };
        let trust = os::WHY_UNCONFINABLE.map(|_| format!("joust trust {entry}"));
        let trials = trust.into_iter().chain([
            format!("joust check {game} {entry}"),
            format!("joust match {game} {entry} random --games 10"),
        ]);
        let mut next = vec![new_files::cd_line(folder)];
        if is_built_by_hand {
            next.extend(own_commands.chain(trials));
        } else {
            next.extend(trials.chain(own_commands));
        }
        let library = in_folder(&artifact);
        Self { entry: name, source: in_folder(&project.strategy.0), library, next }
    }
}

impl fmt::Display for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = text::printable(&self.source);
        writeln!(f, "Wrote the entry {}. Its strategy is in {source}. Next:\n", self.entry)?;
        self.next.iter().try_for_each(|line| writeln!(f, "  {}", text::printable(line)))
    }
}
