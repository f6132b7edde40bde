//! All that `joust course --watch` needs to know of a course between its rounds.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::file::CourseFile;
use super::plan::CoursePlan;
use super::timetable::Times;
use crate::collect::{CollectError, Collector};
use crate::support::digest::Digest;
use crate::support::files;

/// Its paths start from the course file's folder.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outline {
    /// When things are due.
    pub times: Times,
    /// The folder that holds all that is stored.
    pub out: PathBuf,
    /// The folder of entries.
    pub class: PathBuf,
    /// Whether work can come without a change in a file on this machine.
    pub has_repositories: bool,
    /// The settings that show only once the competition has been played and published.
    pub competition: Value,
    /// The roster, the downloads and the gradebooks.
    inputs: Vec<PathBuf>,
}

impl Outline {
    /// It reads the roster, which has the extensions.
    pub fn of(file: &CourseFile, plan: &CoursePlan) -> Result<Self, CollectError> {
        let options = &plan.collect;
        let is_made =
            |book: &&Path| plan.gradebooks_written().any(|out| files::are_one_file(out, book));
        let books =
            plan.gradebooks.iter().map(|book| Path::new(&book.file)).filter(|it| !is_made(it));
        let inputs =
            options.roster.iter().chain(&options.sources).cloned().chain(books.map(Into::into));
        Ok(Self {
            times: Times {
                deadlines: Collector::new(plan.game, options)?.deadlines(),
                ..plan.times.clone()
            },
            out: plan.places.out.clone(),
            class: plan.places.class.clone(),
            has_repositories: options.url.is_some(),
            competition: json!([
                file.game.to_string_lossy(),
                file.title,
                file.competition,
                file.publish
            ]),
            inputs: inputs.collect(),
        })
    }

    /// What changes whenever one of its inputs does. No file is read for it.
    pub fn fingerprint(&self) -> Digest {
        let items = self.inputs.iter().flat_map(|input| WalkDir::new(input).sort_by_file_name());
        Digest::of(items.flatten().map(|item| {
            let facts = item.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            format!("{} {facts:?}\n", item.path().display())
        }))
    }
}
