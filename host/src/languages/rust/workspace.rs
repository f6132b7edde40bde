//! Keeps a new Rust entry from breaking a Cargo workspace in a folder above it.
//!
//! An entry is a workspace of its own, which Cargo refuses as a member of another. Nor could it
//! simply join: two entries would bring two copies of the API under one name.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::support::files::{self, FileError, InFile};

#[derive(Deserialize)]
struct Manifest {
    workspace: Workspace,
}

#[derive(Deserialize)]
struct Workspace {
    members: Spanned<Vec<String>>,
    exclude: Option<Spanned<Vec<PathBuf>>>,
}

/// Adds `folder` to the `exclude` list of each workspace whose `members` have a pattern for it, and
/// gives the manifests that it changed.
pub fn stay_out(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let folder = dunce::canonicalize(folder).in_file(folder)?;
    let mut changed = Vec::new();
    for root in folder.ancestors().skip(1) {
        let path = root.join("Cargo.toml");
        let (Ok(text), Ok(inner)) = (fs::read_to_string(&path), folder.strip_prefix(root)) else {
            continue;
        };
        let Some(workspace) = claimant(&text, inner) else { continue };
        let text = excluding(text, &workspace, inner);
        if !toml::from_str(&text).is_ok_and(|new: Manifest| new.workspace.excludes(inner)) {
            return Err(FileError::new(&path, "its workspace is written in an unusual way"));
        }
        files::write(&path, text)?;
        changed.push(path);
    }
    Ok(changed)
}

impl Workspace {
    fn excludes(&self, folder: &Path) -> bool {
        self.exclude.iter().flat_map(Spanned::get_ref).any(|path| folder.starts_with(path))
    }
}

fn claimant(manifest: &str, folder: &Path) -> Option<Workspace> {
    let Manifest { workspace } = toml::from_str(manifest).ok()?;
    let is_member = workspace.members.get_ref().iter().any(|pattern| fits(pattern, folder));
    (is_member && !workspace.excludes(folder)).then_some(workspace)
}

/// Whether a pattern with a `*`, such as `crates/*` or `team-*`, takes in the folder.
fn fits(pattern: &str, folder: &Path) -> bool {
    let parts: Vec<_> = pattern.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let names: Vec<_> = folder.iter().map(|name| name.to_string_lossy()).collect();
    let part_fits = |(part, name): (&&str, &std::borrow::Cow<str>)| match part.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => part == name,
    };
    pattern.contains('*') && parts.len() == names.len() && parts.iter().zip(&names).all(part_fits)
}

/// The manifest with one more item, and every other byte as it was.
fn excluding(mut manifest: String, workspace: &Workspace, folder: &Path) -> String {
    let item = toml::Value::from(&*folder.to_string_lossy());
    if let Some(list) = &workspace.exclude {
        manifest.insert_str(list.span().start + 1, &format!("{item}, "));
    } else {
        let after_members = workspace.members.span().end;
        let rest_of_line = manifest[after_members..].lines().next().unwrap_or_default().len();
        let line_end = if manifest.contains("\r\n") { "\r\n" } else { "\n" };
        manifest.insert_str(after_members + rest_of_line, &format!("{line_end}exclude = [{item}]"));
    }
    manifest
}
