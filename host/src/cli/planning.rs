//! What a night and the tasks of `--watch` both begin and end with.

use std::env;
use std::path::Path;

use anyhow::Result;

use super::console::Console;
use super::options;
use super::outputs::Outputs;
use super::status::Status;
use crate::course::{CourseFile, CoursePlan, Night};
use crate::support::files::{self, InFile};

/// Goes into the folder of the course file at `path`, and checks the file.
pub fn plan(file: &CourseFile, path: &Path) -> Result<CoursePlan> {
    let folder = files::full_path(path).with_file_name("");
    env::set_current_dir(&folder).in_file(&folder)?;
    let usual = options::settings_from_environment()?;
    let game = file.open_game(&usual.builds).in_file(path)?;
    Ok(CoursePlan::of(file, game, usual).in_file(path)?)
}

/// Fails if a filled gradebook would take the place of something worth keeping.
pub fn check_outputs(plan: &CoursePlan) -> Result<()> {
    plan.gradebooks_written().try_for_each(|path| Outputs::default().check_harmless(path))
}

/// Prints what a night has done.
pub fn tell(night: &Night, console: &mut Console) -> Result<Status> {
    console.show(&night.summary())?;
    // Changes stay news until they have been told.
    console.flush()?;
    night.remember()?;
    Ok(Status::held_if(night.needs_staff()))
}
