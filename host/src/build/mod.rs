//! From a project's folder to a file that can play.
//! `docs/reference/projects.md` says what users see.
//!
//! A [`Language`] turns a project into a recipe. The [`Builder`] looks that up in the cache, or
//! carries it out in a jail, where the compiler sees a copy of the sources and nothing else.

pub(crate) mod blame;
mod builder;
pub(crate) mod cache;
mod diagnostics;
mod environment;
mod language;
pub(crate) mod lexer;
pub(crate) mod project;
mod recipe;
mod seal;
pub(crate) mod search;
mod settings;
pub(crate) mod sources;
pub(crate) mod template;
pub(crate) mod tools;
pub(crate) mod unrecognised;

pub use self::builder::{Build, Builder, Identity};
pub(crate) use self::diagnostics::first_errors;
pub(crate) use self::environment::{BuildEnv, Step};
pub(crate) use self::language::titles;
pub use self::language::{Compiler, Language, Languages};
pub(crate) use self::project::Project;
pub use self::project::{NamedClasses, is_aside, subfolders};
pub use self::recipe::LARGEST_ARTIFACT;
pub(crate) use self::recipe::Recipe;
pub use self::settings::{BuildSettings, USUAL_BUILD_TIME};
pub(crate) use self::sources::Sources;
pub use self::template::{NewProject, Template};
pub use self::unrecognised::holds_archive;
