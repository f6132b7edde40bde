//! How an autograder grades. The zip holds this as `autograder.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::assessment::policy::Policy;
use crate::games::versioned::{self, Format, Stamped};
use crate::model::{GameRef, Limits, Seed};
use crate::support::files::{self, FileError, InFile};

pub(super) const FORMAT: Format = Format { name: "joust-autograder", newest: 2 };

/// The seconds of Gradescope's time-out that are left for starting and ending.
const SPARE_SECONDS: u32 = 60;
/// The seconds that fit into Gradescope's usual time-out.
pub const USUAL_BUDGET: u32 = 10 * 60 - SPARE_SECONDS;
/// The seconds that fit into its longest.
pub const LONGEST_BUDGET: u32 = 40 * 60 - SPARE_SECONDS;

/// All that staff can choose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The seed of every submission's test, unless each gets its own.
    pub seed: Option<Seed>,
    /// How many games each part has.
    pub games: u32,
    /// Its parts, what passes each, and for how many points.
    #[serde(flatten)]
    pub policy: Policy,
    /// The limits of every game.
    pub limits: Limits,
    /// The seconds by the clock for building and playing one submission.
    pub time_budget: u32,
    /// Whether a part earns nothing unless all its games fit into that.
    pub require_all_games: bool,
    /// The CPU time for building, in seconds.
    pub build_limit: u64,
}

impl Settings {
    /// Reads the file, and says which game it is for.
    pub fn read(path: &Path) -> Result<(GameRef, Self), FileError> {
        let file: Stamped<Self> = FORMAT.parse(&files::read_text(path)?).in_file(path)?;
        let (game, settings) = (file.stamp.game, file.contents);
        if !settings.policy.fits(game) || settings.games == 0 {
            let cause = "it needs a policy for each part, and at least one game";
            return Err(FileError::new(path, cause));
        }
        Ok((game, settings))
    }

    /// The least time-out that Gradescope must be set to.
    pub fn timeout_minutes(&self) -> u32 {
        (self.time_budget + SPARE_SECONDS).div_ceil(10 * 60) * 10
    }

    pub(super) fn to_json(&self, game: GameRef) -> serde_json::Result<String> {
        let mut file = FORMAT.stamped(game, self);
        // An earlier release would play the game's parts in place of the course's.
        if self.policy.is_own() {
            file.stamp.version = 2;
        }
        versioned::to_text(&file)
    }
}
