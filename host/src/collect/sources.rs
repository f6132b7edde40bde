//! Finds the submissions in a folder or a zip, and whose each is, from the names alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::item::Item;
use super::matching::Directory;
use super::roster::Student;
use super::submission::{Owner, Submission};
use super::uploads::{Upload, restore_names};
use super::{archive, gradescope};
use crate::entry::manifest::{Manifest, Service};
use crate::languages;
use crate::support::clutter::is_clutter;
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

/// What `joust new` calls the code of an entry, and so the name of no student.
const STARTER_FILES: [&str; 2] = ["entry.c", "lib.rs"];

/// All that the sources hold.
#[derive(Debug)]
pub(super) struct Inventory {
    class: Directory,
    pub submissions: Vec<Submission>,
    /// What is no submission.
    pub strays: Vec<Label>,
}

impl Inventory {
    /// Nothing yet, for a class with this roster, which may be empty.
    pub fn for_class(students: &[Student]) -> Self {
        Self { class: Directory::of(students), submissions: Vec::new(), strays: Vec::new() }
    }

    /// Adds what a folder or a zip holds, apart from the folder `out`.
    pub fn search(&mut self, source: &Path, out: &Path) -> Result<(), FileError> {
        let around = files::resolved(out).with_file_name("");
        if files::is_inside(&around, source) && !files::is_inside(source, &around) {
            let cause = format!(
                "the folder that holds {} would be taken for a submission; keep the two apart",
                out.display()
            );
            return Err(FileError::new(source, cause));
        }
        let before = self.submissions.len();
        let (place, mut children) = open(source)?;
        let out = files::full_path(out);
        children
            .retain(|_, item| !matches!(item, Item::OnDisk(path) if files::full_path(path) == out));
        if children.contains_key(gradescope::METADATA) {
            let (submissions, strays) = gradescope::read(&place, children)?;
            self.submissions.extend(submissions);
            for name in strays {
                self.pass_over(&place, &name);
            }
        } else if is_one_project(&children) {
            let cause =
                "this is one project; name the folder or zip that holds one for each student";
            return Err(FileError::new(source, cause));
        } else if !holds_only_an_entrys_files(&children) {
            self.add_each(&place, children);
        }
        if self.submissions.len() == before {
            return Err(FileError::new(
                source,
                "it holds no submission: no folder, zip, library or file that is named for a student",
            ));
        }
        Ok(())
    }

    fn add_each(&mut self, source: &Path, children: BTreeMap<String, Item>) {
        let mut uploads: BTreeMap<_, Submission> = BTreeMap::new();
        let mut loose: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (name, item) in children {
            let place = source.join(&name);
            if let Some(Upload { owner, file, is_late }) =
                Upload::named(&name, item.is_folder(), &self.class)
            {
                let submission = uploads
                    .entry((owner.service, owner.id.clone()))
                    .or_insert_with(|| Submission::new(&place, vec![owner], Vec::new()));
                submission.is_marked_late |= is_late;
                submission.items.push((file.into(), item));
            } else if let Some((id, path)) = plain_id(&name, &item) {
                let owner = Owner { id: Label::new(id), ..Owner::default() };
                self.submissions.push(Submission::new(
                    &place,
                    vec![owner],
                    vec![(path.into(), item)],
                ));
            } else if let Some((stem, _)) =
                name.rsplit_once('.').filter(|_| is_code(&name) || is_header(&name))
            {
                loose.entry(stem.into()).or_default().push((PathBuf::from(&name), item));
            } else {
                self.pass_over(source, &name);
            }
        }
        for (stem, items) in loose {
            if let Some((name, _)) = items.iter().find(|(name, _)| is_code(name)) {
                let owner = Owner { id: Label::new(&stem), ..Owner::default() };
                self.submissions.push(Submission::new(&source.join(name), vec![owner], items));
            } else {
                for (name, _) in items {
                    self.pass_over(source, &name.to_string_lossy());
                }
            }
        }
        for ((service, _), mut submission) in uploads {
            if service == Some(Service::Canvas) {
                restore_names(&mut submission.items);
            }
            self.submissions.push(submission);
        }
    }

    fn pass_over(&mut self, source: &Path, name: &str) {
        self.strays.push(Label::new(&format!("{}/{name}", source.display())));
    }
}

/// What the source holds, inside the one folder that zipping or exporting put around it.
fn open(source: &Path) -> Result<(PathBuf, BTreeMap<String, Item>), FileError> {
    if Manifest::marks(source) {
        return Err(FileError::new(
            source,
            "`joust collect` wrote this folder; name the submissions",
        ));
    }
    let is_zip = source.is_file();
    let root = if is_zip {
        let zip = Item::zip(File::open(source).in_file(source)?);
        zip.map_err(|why| format!("it is no folder, and no whole zip ({why})")).in_file(source)?
    } else {
        Item::OnDisk(source.into())
    };
    let children = visible(&root).in_file(source)?;
    let is_upload = |name: &str, item: &Item| {
        Upload::named(name, item.is_folder(), &Directory::default()).is_some()
    };
    if let [(name, only)] = Vec::from_iter(&children)[..]
        && only.is_folder()
        && !is_upload(name, only)
        && let Ok(inner) = visible(only)
    {
        let is_download =
            inner.iter().any(|(name, item)| name == gradescope::METADATA || is_upload(name, item));
        let is_class =
            inner.iter().filter(|(name, item)| plain_id(name, item).is_some()).count() > 1;
        if is_download || (is_zip && is_class && !is_one_project(&inner)) {
            return Ok((source.join(name), inner));
        }
    }
    Ok((source.into(), children))
}

fn visible(folder: &Item) -> std::io::Result<BTreeMap<String, Item>> {
    let mut children = folder.children()?;
    children
        .retain(|name, _| name == ".." || !(name.starts_with('.') || is_clutter(name.as_ref())));
    Ok(children)
}

fn is_one_project(children: &BTreeMap<String, Item>) -> bool {
    ["src", "joust.h"].iter().any(|name| children.contains_key(*name))
}

fn holds_only_an_entrys_files(children: &BTreeMap<String, Item>) -> bool {
    STARTER_FILES.iter().any(|name| children.contains_key(*name))
        && children.iter().all(|(name, item)| {
            plain_id(name, item).is_none()
                && Upload::named(name, false, &Directory::default()).is_none()
        })
}

fn is_code(name: impl AsRef<Path>) -> bool {
    languages::is_source(name.as_ref())
}

fn is_header(name: &str) -> bool {
    languages::is_header(name.as_ref())
}

/// The id that a name gives, and the item's path in its submission.
fn plain_id<'a>(name: &'a str, item: &Item) -> Option<(&'a str, &'a str)> {
    if matches!(name, ".." | "/" | "") || name.contains("_assignsubmission_") {
        return None;
    }
    if item.is_folder() {
        return Some((name.strip_suffix(".git").unwrap_or(name), ""));
    }
    if let Some((stem, _)) = archive::split_name(name) {
        return Some((stem, name));
    }
    if languages::is_artifact(name.as_ref()) {
        return Some((languages::entry_name(name.as_ref(), name.rsplit_once('.')?.0), name));
    }
    item.is_link().then_some((name, name))
}
