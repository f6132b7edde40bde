//! Which boards a course's competition is played on, and what becomes of the games on others.
//!
//! The site shows its boards all term, so the run that decides the prizes needs new ones.

use std::fs;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::entry::manifest::Manifest;
use crate::games::versioned::{self, Format};
use crate::model::{GameRef, Limits, Seed};
use crate::store::{LogWriter, RunLog, Settings};
use crate::support::files::{self, FileError, InFile};
use crate::tournament::RunOptions;

const FORMAT: Format = Format { name: "joust-boards", newest: 1 };
const FILE_NAME: &str = "boards.json";

/// The seed of a course whose file has none.
#[derive(Serialize, Deserialize)]
struct Draw {
    seed: Seed,
    /// When the first collection that was played with it began.
    at: Timestamp,
}

impl Draw {
    fn read(path: &Path) -> Result<Option<Self>, FileError> {
        let advice =
            "If you delete it, the competition stays on its boards until a deadline passes";
        FORMAT.read(path).map_err(|error| error.with_advice(advice))
    }

    /// Whether the class's last deadline has passed since.
    fn has_lapsed(&self, class: &Manifest) -> bool {
        let deadlines: Option<Vec<_>> = class.entries.iter().map(|row| row.deadline).collect();
        let last = deadlines.and_then(|deadlines| deadlines.into_iter().max());
        last.is_some_and(|last| (self.at..class.collected_at).contains(&last))
    }
}

/// Gives tonight's seed. If the games in `folder` were played with other settings or under
/// another revision of the game, it moves them into a folder of their own. Aliases and the ratings of earlier nights stay where they are.
pub(super) fn prepare(
    game: GameRef,
    folder: &Path,
    options: &RunOptions,
    limits: Limits,
    class: &Manifest,
) -> Result<Seed, FileError> {
    let log = LogWriter::lock(folder)?;
    let stored = log.existing.as_ref().map(|stored| &stored.header.settings);
    let path = folder.join(FILE_NAME);
    let seed = match options.seed {
        Some(seed) if path.exists() => fs::remove_file(&path).map(|()| seed).in_file(&path)?,
        Some(seed) => seed,
        None => drawn_seed(game, &path, stored, class)?,
    };
    let tonight =
        Settings { seed, sizes: options.sizes.clone().unwrap_or_default(), limits, shard: None };
    let stored_game = log.existing.as_ref().map(|stored| stored.header.game());
    let revised = stored_game.filter(|&then| then.name == game.name && then != game);
    let revised = revised.map(|then| [then.full_name(), game.full_name()]);
    let Some([then, now]) = revised.or_else(|| stored?.difference(&tonight)) else {
        return Ok(seed);
    };

    let aside = |number: u32| folder.join(format!("earlier-{number}"));
    let aside = (1..u32::MAX).map(aside).find(|aside| !RunLog::path_in(aside).exists());
    let aside = aside.ok_or("it is full of earlier runs").in_file(folder)?;
    files::make_folder(&aside)?;
    fs::rename(RunLog::path_in(folder), RunLog::path_in(&aside)).in_file(&aside)?;
    let is_redrawn = options.seed.is_none() && stored.is_some_and(|stored| stored.seed != seed);
    let why = if is_redrawn {
        "on new boards, now that the last deadline has passed".into()
    } else {
        format!("with {now} in place of {then}")
    };
    log::warn!("the competition starts anew, {why}; its games so far are in {}", aside.display());
    Ok(seed)
}

/// Whether the next competition in `folder` will be played on new boards.
pub(super) fn are_due(folder: &Path, class: &Manifest) -> Result<bool, FileError> {
    Ok(Draw::read(&folder.join(FILE_NAME))?.is_some_and(|draw| draw.has_lapsed(class)))
}

/// The seed that was drawn, or a new one if that has lapsed.
fn drawn_seed(
    game: GameRef,
    path: &Path,
    stored: Option<&Settings>,
    class: &Manifest,
) -> Result<Seed, FileError> {
    let seed = match Draw::read(path)? {
        None => stored.map_or_else(Seed::random, |run| run.seed),
        Some(draw) if draw.has_lapsed(class) => Seed::random(),
        Some(draw) => return Ok(draw.seed),
    };
    versioned::write(path, &FORMAT.stamped(game, Draw { seed, at: class.collected_at }))?;
    Ok(seed)
}
