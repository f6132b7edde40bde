//! Each student's private page: their submission, their grade, their faults and their losses.

mod grade;
mod losses;
mod next_steps;
mod page;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use askama::Template;
use jiff::Timestamp;

use self::grade::Grading;
use self::losses::Losses;
use self::page::{FeedbackPage, Student};
use super::nights::{Day, Nights};
use super::pages::Site;
use super::selection::Rows;
use crate::assessment::stored::Sheet;
use crate::entry::manifest;
use crate::model::EntryId;
use crate::store::{Roster, Submission, Submissions};
use crate::support::files::{FileError, InFile};
use crate::support::text::counted;
use crate::web::folder;
use crate::web::privacy::{PublicRun, shown_name};
use crate::web::reuse::reuse_or_render;

const PAGE: &str = "index.html";

/// Writes a folder with one page for each student of `roster`, which has their own ids. With
/// `only`, the pages of all others stay as they are.
pub fn write_feedback(
    folder: &Path,
    run: &PublicRun,
    nights: &Nights,
    (roster, submissions): (&Roster, &Submissions),
    sheet: Option<&Sheet>,
    only: Option<&BTreeSet<EntryId>>,
) -> Result<(), FileError> {
    let mut grades =
        sheet.map(|sheet| grade::cards(run.game(), sheet, roster)).transpose()?.unwrap_or_default();
    let students = students(roster);
    let place = |student: &Student| format!("{}/{PAGE}", manifest::folder_name(student.id));
    let places: Vec<String> = students.iter().map(place).collect();
    folder::check_free(folder, &places)?;

    let (site, rows) =
        (Site::new(run, nights), Rows::new(&run.results().schedule.roster, &run.standings));
    let reasons: HashMap<_, _> =
        run.standings.disqualified.iter().map(|one| (&one.entry, &one.reason)).collect();
    let has_begun = run.standings.games > 0 || site.shortfall.is_none();
    let held: HashMap<_, _> = roster.all_held().collect();
    for (student, place) in students.iter().zip(&places) {
        if only.is_some_and(|only| !only.contains(student.id)) {
            continue;
        }
        let public_id = run.id_of(student.id);
        let index = run.results().schedule.roster.find(&public_id);
        let nothing = Submission::default();
        let doubt = held.get(student.id).map(|&reason| reason.clone());
        let credit_is_pending = doubt.is_some() || (run.standings.games == 0 && !held.is_empty());
        let (pending, grade) = match (doubt, grades.remove(student.id)) {
            (_, Some(Grading::Done(card))) if card.is_decided => (None, Some(card)),
            (Some(reason), _) | (None, Some(Grading::Held(reason))) => (Some(reason), None),
            (None, Some(Grading::Done(card))) => (None, Some(card)),
            (None, None) => (None, None),
        };
        let mut page = FeedbackPage {
            site: &site,
            student,
            alias: Some(&public_id).filter(|_| run.has_alias(student.id)),
            submission: submissions.entries.get(student.id).unwrap_or(&nothing),
            disqualified: reasons.get(&public_id).copied(),
            row: index.and_then(|index| rows.of(index)).filter(|_| has_begun),
            pending,
            credit_is_pending,
            grade,
            losses: match index {
                Some(index) => Losses::of(run, &rows, index, folder)?,
                None => Losses::default(),
            },
            next_steps: Vec::new(),
            written: None,
        };
        page.next_steps = next_steps::of(&page, run.game());
        // With the games' records in place of their films, a page holds all that decides it.
        let draft = page.render().in_file(folder)?;
        let html = reuse_or_render(run.game(), folder, place, &draft, || {
            page.film(run, folder)?;
            page.written = Some(Day::of(Timestamp::now()));
            page.render().in_file(folder)
        })?;
        folder::write(folder, place, &html)?;
    }
    folder::remove_others(folder, PAGE, &places.iter().collect())?;
    log::info!("wrote feedback for {} to {}", counted(students.len(), "entry"), folder.display());
    Ok(())
}

fn students(roster: &Roster) -> Vec<Student<'_>> {
    let able = roster.students().map(|profile| Student {
        id: &profile.entry,
        name: shown_name(&profile.entry, &profile.name),
        commit: profile.commit.as_ref(),
        class: profile.class.as_ref(),
        rejected: None,
    });
    let rejected = roster.rejected.iter().map(|rejection| Student {
        id: &rejection.entry,
        name: rejection.entry.as_name(),
        commit: rejection.commit.as_ref(),
        class: None,
        rejected: Some(rejection),
    });
    able.chain(rejected).collect()
}
