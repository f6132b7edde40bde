//! The files that the courses' own programs wrote. They do not name their game, and only Mine-opoly's are replays.

use joust_plugin_api::musketeers::Position;

use super::mineopoly::Mineopoly;
pub use super::mineopoly::course_file::Replayed;
use super::mineopoly::course_file::{self, Quoted};
use crate::model::{GameRef, Record};
use crate::support::text::Label;

/// What writes a game of this kind as its course did, if that had such files.
pub fn writer(game: GameRef) -> Option<fn(&Record) -> String> {
    (game == &Mineopoly as GameRef).then_some(course_file::write)
}

/// What a message says before each game that it quotes. A plain replay quotes none.
pub fn headings(text: &str) -> Vec<Label> {
    Quoted::all_in(text).into_iter().map(|game| game.heading).collect()
}

/// Plays the game with this index among the [`headings`], or else the whole text.
pub fn read(text: &str, index: usize) -> Result<Replayed, String> {
    if text.parse::<Position>().is_ok() {
        return Err("this is a board, not a replay; give it to `joust solve`, or to `joust play` as --board".into());
    }
    Quoted::all_in(text).get(index).map_or_else(|| course_file::read(text), Quoted::read)
}
