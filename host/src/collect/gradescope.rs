//! Gradescope's export: a folder for each submission, and a file that says whose each is.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use yaml_rust2::{Yaml, YamlLoader};

use super::Deadline;
use super::error::Trouble;
use super::item::Item;
use super::sources::{Found, Owner, Submission};
use super::tree::Tree;
use crate::entry::manifest::Service;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

pub(super) const METADATA: &str = "submission_metadata.yml";

/// Adds the submissions of an export that holds `children`.
pub(super) fn search(
    found: &mut Found,
    export: &Path,
    mut children: BTreeMap<String, Item>,
) -> Result<(), FileError> {
    let path = export.join(METADATA);
    let Some(metadata) = children.remove(METADATA) else { return Ok(()) };
    let mut tree = Tree::new_in(&std::env::temp_dir())?;
    metadata.copy(&mut tree, METADATA.as_ref(), |_| false).map_err(|trouble| match trouble {
        Trouble::Row(flaw) => FileError::new(&path, flaw),
        Trouble::Fatal(error) => FileError::new(&path, error),
    })?;
    let text = fs::read_to_string(tree.root().join(METADATA)).in_file(&path)?;
    let documents = YamlLoader::load_from_str(&quote_ids(&text)).in_file(&path)?;
    let records = documents.first().filter(|records| records.is_hash());
    let records = records.ok_or("it lists no submissions").in_file(&path)?;

    for (name, item) in children {
        let place = export.join(&name);
        if !item.is_folder() || !name.starts_with("submission_") {
            found.strays.push(Label::new(&format!("{}/{name}", export.display())));
            continue;
        }
        let record = &records[name.as_str()];
        let submitters = record[":submitters"].as_vec().into_iter().flatten();
        let mut owners: Vec<_> = submitters.filter_map(owner).collect();
        if owners.is_empty() {
            owners.push(Owner { id: Label::new(&name), ..Owner::default() });
        }
        let mut submission = Submission::new(&place, owners, vec![(PathBuf::new(), item)]);
        if let Some(text) = record[":created_at"].as_str() {
            let time = Deadline::parse(text, &TimeZone::UTC);
            let time = time.map_err(|_| format!("{name} was created at {text}, which is no time"));
            submission.received = Some(time.in_file(&path)?.at);
        }
        found.submissions.push(submission);
    }
    Ok(())
}

/// Without quotes, the id 007 would be read as the number 7.
fn quote_ids(text: &str) -> String {
    let quoted =
        text.trim_start_matches('\u{feff}').lines().map(|line| match line.split_once(":sid: ") {
            Some((start, id)) if id.trim().bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("{start}:sid: '{}'\n", id.trim())
            }
            _ => format!("{line}\n"),
        });
    quoted.collect()
}

fn owner(submitter: &Yaml) -> Option<Owner> {
    let [id, email, name] = [":sid", ":email", ":name"]
        .map(|key| submitter[key].as_str().map(str::trim).filter(|text| !text.is_empty()));
    let owner = Owner::at(Service::Gradescope, id.or(email).or(name)?, name.unwrap_or_default());
    Some(Owner { email: email.map(Label::new), ..owner })
}
