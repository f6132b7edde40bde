//! Whose doing a failed build is.
//!
//! A student can make a compiler print anything, so nothing here reads what it printed. A project is
//! blamed only if it fails again where the disk has room, just after a faultless one was built there,
//! and while nothing is seen to be wrong with the machine.

use std::iter;
use std::path::Path;

use tempfile::TempDir;

use super::cache::{self, Cache, ROOM_FOR_A_BUILD};
use super::environment::MachineProblem;
use super::recipe::Attempt;
use super::{BuildSettings, Recipe};
use crate::model::{Blame, HostError, Unfit};
use crate::os;
use crate::support::text::Label;

/// Gives the recipe of the project in a folder.
type RecipeOf<'a, 'r> = &'a dyn Fn(&Path) -> Result<Recipe<'r>, Blame<Unfit>>;

/// Carries out the recipe. A failure is the project's own, unless the machine has a problem: then it is a doubt.
pub(super) fn compile(
    recipe: &Recipe,
    recipe_of: RecipeOf,
    settings: &BuildSettings,
    cache: &Cache,
) -> Result<Attempt, HostError> {
    let drafts = cache.drafts();
    let first = recipe.attempt(settings, &drafts)?;
    let Err(unfit) = &first.made else { return Ok(first) };

    let spare = os::spare_folder();
    let mut places = iter::once(drafts.as_path()).chain(spare.as_ref().map(TempDir::path));
    let roomy = places.find(|place| os::has_room(place, ROOM_FOR_A_BUILD));
    let place = roomy.unwrap_or(&drafts);
    build_sample(recipe, recipe_of, settings, cache, place)?;
    // Joust itself measured that, and it would take as long again.
    if matches!(unfit, Unfit::BuildOverLimit(_)) && first.problem.is_none() {
        return Ok(first);
    }

    let mut second = recipe.attempt(settings, place)?;
    match (&second.made, second.problem.or(roomy.is_none().then_some(MachineProblem::LittleRoom))) {
        (Ok(_), _) if place != drafts => return Err(cache::no_room(&drafts)),
        (Err(_), Some(MachineProblem::FullDisk)) => return Err(cache::no_room(place)),
        (Err(unfit), Some(problem)) => {
            let doubt = format!(
                "its build failed, but {problem}. Staff can do that, or give a `score` in a [[decision]]. The failure was that {unfit}"
            );
            second.made = Err(Unfit::Doubt(Label::new(&doubt)));
            second.problem = Some(problem);
        }
        (Ok(_), _) | (Err(_), None) => {}
    }
    Ok(second)
}

/// The error for a toolchain that failed on faultless code in `place`.
pub fn toolchain_or_disk(place: &Path, why: String) -> HostError {
    if os::has_room(place, ROOM_FOR_A_BUILD) {
        HostError::NoCompiler(why)
    } else {
        cache::no_room(place)
    }
}

fn build_sample(
    like: &Recipe,
    recipe_of: RecipeOf,
    settings: &BuildSettings,
    cache: &Cache,
    place: &Path,
) -> Result<(), HostError> {
    let folder = cache.draft()?;
    for (path, text) in like.sample {
        cache::write(&folder.path().join(path), text.as_bytes())?;
    }
    let (unfit, problem) = match recipe_of(folder.path()) {
        Ok(recipe) => match recipe.attempt(settings, place)? {
            Attempt { made: Ok(_), .. } => return Ok(()),
            Attempt { made: Err(unfit), problem, .. } => (unfit, problem),
        },
        Err(blame) => (blame.of_entry()?, None),
    };
    let message = |advice: &str| {
        format!(
            "not even a faultless project builds here with {}, so no entry is to blame: {advice}. \
             Of that project, {}",
            like.toolchain,
            unfit.in_full()
        )
    };
    Err(match (problem, &unfit) {
        (Some(MachineProblem::FullDisk), _) => cache::no_room(place),
        (None, Unfit::BuildOverLimit(_)) => HostError::Build(message("raise --build-limit")),
        (None | Some(MachineProblem::Crash | MachineProblem::DamagedResult), _) => {
            toolchain_or_disk(
                place,
                message(
                    "check that the compiler is recent and whole, with its linker and the C library's \
                 headers (on Debian or Ubuntu: apt install build-essential)",
                ),
            )
        }
        (Some(problem), _) => HostError::Build(message(&problem.to_string())),
    })
}
