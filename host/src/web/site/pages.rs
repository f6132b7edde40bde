//! What the site's templates are given.

use askama::Template;

use super::entry_link;
use super::privacy::without_folders;
use super::selection::{Highlight, Meeting};
use crate::entry::Rejection;
use crate::games::Game;
use crate::model::{EntryId, Forfeit, Tally};
use crate::report::percent;
use crate::store::Settings;
use crate::support::text::{Label, counted};
use crate::tournament::{Results, Shortfall, Standing, Standings};

const STYLE: &str = include_str!("../assets/site.css");
const SORTING: &str = include_str!("../assets/sorting.js");

/// What every page may show. It has no `Profile`, since that holds a local path.
pub struct Site<'a> {
    game: &'static str,
    seats: [&'static str; 2],
    settings: &'a Settings,
    standings: &'a Standings,
    /// Why the results are not final, unless they are.
    shortfall: Option<Shortfall>,
    /// The entries without a rank: why not in a word, the id, and the reason.
    unranked: Vec<(&'static str, &'a EntryId, Label)>,
    /// The ratings at the two ends of the intervals' scale.
    scale: [f64; 2],
    /// The page of each row's entry.
    pub links: Vec<String>,
}

impl<'a> Site<'a> {
    pub fn new<G: Game>(results: &'a Results<G>, standings: &'a Standings) -> Self {
        let rows = &standings.rows;
        let unranked = |status, rejections: &'a [Rejection]| {
            rejections.iter().map(move |one| (status, &one.entry, without_folders(&one.reason)))
        };
        Self {
            game: G::TITLE,
            seats: G::SEATS,
            settings: &results.schedule.settings,
            standings,
            shortfall: results.shortfall(),
            unranked: unranked("disqualified", &standings.disqualified)
                .chain(unranked("rejected", &results.schedule.roster.rejected))
                .collect(),
            scale: [
                rows.iter().map(|row| row.rating_low).fold(-1.0, f64::min),
                rows.iter().map(|row| row.rating_high).fold(1.0, f64::max),
            ],
            links: rows.iter().map(|row| entry_link(&row.entry)).collect(),
        }
    }

    fn heading(&self) -> &'static str {
        if self.shortfall.is_none() { "Hall of Fame" } else { "Results so far" }
    }

    /// The custom properties that place a row's interval on the common scale.
    fn interval_style(&self, row: &Standing) -> String {
        let [least, most] = self.scale;
        let [low, at, high] = [row.rating_low, row.rating, row.rating_high]
            .map(|rating| 100.0 * (rating - least) / (most - least));
        format!("--low:{low:.1}%;--at:{at:.1}%;--high:{high:.1}%")
    }
}

/// A rating and the ends of its interval, as whole numbers.
fn ratings(row: &Standing) -> [i64; 3] {
    [row.rating, row.rating_low, row.rating_high].map(|rating| rating.round() as i64)
}

/// A share of the points in whole percent, and which of the heat map's seven shades it has.
fn heat(tally: &Tally) -> Option<(u8, u8)> {
    tally.share().map(|share| ((100.0 * share).round() as u8, (6.0 * share).round() as u8))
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
    pub highlight: Highlight,
    pub meeting: Meeting,
    pub link: String,
}

/// A game that the entry forfeited.
pub struct Forfeited {
    pub meeting: Meeting,
    pub fault: Forfeit,
}
