//! A competition's static site.

mod folder;
mod pages;
mod privacy;
mod selection;

use std::path::Path;

use askama::Template;

use self::folder::{ENTRIES, Pages, REPLAYS};
use self::pages::{CrossTablePage, EntryPage, Forfeited, IndexPage, Replay, Site};
use self::selection::{Highlight, Selection};
use super::replay;
use crate::games::Game;
use crate::model::Record;
use crate::store::RunLog;
use crate::support::file_names;
use crate::support::files::{FileError, InFile};
use crate::support::text::counted;
use crate::tournament::{Results, Standings};

/// The room for replay pages. The other pages of 200 entries take about 10 MB.
const REPLAY_BYTES: usize = 80_000_000;

/// Writes the site of a stored run into `folder`, in place of any site that is there.
pub fn write_site<G: Game>(
    folder: &Path,
    results: &Results<G>,
    standings: &Standings,
    log: &RunLog,
) -> Result<(), FileError> {
    let selections = Selection::for_each_row(results, standings);
    let site = Site::new(results, standings);
    let mut pages = Pages::new();
    let replays = add_replays(&mut pages, &selections, results, log)?;
    for (row, (selection, replays)) in selections.iter().zip(replays).enumerate() {
        let forfeits = forfeits::<G>(selection, log)?;
        let page = EntryPage { site: &site, row, replays, forfeits };
        pages.insert(site.links[row].clone(), page.render().in_file(folder)?);
    }
    pages.insert(
        "cross-table.html".into(),
        CrossTablePage { site: &site }.render().in_file(folder)?,
    );
    pages.insert("index.html".into(), IndexPage { site: &site }.render().in_file(folder)?);
    folder::publish(folder, &pages)?;
    log::info!("wrote {} to {}", counted(pages.len(), "page"), folder.display());
    Ok(())
}

fn entry_link(id: &str) -> String {
    format!("{ENTRIES}/{}", file_names::page(id))
}

/// Adds replay pages while there is room, and lists each row's. Every entry gets one kind of
/// highlight before any gets the next.
fn add_replays<G: Game>(
    pages: &mut Pages,
    selections: &[Selection],
    results: &Results<G>,
    log: &RunLog,
) -> Result<Vec<Vec<Replay>>, FileError> {
    let mut room = REPLAY_BYTES;
    let mut listed: Vec<Vec<Replay>> = selections.iter().map(|_| Vec::new()).collect();
    'full: for highlight in Highlight::ALL {
        for (selection, listed) in selections.iter().zip(&mut listed) {
            let Some(&meeting) = selection.highlight(highlight) else { continue };
            let link =
                format!("{REPLAYS}/{}", file_names::page(&results.schedule.game_id(meeting.slot)));
            if !pages.contains_key(&link) {
                let record = public_record::<G>(log, meeting.game.offset)?;
                let page =
                    replay::render(&record, None, Some("../index.html")).in_file(log.path())?;
                let Some(left) = room.checked_sub(page.len()) else { break 'full };
                room = left;
                pages.insert(link.clone(), page);
            }
            if listed.iter().all(|replay| replay.link != link) {
                listed.push(Replay { highlight, meeting, link });
            }
        }
    }
    Ok(listed)
}

fn forfeits<G: Game>(selection: &Selection, log: &RunLog) -> Result<Vec<Forfeited>, FileError> {
    let mut forfeits = Vec::new();
    for &meeting in &selection.forfeits {
        let fault = public_record::<G>(log, meeting.game.offset)?.outcome.fault;
        forfeits.extend(fault.map(|fault| Forfeited { meeting, fault }));
    }
    Ok(forfeits)
}

/// The only way in which a stored game reaches the site.
fn public_record<G: Game>(log: &RunLog, offset: u64) -> Result<Record<G>, FileError> {
    Ok(privacy::public(log.game_at(offset)?.record))
}
