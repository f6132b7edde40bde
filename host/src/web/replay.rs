//! The page that plays one game.

use askama::Template;

use super::film::{Film, script_json};
use crate::games::Game;
use crate::model::{Artwork, Record, Seat, Start};
use crate::report::game::result_line;
use crate::store::replay_file::Replay;

const STYLE: &str = include_str!("assets/viewer.css");
const SCRIPTS: [&str; 5] = [
    include_str!("assets/dom.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/board.js"),
    include_str!("assets/decisions.js"),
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
    /// Where it opens, unless its address names a turn.
    turn: u32,
    /// Where the logo leads, on a page that is part of a site.
    home: Option<&'a str>,
    /// Why the result cannot be trusted, if it cannot.
    warning: Option<&'a str>,
}

impl<G: Game> ReplayPage<'_, G> {
    fn result(&self) -> String {
        let result = result_line(self.record);
        if self.warning.is_some() {
            return format!("in doubt: {result}");
        }
        if self.record.outcome.fault.is_some() {
            return result;
        }
        format!("{result}: {}", self.record.game_at(None).describe_end())
    }
}

/// One page that plays the game and needs no other file. It opens at `turn`.
pub fn replay_page<G: Game>(replay: &Replay<G>, turn: u32) -> askama::Result<String> {
    render_at(&replay.record, turn, replay.warning.as_deref(), None)
}

pub(super) fn render<G: Game>(
    record: &Record<G>,
    warning: Option<&str>,
    home: Option<&str>,
) -> askama::Result<String> {
    render_at(record, 0, warning, home)
}

fn render_at<G: Game>(
    record: &Record<G>,
    turn: u32,
    warning: Option<&str>,
    home: Option<&str>,
) -> askama::Result<String> {
    let film = script_json(&Film::of(record)).map_err(askama::Error::custom)?;
    let (game, seats, artwork) = (G::TITLE, G::SEATS, G::ARTWORK);
    ReplayPage { record, game, seats, artwork, film, turn, home, warning }.render()
}
