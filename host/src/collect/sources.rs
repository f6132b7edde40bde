//! Finds the submissions in a folder or a zip, and whose each is, from the names alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::gradescope;
use super::item::Item;
use super::tree::is_clutter;
use crate::entry::manifest::{Manifest, Service};
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

const MOODLE_MARK: &str = "_assignsubmission_file";

/// What one student or team handed in.
#[derive(Clone, Debug)]
pub(super) struct Submission {
    /// Where it is, for people.
    pub place: Label,
    pub owners: Vec<Owner>,
    /// Each file or folder, with its path in the submission.
    pub items: Vec<(PathBuf, Item)>,
    /// When the service received it.
    pub received: Option<Timestamp>,
    /// Whether the service calls it late.
    pub is_marked_late: bool,
    /// When the service received the owners' other attempts, whose files are not in the download.
    pub other_attempts: Vec<Timestamp>,
}

/// What a submission says of whose it is.
#[derive(Clone, Debug, Default)]
pub(super) struct Owner {
    /// `None` where the id is the name of a folder or a file.
    pub service: Option<Service>,
    pub id: Label,
    pub name: Option<Label>,
    pub email: Option<Label>,
}

/// All that the sources hold.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub submissions: Vec<Submission>,
    /// What is no submission.
    pub strays: Vec<Label>,
}

impl Submission {
    pub fn new(place: &Path, owners: Vec<Owner>, items: Vec<(PathBuf, Item)>) -> Self {
        Self {
            place: Label::of_path(place),
            owners,
            items,
            received: None,
            is_marked_late: false,
            other_attempts: Vec::new(),
        }
    }

    /// The folder that it is, unless it came through a service.
    pub fn folder(&self) -> Option<&Item> {
        let is_plain =
            self.received.is_none() && self.owners.iter().all(|owner| owner.service.is_none());
        self.items.first().filter(|_| is_plain).map(|(_, item)| item)
    }
}

impl Found {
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
            gradescope::search(self, &place, children)?;
        } else if is_one_project(&children) {
            let cause =
                "this is one project; name the folder or zip that holds one for each student";
            return Err(FileError::new(source, cause));
        } else {
            self.add_each(&place, children);
        }
        if self.submissions.len() == before {
            return Err(FileError::new(
                source,
                "it holds no submission: no folder, zip or library",
            ));
        }
        Ok(())
    }

    fn add_each(&mut self, source: &Path, children: BTreeMap<String, Item>) {
        let mut uploads: BTreeMap<_, Submission> = BTreeMap::new();
        for (name, item) in children {
            let place = source.join(&name);
            if let Some(Upload { owner, file, is_late }) = Upload::named(&name, item.is_folder()) {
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
            } else {
                self.strays.push(Label::new(&format!("{}/{name}", source.display())));
            }
        }
        for ((service, _), mut submission) in uploads {
            if service == Some(Service::Canvas) {
                restore_names(&mut submission.items);
            }
            self.submissions.push(submission);
        }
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
    if let [(name, only)] = Vec::from_iter(&children)[..]
        && only.is_folder()
        && Upload::named(name, true).is_none()
        && let Ok(inner) = visible(only)
    {
        let is_download = inner.iter().any(|(name, item)| {
            name == gradescope::METADATA || Upload::named(name, item.is_folder()).is_some()
        });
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

/// The id that a name gives, and the item's path in its submission.
fn plain_id<'a>(name: &'a str, item: &Item) -> Option<(&'a str, &'a str)> {
    if matches!(name, ".." | "/" | "") || name.contains("_assignsubmission_") {
        return None;
    }
    if item.is_folder() {
        return Some((name.strip_suffix(".git").unwrap_or(name), ""));
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    match extension.to_lowercase().as_str() {
        "zip" | "jar" => Some((stem, name)),
        "so" | "dylib" | "dll" => {
            Some((stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(stem), name))
        }
        _ if item.is_link() => Some((name, name)),
        _ => None,
    }
}

/// A file or folder that a service has named.
struct Upload {
    owner: Owner,
    /// The name that the student gave it, or none for a folder of their files.
    file: String,
    is_late: bool,
}

impl Upload {
    fn named(name: &str, is_folder: bool) -> Option<Self> {
        match name.split_once(MOODLE_MARK) {
            Some((owner, file)) => Self::of_moodle(owner, file),
            None if is_folder => None,
            None => Self::of_canvas(name),
        }
    }

    /// `FULL NAME_PARTICIPANTID`, and what follows the mark.
    fn of_moodle(owner: &str, file: &str) -> Option<Self> {
        let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = file.strip_prefix('_').unwrap_or(file).into();
        Some(Self { owner: Owner::at(Service::Moodle, id, name), file, is_late: false })
    }

    /// `LASTFIRST[_LATE]_USERID_ATTACHMENTID_FILE`, or `[LATE_]anon_ID_ATTACHMENTID_FILE`.
    fn of_canvas(name: &str) -> Option<Self> {
        let words: Vec<_> = name.split('_').collect();
        let is_id = |at: usize| {
            (is_number(words[at]) || words[at - 1] == "anon") && is_number(words[at + 1])
        };
        let at = (1..words.len().saturating_sub(2)).find(|&at| is_id(at))?;
        let name: String =
            words[..at].iter().filter(|word| !matches!(**word, "LATE" | "anon")).copied().collect();
        Some(Self {
            owner: Owner::at(Service::Canvas, words[at], &name),
            file: words[at + 2..].join("_"),
            is_late: words[..at].contains(&"LATE"),
        })
    }
}

impl Owner {
    pub fn at(service: Service, id: &str, name: &str) -> Self {
        let name = (!name.is_empty()).then(|| Label::new(name));
        Self { service: Some(service), id: Label::new(id), name, email: None }
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Canvas calls a file that is handed in again `joust-1.h`, which no `#include` finds.
fn restore_names(items: &mut Vec<(PathBuf, Item)>) {
    for index in 0..items.len() {
        let name = items[index].0.to_string_lossy();
        let Some((stem, extension)) = name.rsplit_once('.') else { continue };
        let Some((stem, _)) = stem.rsplit_once('-').filter(|(_, count)| is_number(count)) else {
            continue;
        };
        let first_name = PathBuf::from(format!("{stem}.{extension}"));
        if items.iter().any(|(other, _)| *other == first_name) {
            continue;
        }
        // A header may really have had that name, and a second copy of one does no harm.
        if matches!(extension, "h" | "hpp") {
            items.push((first_name, items[index].1.clone()));
        } else {
            items[index].0 = first_name;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_services_names_give_the_id_and_the_file() {
        let read = |name| {
            let Upload { owner, file, is_late } = Upload::named(name, false)?;
            Some(format!("{} {:?} {file} {is_late}", owner.id, &*owner.name.unwrap_or_default()))
        };
        for (name, expected) in [
            ("ones_11_900_my_2_3_entry.c", r#"11 "ones" my_2_3_entry.c false"#),
            ("ones_LATE_11_900_a.zip", r#"11 "ones" a.zip true"#),
            ("LATE_anon_x7Kq_900_a.zip", r#"x7Kq "" a.zip true"#),
            ("S One_12_assignsubmission_file_", r#"12 "S One"  false"#),
            ("S_One_12_assignsubmission_file_a_b.c", r#"12 "S_One" a_b.c false"#),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected));
        }
        assert_eq!(["s01.zip", "a_1_2", "_"].map(read), [None, None, None]);
    }
}
