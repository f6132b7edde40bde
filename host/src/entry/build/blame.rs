//! Whose doing a failed build is.
//!
//! A student can make a compiler print anything, so nothing here reads what it printed. A project is
//! blamed only if it fails again where the disk has room, just after a faultless one was built there,
//! and while nothing is seen to be wrong with the machine.

use std::iter;
use std::path::Path;

use tempfile::TempDir;

use super::cache::{self, Cache};
use super::workshop::{Attempt, Mishap, ROOM_FOR_A_BUILD, Workshop};
use super::{Builder, NamedClasses, Recipe};
use crate::model::{GameRef, HostError, Unfit};
use crate::os;
use crate::support::text::Label;

/// Carries out the recipe. A failure is the project's own, unless it has a mishap: then it is a doubt.
pub fn compile(
    game: GameRef,
    recipe: &Recipe,
    builder: &Builder,
    cache: &Cache,
) -> Result<Attempt, HostError> {
    let drafts = cache.drafts();
    let first = Workshop::attempt(recipe, builder, &drafts)?;
    let Err(unfit) = &first.made else { return Ok(first) };

    let spare = os::spare_folder();
    let mut places = iter::once(drafts.as_path()).chain(spare.as_ref().map(TempDir::path));
    let roomy = places.find(|place| os::has_room(place, ROOM_FOR_A_BUILD));
    let place = roomy.unwrap_or(&drafts);
    build_sample(game, recipe, builder, cache, place)?;
    // Joust itself measured that, and it would take as long again.
    if matches!(unfit, Unfit::BuildOverLimit(_)) && first.mishap.is_none() {
        return Ok(first);
    }

    let mut second = Workshop::attempt(recipe, builder, place)?;
    match (&second.made, second.mishap.or(roomy.is_none().then_some(Mishap::LittleRoom))) {
        (Ok(_), _) if place != drafts => return Err(cache::no_room(&drafts)),
        (Err(_), Some(Mishap::FullDisk)) => return Err(cache::no_room(place)),
        (Err(unfit), Some(mishap)) => {
            let doubt = format!("its build failed, but {mishap}. The failure was that {unfit}");
            second.made = Err(Unfit::Doubt(Label::new(&doubt)));
            second.mishap = Some(mishap);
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
    game: GameRef,
    like: &Recipe,
    builder: &Builder,
    cache: &Cache,
    place: &Path,
) -> Result<(), HostError> {
    let folder = cache.draft()?;
    for (path, text) in like.sample {
        cache::write(&folder.path().join(path), text.as_bytes())?;
    }
    let (problem, mishap) = match builder.recipe(game, folder.path(), &NamedClasses::default()) {
        Ok(recipe) => match Workshop::attempt(&recipe, builder, place)? {
            Attempt { made: Ok(_), .. } => return Ok(()),
            Attempt { made: Err(unfit), mishap, .. } => (unfit, mishap),
        },
        Err(blame) => (blame.of_entry()?, None),
    };
    let message = |advice: &str| {
        format!(
            "not even a faultless project builds here with {}, so no entry is to blame: {advice}. \
             Of that project, {}",
            like.toolchain,
            problem.in_full()
        )
    };
    Err(match (mishap, &problem) {
        (Some(Mishap::FullDisk), _) => cache::no_room(place),
        (None, Unfit::BuildOverLimit(_)) => HostError::Build(message("raise --build-limit")),
        (None | Some(Mishap::Crash | Mishap::DamagedResult), _) => toolchain_or_disk(
            place,
            message(
                "check that the compiler is recent and whole, with its linker and the C library's \
                 headers (on Debian or Ubuntu: apt install build-essential)",
            ),
        ),
        (Some(mishap), _) => HostError::Build(message(&mishap.to_string())),
    })
}
