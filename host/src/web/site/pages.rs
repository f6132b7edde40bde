//! What the site's templates are given.

use std::collections::BTreeSet;

use askama::Template;

use super::nights::Nights;
use super::selection::{Highlight, Meeting};
use crate::model::{EntryId, Forfeit, Tally};
use crate::report::percent;
use crate::store::Aliases;
use crate::support::file_names;
use crate::support::text::counted;
use crate::tournament::{Shortfall, Standing, Standings};
use crate::web::privacy::PublicRun;

pub const ENTRIES: &str = "entries";
pub const STYLE: &str = include_str!("../assets/site.css");
pub const SCRIPT: &str = include_str!("../assets/tables.js");

/// What every page may show. It has no `Profile`, since that holds a local path.
pub struct Site<'a> {
    pub game: &'static str,
    /// What stands for a course's own game in a command, where the reader must put their copy's path.
    pub own_game: Option<&'static str>,
    /// The competition's own name.
    pub title: Option<&'a str>,
    pub seats: [&'static str; 2],
    sizes: &'a [i32],
    is_gauntlet: bool,
    is_anonymous: bool,
    pub standings: &'a Standings,
    pub nights: &'a Nights,
    /// Why the results are not final, unless they are.
    pub shortfall: Option<Shortfall>,
    /// The entries without a rank. Neither their order nor anything else may say why they have none.
    unranked: BTreeSet<&'a EntryId>,
    /// The ratings at the two ends of the intervals' scale.
    scale: [f64; 2],
    /// The page of each row's entry.
    pub links: Vec<String>,
}

impl<'a> Site<'a> {
    pub fn new(run: &'a PublicRun, nights: &'a Nights) -> Self {
        let (schedule, standings) = (&run.results().schedule, &run.standings);
        let unranked = standings.disqualified.iter().chain(&schedule.roster.rejected);
        Self {
            game: run.game().title,
            own_game: run.game().plugin().map(|_| run.game().name),
            title: schedule.roster.title.as_deref(),
            seats: run.game().seats,
            sizes: &schedule.settings.sizes,
            is_gauntlet: schedule.roster.gauntlet,
            is_anonymous: run.is_anonymous(),
            standings,
            nights,
            shortfall: run.results().shortfall(),
            unranked: unranked.map(|one| &one.entry).collect(),
            scale: [
                standings.everyone().map(|row| row.rating_low).fold(-1.0, f64::min),
                standings.everyone().map(|row| row.rating_high).fold(1.0, f64::max),
            ],
            links: standings.everyone().map(|row| entry_link(run, row)).collect(),
        }
    }

    /// What the competition is called.
    pub fn name(&self) -> &str {
        self.title.unwrap_or(self.game)
    }

    fn has_hall(&self) -> bool {
        self.standings.rows.iter().any(|row| row.hall_of_fame)
    }

    fn has_tie_breaks(&self) -> bool {
        self.standings.rows.iter().any(|row| row.tie_break.is_some())
    }

    fn heading(&self) -> &'static str {
        if self.has_hall() {
            "Hall of Fame"
        } else if self.shortfall.is_some() {
            "Results so far"
        } else {
            "Results"
        }
    }

    /// The rows that the cross-table has, and those that it has as columns.
    fn cross_table_shape(&self) -> [std::ops::Range<usize>; 2] {
        let (ranked, all) = (self.standings.rows.len(), self.links.len());
        if self.is_gauntlet { [0..ranked, ranked..all] } else { [0..all, 0..all] }
    }

    /// Those whom the entry in a row met, by their rows.
    pub fn opponents(&self, row: usize) -> impl Iterator<Item = (usize, &Standing, Tally)> {
        let met = self.standings.cross_table[row].iter();
        met.map(|(&other, &tally)| (other, self.standings.row(other), tally))
    }

    /// The custom properties that place a row's interval on the common scale.
    fn interval_style(&self, row: &Standing) -> String {
        let [least, most] = self.scale;
        let [low, at, high] = [row.rating_low, row.rating, row.rating_high]
            .map(|rating| 100.0 * (rating - least) / (most - least));
        format!("--low:{low:.1}%;--at:{at:.1}%;--high:{high:.1}%")
    }
}

/// A share of the points in whole percent, and which of the heat map's seven shades it has.
pub fn heat(tally: &Tally) -> Option<(u8, u8)> {
    tally.share().map(|share| ((100.0 * share).round() as u8, (6.0 * share).round() as u8))
}

/// What stands before an id in the cross-table.
fn prefix(row: &Standing) -> String {
    if row.is_staff() { "Staff:".into() } else { format!("{}.", row.rank) }
}

#[derive(Template)]
#[template(path = "index.html")]
pub struct IndexPage<'a> {
    pub site: &'a Site<'a>,
}

#[derive(Template)]
#[template(path = "cross_table.html")]
pub struct CrossTablePage<'a> {
    pub site: &'a Site<'a>,
}

#[derive(Template)]
#[template(path = "entry.html")]
pub struct EntryPage<'a> {
    pub site: &'a Site<'a>,
    /// The entry's row in the standings.
    pub row: usize,
    pub replays: Vec<Replay>,
    pub forfeits: Vec<Forfeited>,
}

/// A game that has a page.
pub struct Replay {
    /// Why it is there. One game can be there for several reasons.
    pub highlights: Vec<Highlight>,
    pub meeting: Meeting,
    pub link: String,
}

/// A game that the entry forfeited.
pub struct Forfeited {
    pub meeting: Meeting,
    pub fault: Forfeit,
}

fn entry_link(run: &PublicRun, row: &Standing) -> String {
    let is_alias = run.is_anonymous() && !row.is_staff();
    let name = if is_alias { Aliases::plain(&row.entry) } else { row.entry.to_string() };
    format!("{ENTRIES}/{}", file_names::page(&name))
}
