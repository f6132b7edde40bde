//! Gathers what students are told about their submissions, from collections and from builds.

use std::collections::hash_map::{self, HashMap};
use std::fs;
use std::path::Path;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::RunError;
use crate::arena::Arena;
use crate::entry::manifest::{FileName, Manifest, Row, STARTER, Status, Timing};
use crate::entry::{Candidate, Origin, Profile, Rejection, Source};
use crate::model::{EntryId, GameRef};
use crate::store::{Roster, Submission, Submissions};
use crate::support::files::FileError;
use crate::support::text::{Label, printable};

/// A compiler's first messages are the ones that matter.
const LONGEST_LOG: usize = 32_000;

/// The candidates have been admitted in `arena`, so nothing is built again.
pub(super) fn gather(candidates: &[Candidate], arena: &Arena) -> Result<Submissions, RunError> {
    let mut manifests = HashMap::new();
    let mut submissions = Submissions::default();
    for Candidate { id, origin } in candidates {
        let submission = match origin.bare() {
            Origin::Collected(collected) => {
                let root = collected.folder.parent().unwrap_or(Path::new(""));
                let (rows, zone) = match manifests.entry(root) {
                    hash_map::Entry::Occupied(known) => known.into_mut(),
                    hash_map::Entry::Vacant(new) => new.insert(rows_by_id(arena.game(), root)?),
                };
                rows.get(&collected.id).map(|row| of_row(row, root, zone)).unwrap_or_default()
            }
            Origin::Project(folder) => {
                let build = arena.builder().build_class(arena.game(), folder, origin.class())?;
                Submission { build_log: excerpt(&build.log), ..Submission::default() }
            }
            _ => continue,
        };
        if submission != Submission::default() {
            submissions.entries.insert(id.clone(), submission);
        }
    }
    Ok(submissions)
}

/// A stored run's roster and submissions, with its students as a newer collection has them. An
/// entry keeps the revision with which it has played.
pub fn as_collected(
    game: GameRef,
    (stored, told): (&Roster, &Submissions),
    collection: &Path,
) -> Result<(Roster, Submissions), FileError> {
    let (mut roster, mut submissions) = (stored.terms(), Submissions::default());
    let class = Manifest::read(game, collection)?;
    let zone = class.time_zone();
    for row in class.entries {
        let (id, mut submission) = (&row.entry, of_row(&row, collection, &zone));
        let played = stored.find(id).map(|index| &stored.entries[index]);
        let is_as_played = told.has_version_of(&row);
        let refusal = stored.rejected.iter().find(|it| it.entry == *id && !it.held && is_as_played);
        let (commit, held) = (row.commit.clone(), row.status == Status::Held);
        let reason = row.reason.clone().unwrap_or_default();
        match (&submission.revision, refusal.filter(|_| !held)) {
            (None, _) => {
                roster.rejected.push(Rejection { entry: id.clone(), reason, commit, held });
            }
            (Some(_), Some(refusal)) => {
                roster.rejected.push(Rejection { commit, ..refusal.clone() });
            }
            (Some(revision), None) => {
                let new = || Profile {
                    entry: id.clone(),
                    name: id.as_name(),
                    revision: revision.clone(),
                    source: Source::named(id),
                    prints: false,
                    commit: None,
                    class: None,
                };
                roster.entries.push(Profile { commit, ..played.cloned().unwrap_or_else(new) });
                roster.held.extend(held.then(|| (id.clone(), reason)));
            }
        }
        let news = match (played, &submission.revision) {
            _ if is_as_played => None,
            (Some(_), _) => {
                Some("The competition was last played with an earlier version of yours.")
            }
            (None, Some(_)) => Some("Your entry will play in the next competition."),
            (None, None) => None,
        };
        submission.remarks.extend(news.map(Label::new));
        submissions.entries.insert(row.entry, submission);
    }
    Ok((roster, submissions))
}

fn rows_by_id(
    game: GameRef,
    collection: &Path,
) -> Result<(HashMap<EntryId, Row>, TimeZone), FileError> {
    let class = Manifest::read(game, collection)?;
    let zone = class.time_zone();
    Ok((class.entries.into_iter().map(|row| (row.entry.clone(), row)).collect(), zone))
}

fn of_row(row: &Row, collection: &Path, zone: &TimeZone) -> Submission {
    let read = |log: Option<&FileName>| match log.map(|it| fs::read(row.path_of(collection, it))) {
        Some(Ok(bytes)) => excerpt(&String::from_utf8_lossy(&bytes)),
        Some(Err(error)) => format!("[The build log could not be read: {error}]"),
        None => String::new(),
    };
    let failed = row.late_work.last().filter(|work| work.status == Status::Failed);
    let says_more =
        |log: &String| failed.and_then(|it| it.reason.as_deref()) != Some(log.trim_end());
    let late_log = Some(read(failed.and_then(|work| work.log.as_ref()))).filter(says_more);
    Submission {
        alias: row.members.iter().find_map(|member| member.columns.get("alias")).cloned(),
        late: row.late && row.late_work.is_empty(),
        revision: row.artifact.as_ref().map(|artifact| artifact.revision.clone()),
        decision: row.decision.as_ref().map(|decision| decision.reason.clone()),
        remarks: remarks(row),
        is_missing: row.status == Status::Missing,
        deadline: row
            .deadline
            .map(|at| at.to_zoned_datetime(zone.clone()).strftime("%F %R %:Q").to_string().into()),
        is_past_deadline: row.deadline.is_some_and(|deadline| deadline < Timestamp::now()),
        takes_late_work: row.late_until.is_some_and(|end| Timestamp::now() <= end),
        build_log: read(row.log.as_ref()),
        late_build_log: late_log.unwrap_or_default(),
    }
}

/// What a row says that its author can act on. Its likeness to others' work is for the staff alone.
fn remarks(row: &Row) -> Vec<Label> {
    let mut remarks = Vec::new();
    if let Some(branch) = &row.newer_branch {
        remarks.push(format!(
            "Your branch {branch} has newer work than the branch that counts. If that is your work, merge it before the deadline, or tell the staff."
        ));
    }
    if row.same_as_bundled.as_deref() == Some(STARTER) && row.late_work.is_empty() {
        remarks.push("What you handed in is the untouched starter.".into());
    }
    if row.unreachable {
        remarks.push("Your repository could not be reached the last time.".into());
    }
    if row.timing == Some(Timing::MarkedLate) {
        remarks.push("Canvas marks your submission as late.".into());
    }
    remarks.into_iter().map(Label::from).collect()
}

fn excerpt(log: &str) -> String {
    let (kept, rest) = log.split_at(log.floor_char_boundary(LONGEST_LOG));
    if rest.is_empty() {
        return printable(kept);
    }
    format!("{}\n[{} more bytes are left out]", printable(kept), rest.len())
}
