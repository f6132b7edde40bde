//! The `[[decision]]` tables, with which staff settle a case.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use serde::Deserialize;

use super::file::{self, DecisionKeys};
use crate::entry::Decision;
use crate::model::EntryId;
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

/// The decisions in a course file, or in a file that has nothing else.
pub fn read_decisions(path: &Path) -> Result<BTreeMap<EntryId, Decision>, FileError> {
    #[derive(Deserialize)]
    struct Decisions {
        #[serde(default)]
        decision: Vec<DecisionKeys>,
    }

    file::parse::<Decisions>(&files::read_text(path)?)
        .and_then(|file| checked(&file.decision))
        .in_file(path)
}

/// The decisions by id, or what is wrong with one.
pub(super) fn checked(tables: &[DecisionKeys]) -> Result<BTreeMap<EntryId, Decision>, String> {
    let mut ids = HashSet::new();
    let decisions = tables.iter().map(|keys| {
        let id = EntryId::new(keys.id.0.trim());
        let is_first = ids.insert(id.to_lowercase());
        let decision = if is_first { decision(keys) } else { Err("there are two; make them one") };
        decision
            .map_err(|why| format!("the [[decision]] on {id}: {why}"))
            .map(|decision| (id, decision))
    });
    decisions.collect()
}

fn decision(keys: &DecisionKeys) -> Result<Decision, &'static str> {
    let label = |text: &Option<String>| text.as_deref().map(|text| Label::new(text.trim()));
    let decision = Decision {
        reason: Label::new(keys.reason.trim()),
        commit: keys.commit.as_ref().map(|digits| Label::new(&digits.0.trim().to_lowercase())),
        project: label(&keys.project),
        class: label(&keys.class),
        graded_class: label(&keys.graded_class),
        score: keys.score,
    };
    let is_hash = |digits: &Label| {
        (4..=64).contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit())
    };
    let is_class = |name: &Label| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._$".contains(c))
    };
    if decision.reason.is_empty() {
        Err("give a reason, which the student gets to read")
    } else if !decision.commit.iter().all(is_hash) {
        Err("a commit is its hash, or at least its first four digits")
    } else if !decision.class.iter().chain(&decision.graded_class).all(is_class) {
        Err("write a class like Digger or competition.Digger")
    } else {
        Ok(decision)
    }
}
