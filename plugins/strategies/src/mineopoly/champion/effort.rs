//! The parameter `effort`, which says how much each search may do.

use std::str::FromStr;

use joust_plugin_api::parameter;

/// At an effort of 1, the beam's width times the number of searches in a game.
const WORK: f64 = 1700.0;
const NARROWEST_BEAM: f64 = 10.0;

/// How many gems a route looks ahead, from an effort of 1 up.
const DEPTH: f64 = 12.0;

/// The CPU time that a game takes, as a multiple of the usual.
#[derive(Clone, Copy, Debug)]
pub struct Effort(f64);

/// How much one search does.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// How many routes it keeps.
    pub width: usize,
    /// How many gems they look ahead.
    pub depth: usize,
}

impl Effort {
    /// A small board needs fewer searches, so each can be wider. An opponent that forces many more
    /// makes them narrower, which bounds the CPU time.
    pub fn beam(self, size: i32, searches_made: usize) -> Beam {
        let searches = searches_made.max((size * size / 10) as usize);
        let usual_width = (WORK / searches as f64).floor().max(NARROWEST_BEAM);
        let depth_share = self.0.min(1.0).sqrt();
        Beam {
            width: ((usual_width * self.0 / depth_share) as usize).max(4),
            depth: ((DEPTH * depth_share).ceil() as usize).max(1),
        }
    }
}

impl Default for Effort {
    fn default() -> Self {
        parameter("effort", Self(1.0))
    }
}

impl FromStr for Effort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(effort) if effort > 0.0 && effort <= 100.0 => Ok(Self(effort)),
            _ => Err("it must be a number above 0, and at most 100"),
        }
    }
}
