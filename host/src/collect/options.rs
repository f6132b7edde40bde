//! What a user asks to be collected.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::Deadline;
use crate::entry::{Decision, LatePolicy};
use crate::model::EntryId;

/// How long one git command may take, unless the user says otherwise.
pub const USUAL_FETCH_LIMIT: Duration = Duration::from_mins(2);

/// What they may say, in seconds.
pub const FETCH_LIMITS: RangeInclusive<i64> = 1..=86_400;

/// What to collect.
#[derive(Clone, Debug)]
pub struct CollectOptions {
    /// Folders and zips with one submission for each student.
    pub sources: Vec<PathBuf>,
    /// The same for other terms, whose entries are only compared with.
    pub earlier: Vec<PathBuf>,
    /// The entries that staff handed out to start from.
    pub starters: Vec<PathBuf>,
    /// The folder of entries.
    pub out: PathBuf,
    /// The class's students. Without it, they are whoever handed something in.
    pub roster: Option<PathBuf>,
    /// The roster's column of ids.
    pub id_column: Option<String>,
    /// Where the repositories are, with roster columns in braces.
    pub url: Option<String>,
    /// The branch to take in place of each repository's default.
    pub branch: Option<String>,
    /// For everyone without an extension. Without it, the stored one stands.
    pub deadline: Option<Deadline>,
    /// What is taken after the deadline. Without it, the stored one stands.
    pub late: Option<LatePolicy>,
    /// What staff have decided. Without them, the stored ones stand.
    pub decisions: Option<BTreeMap<EntryId, Decision>>,
    /// How long one git command may take.
    pub fetch_limit: Duration,
}

impl CollectOptions {
    /// For whoever has handed in at `source`, with no deadline.
    pub(super) fn of(source: PathBuf, out: PathBuf) -> Self {
        Self {
            sources: vec![source],
            earlier: Vec::new(),
            starters: Vec::new(),
            out,
            roster: None,
            id_column: None,
            url: None,
            branch: None,
            deadline: None,
            late: None,
            decisions: None,
            fetch_limit: USUAL_FETCH_LIMIT,
        }
    }
}
