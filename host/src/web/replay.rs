//! The page that plays one game.

use askama::Template;

use super::film::{Film, script_json};
use crate::model::{Artwork, Forfeit, Participant, Record, Seat, Seed};
use crate::report::game::result_line;
use crate::store::replay_file::Replay;

const STYLE: &str = include_str!("assets/viewer.css");
const SCRIPTS: [&str; 8] = [
    include_str!("assets/dom.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/moves.js"),
    include_str!("assets/grid.js"),
    include_str!("assets/sketch.js"),
    include_str!("assets/board.js"),
    include_str!("assets/decisions.js"),
    include_str!("assets/viewer.js"),
];

#[derive(Template)]
#[template(path = "replay.html")]
struct ReplayPage<'a> {
    players: &'a [Participant; 2],
    fault: Option<&'a Forfeit>,
    seed: Seed,
    size: Option<i32>,
    result: String,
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

/// One page that plays the game and needs no other file. It opens at `turn`.
pub fn replay_page(replay: &Replay, turn: u32) -> askama::Result<String> {
    render_at(&replay.record, turn, replay.warning.as_deref(), None)
}

/// The same as part of another page, or of a site to whose `home` it leads back.
pub(super) fn render(record: &Record, home: Option<&str>) -> askama::Result<String> {
    render_at(record, 0, None, home)
}

fn render_at(
    record: &Record,
    turn: u32,
    warning: Option<&str>,
    home: Option<&str>,
) -> askama::Result<String> {
    let mut result = result_line(record);
    if warning.is_some() {
        result = format!("in doubt: {result}");
    } else if record.outcome.fault.is_none()
        && let Some(end) = record.game_at(None).describe_end()
    {
        result = format!("{result}: {end}");
    }
    let page = ReplayPage {
        players: &record.players,
        fault: record.outcome.fault.as_ref(),
        seed: record.start.seed(),
        size: record.start.size(),
        result,
        game: record.game().title,
        seats: record.game().seats,
        artwork: record.game().artwork,
        film: script_json(&Film::of(record).map_err(askama::Error::custom)?)
            .map_err(askama::Error::custom)?,
        turn,
        home,
        warning,
    };
    page.render()
}
