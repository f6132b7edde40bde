//! Writes a language's project into a folder.

use std::path::{MAIN_SEPARATOR, Path};

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::{Guide, new_files};
use crate::build::template::file;
use crate::build::{NewProject, Template};
use crate::languages;
use crate::model::{GameRef, HostError};
use crate::support::files::{self, FileError, InFile};

impl ValueEnum for Template {
    fn value_variants<'a>() -> &'a [Self] {
        languages::templates()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, aliases) = self.names.split_first()?;
        Some(PossibleValue::new(name).aliases(aliases).help(self.help))
    }
}

/// Writes all files of an entry that is named after its folder, or none if one of them exists or
/// cannot be written.
pub fn write_entry(game: GameRef, template: &Template, folder: &Path) -> Result<Guide, FileError> {
    let mut project = project(game, template).in_file(folder)?.ok_or_else(|| {
        let advice = "choose another --lang, or ask the course's staff";
        FileError::new(folder, format!("{} has no starter in this language; {advice}", game.title))
    })?;
    if let Some(path) = game.path().filter(|_| template.has_simulator) {
        project.put(file("game-path.txt", path_from(folder, path) + "\n"));
    }
    let name = new_files::write_project(template, &project, folder)?;
    Ok(Guide::new(game, &project, folder, name))
}

/// The files of a new entry in each language that the game has a starter in.
pub fn starters(game: GameRef) -> Result<Vec<NewProject>, HostError> {
    languages::templates().iter().filter_map(|it| project(game, it).transpose()).collect()
}

fn project(game: GameRef, template: &Template) -> Result<Option<NewProject>, HostError> {
    let Some(mut project) = (template.project)(game) else { return Ok(None) };
    let handouts = game.handouts()?.into_iter();
    handouts
        .filter(|(path, _)| languages::suits(template, path.as_ref()))
        .for_each(|file| project.put(file));
    Ok(Some(project))
}

/// It is relative where it can be, so that it holds on a partner's machine too.
fn path_from(folder: &Path, game: &Path) -> String {
    let game = files::full_path(game);
    let path = pathdiff::diff_paths(&game, files::resolved(folder)).unwrap_or(game);
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
