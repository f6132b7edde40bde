//! A competition's static site, and each student's private page.

mod feedback;
mod nights;
mod pages;
mod selection;

use std::path::Path;

use askama::Template;

pub(super) use self::feedback::write_feedback;
pub(super) use self::nights::Nights;
use self::pages::{CrossTablePage, ENTRIES, EntryPage, Forfeited, IndexPage, Replay, Site};
use self::selection::{Highlight, Selection};
use super::folder::{self, Pages};
use super::privacy::PublicRun;
use super::replay;
use super::reuse::reuse_or_render;
use crate::support::file_names;
use crate::support::files::{FileError, InFile};
use crate::support::text::counted;

const REPLAYS: &str = "replays";

/// The room for replay pages. The other pages of 200 entries take about 10 MB.
const REPLAY_BYTES: usize = 80_000_000;

/// Writes the site of a stored run into `folder`, in place of any site that is there.
pub(super) fn write_site(folder: &Path, run: &PublicRun, nights: &Nights) -> Result<(), FileError> {
    let selections = Selection::for_each_row(run.results(), &run.standings);
    let site = Site::new(run, nights);
    let mut pages = Pages::new();
    let replays = add_replays(&mut pages, &selections, run, folder)?;
    for (row, (selection, replays)) in selections.iter().zip(replays).enumerate() {
        let page = EntryPage { site: &site, row, replays, forfeits: forfeits(selection, run)? };
        pages.insert(site.links[row].clone(), page.render().in_file(folder)?);
    }
    pages.insert(
        "cross-table.html".into(),
        CrossTablePage { site: &site }.render().in_file(folder)?,
    );
    pages.insert(super::INDEX.into(), IndexPage { site: &site }.render().in_file(folder)?);
    let others = folder::publish(folder, &pages, &[ENTRIES, REPLAYS])?;
    if let Some(first) = others.first().filter(|_| run.is_anonymous()) {
        log::warn!(
            "beside its pages, the site has {} that Joust leaves alone, such as {}; make sure that no student is named there",
            counted(others.len(), "file"),
            first.display()
        );
    }
    log::info!("the site in {} has {}", folder.display(), counted(pages.len(), "page"));
    Ok(())
}

/// Adds replay pages while there is room, and lists each row's. Every entry gets one kind of
/// highlight before any gets the next.
fn add_replays(
    pages: &mut Pages,
    selections: &[Selection],
    run: &PublicRun,
    folder: &Path,
) -> Result<Vec<Vec<Replay>>, FileError> {
    let mut room = REPLAY_BYTES;
    let mut listed: Vec<Vec<Replay>> = selections.iter().map(|_| Vec::new()).collect();
    'full: for highlight in Highlight::ALL {
        for (selection, listed) in selections.iter().zip(&mut listed) {
            let Some(&meeting) = selection.highlight(highlight) else { continue };
            let game = run.results().schedule.game_id(meeting.slot);
            let link = format!("{REPLAYS}/{}", file_names::page(&game));
            if !pages.contains_key(&link) {
                let record = run.record(meeting.game.offset)?;
                let inputs = serde_json::to_string(&record).in_file(folder)?;
                let render = || replay::render(&record, Some("../index.html")).in_file(folder);
                let page = reuse_or_render(run.game(), folder, &link, &inputs, render)?;
                let Some(left) = room.checked_sub(page.len()) else { break 'full };
                room = left;
                pages.insert(link.clone(), page);
            }
            match listed.iter_mut().find(|replay| replay.link == link) {
                Some(replay) => replay.highlights.push(highlight),
                None => listed.push(Replay { highlights: vec![highlight], meeting, link }),
            }
        }
    }
    Ok(listed)
}

fn forfeits(selection: &Selection, run: &PublicRun) -> Result<Vec<Forfeited>, FileError> {
    let mut forfeits = Vec::new();
    for &meeting in &selection.forfeits {
        let fault = run.record(meeting.game.offset)?.outcome.fault;
        forfeits.extend(fault.map(|fault| Forfeited { meeting, fault }));
    }
    Ok(forfeits)
}
