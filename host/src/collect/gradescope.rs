//! Gradescope's export: a folder for each submission, and a file that says whose each is.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use yaml_rust2::{Yaml, YamlLoader};

use super::Deadline;
use super::item::Item;
use super::submission::{Owner, Submission};
use super::tree::Tree;
use crate::entry::manifest::Service;
use crate::model::Blame;
use crate::support::encoding;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

pub(super) const METADATA: &str = "submission_metadata.yml";

/// The submissions of an export that holds `children`, and the names of the other children.
pub(super) fn read(
    export: &Path,
    mut children: BTreeMap<String, Item>,
) -> Result<(Vec<Submission>, Vec<String>), FileError> {
    let path = export.join(METADATA);
    let Some(metadata) = children.remove(METADATA) else { return Ok(Default::default()) };
    let mut tree = Tree::new_in(&std::env::temp_dir())?;
    metadata.copy(&mut tree, METADATA.as_ref(), |_| false).map_err(|blame| match blame {
        Blame::Entry(error) => FileError::new(&path, error),
        Blame::Host(error) => FileError::new(&path, error),
    })?;
    let bytes = fs::read(tree.root().join(METADATA)).in_file(&path)?;
    let text = encoding::decode(&bytes).in_file(&path)?;
    let documents = YamlLoader::load_from_str(&quote_ids(&text)).in_file(&path)?;
    // Each `...` between two records ends a document.
    let records = documents.iter().filter_map(Yaml::as_hash).flatten();
    let mut records: BTreeMap<_, _> =
        records.filter_map(|(name, record)| Some((name.as_str()?, record))).collect();
    if records.is_empty() {
        return Err(FileError::new(&path, "it lists no submissions; export the submissions again"));
    }

    let submission = |name: &str, record, items| {
        let times =
            |why| FileError::new(&path, format!("{name} was created at {why}, which is no time"));
        submission(export, name, record, items).map_err(times)
    };
    let (mut submissions, mut strays) = (Vec::new(), Vec::new());
    for (name, item) in children {
        if item.is_folder() && name.starts_with("submission_") {
            let record = records.remove(name.as_str()).unwrap_or(&Yaml::Null);
            submissions.push(submission(&name, record, vec![(PathBuf::new(), item)])?);
        } else {
            strays.push(name);
        }
    }
    for (name, record) in records.into_iter().filter(|(_, it)| submitters(it).next().is_some()) {
        submissions.push(submission(name, record, Vec::new())?);
    }
    Ok((submissions, strays))
}

/// Fails with the text that is no time.
fn submission<'a>(
    export: &Path,
    name: &str,
    record: &'a Yaml,
    items: Vec<(PathBuf, Item)>,
) -> Result<Submission, &'a str> {
    let mut owners: Vec<_> = submitters(record).collect();
    if owners.is_empty() {
        owners.push(Owner { id: Label::new(name), ..Owner::default() });
    }
    let history = record[":history"].as_vec().into_iter().flatten();
    Ok(Submission {
        received: created_at(record).transpose()?,
        other_attempts: history.filter_map(created_at).collect::<Result<_, _>>()?,
        ..Submission::new(&export.join(name), owners, items)
    })
}

fn created_at(attempt: &Yaml) -> Option<Result<Timestamp, &str>> {
    let text = attempt[":created_at"].as_str()?;
    Some(Deadline::parse(text, &TimeZone::UTC).map(|time| time.at).map_err(|_| text))
}

fn submitters(record: &Yaml) -> impl Iterator<Item = Owner> {
    record[":submitters"].as_vec().into_iter().flatten().filter_map(owner)
}

/// Without quotes, the id 007 would be read as the number 7.
fn quote_ids(text: &str) -> String {
    let quoted = text.lines().map(|line| match line.split_once(":sid: ") {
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
