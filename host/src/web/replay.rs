//! The page that plays one game.

use askama::Template;

use super::film::{Film, script_json};
use crate::games::Game;
use crate::model::{Artwork, Record, Seat, Start};
use crate::report::game::result_line;

const STYLE: &str = include_str!("assets/viewer.css");
const SCRIPTS: [&str; 3] = [
    include_str!("assets/dom.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/viewer.js"),
];

#[derive(Template)]
#[template(path = "replay.html")]
struct ReplayPage<'a, G: Game> {
    record: &'a Record<G>,
    game: &'static str,
    seats: [&'static str; 2],
    artwork: Artwork,
    film: String,
    /// Where the logo leads, on a page that is part of a site.
    home: Option<&'a str>,
}

impl<G: Game> ReplayPage<'_, G> {
    fn result(&self) -> String {
        let result = result_line(self.record);
        if self.record.outcome.fault.is_some() {
            return result;
        }
        format!("{result}: {}", self.record.game_at(None).describe_end())
    }
}

/// One page that plays the game and needs no other file.
pub fn replay_page<G: Game>(record: &Record<G>) -> askama::Result<String> {
    render(record, None)
}

pub(super) fn render<G: Game>(record: &Record<G>, home: Option<&str>) -> askama::Result<String> {
    let film = script_json(&Film::of(record)).map_err(askama::Error::custom)?;
    ReplayPage { record, game: G::TITLE, seats: G::SEATS, artwork: G::ARTWORK, film, home }.render()
}
