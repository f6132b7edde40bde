//! A folder for each language, and what the rest of the host may ask without knowing which it is.
//!
//! A [`Language`](crate::build::Language) builds a project into an artifact, and a [`Runtime`]
//! plays that. `registry.rs` lists both.

pub mod c;
mod enclosing;
mod files;
mod folders;
mod game;
pub mod java;
mod native;
pub mod python;
mod registry;
mod runtime;
pub mod rust;
mod test_source;

pub use self::enclosing::{is_project, project_around, project_of_package};
pub use self::files::{
    artifact_kind, entry_name, is_artifact, is_built_by_hand, is_code, is_header, is_ready,
    is_source, kind_of_any, missing_classes, needs_build, open, preferred_artifacts, read_artifact,
    suits,
};
pub use self::folders::{
    holds_project, holds_sources, is_lone_entry, is_starter, lone_entries_in, projects_in,
};
pub use self::game::open_game;
pub use self::native::builtin;
pub use self::python::read_package_list;
pub use self::registry::{builder, serve, templates, titles};
pub use self::runtime::{
    Artifact, ArtifactKind, Class, Placement, Prepared, Purpose, Remark, Runtime, Usage,
};
pub use self::rust::read_crate_list;
pub use self::test_source::Subject;
