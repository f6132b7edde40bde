//! How a game is shown on a web page.

use serde::Serialize;

use super::Rules;

/// The files with which a replay page draws a game.
pub struct Artwork {
    /// A script that calls `startViewer` with the function that draws the game's reel.
    pub script: &'static str,
    /// A style sheet.
    pub style: &'static str,
    /// An SVG element of pictures. Those with the ids `seat-0` and `seat-1` stand for the players.
    pub sprites: &'static str,
}

/// How a game is filmed for the replay page, which knows no rules and only draws.
pub trait Frames: Rules {
    /// A game's frames, as its script reads them.
    type Reel: Serialize;

    /// What draws the reel.
    const ARTWORK: Artwork;

    /// A reel for this game, without a frame.
    fn blank_reel(&self) -> Self::Reel;

    /// Adds the game as it stands to the reel.
    fn add_frame(&self, reel: &mut Self::Reel);
}
