//! The moves of a solved game that threw away a win.

use serde::Serialize;

use crate::model::{Code, Effort, GameRef, Match, Record, Seat};

/// Set to anything but 0, it spares a command the solver's time and memory.
const NO_SOLVE: &str = "JOUST_NO_SOLVE";

/// A move after which a side that could force a win no longer can.
#[derive(Debug, Serialize)]
pub struct Mistake {
    /// How many turns were complete before it.
    pub turn: u32,
    /// Who made it.
    pub seat: Seat,
    /// What it was.
    #[serde(rename = "move")]
    pub played: String,
    /// Every move that would have kept the win.
    pub winning_moves: Vec<String>,
}

/// Whether this game's moves get judged.
pub fn are_judged(game: GameRef) -> bool {
    let is_off = std::env::var_os(NO_SOLVE).is_some_and(|value| !value.is_empty() && value != "0");
    game.is_solved && !is_off
}

/// All of a game's mistakes, if its moves get judged.
pub fn of_game(record: &Record) -> Option<Vec<Mistake>> {
    if !are_judged(record.game()) {
        return None;
    }
    let mut playback = record.playback();
    let mut mistakes = Vec::new();
    for &code in &record.actions {
        mistakes.extend(of_move(record.game(), playback.game(), code, Effort::Full)?);
        playback.next();
    }
    Some(mistakes)
}

/// The same for one turn, unless `effort` is too small to tell.
pub fn of_turn(record: &Record, turn: u32, effort: Effort) -> Option<Vec<Mistake>> {
    let ply =
        record.playback().find(|ply| ply.turn == turn).filter(|_| are_judged(record.game()))?;
    of_move(record.game(), &*record.game_at(Some(turn)), ply.code, effort)
}

fn of_move(game: GameRef, state: &dyn Match, code: Code, effort: Effort) -> Option<Vec<Mistake>> {
    let mut winning_moves: Vec<_> =
        state.judge(code, effort)?.into_iter().map(|code| game.describe_action(code)).collect();
    if winning_moves.is_empty() {
        return Some(Vec::new());
    }
    winning_moves.sort_unstable();
    let played = game.describe_action(code);
    Some(vec![Mistake { turn: state.turns(), seat: state.to_act()?, played, winning_moves }])
}
