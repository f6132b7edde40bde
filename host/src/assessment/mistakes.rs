//! The moves of a solved game that threw away a win.

use serde::Serialize;

use crate::games::Game;
use crate::games::study::{Effort, Judge};
use crate::model::{Code, Record, Seat};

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
pub fn are_judged<G: Game>() -> bool {
    judge::<G>().is_some()
}

/// All of a game's mistakes, if its moves get judged.
pub fn of_game<G: Game>(record: &Record<G>) -> Option<Vec<Mistake>> {
    let judge = judge::<G>()?;
    let mut playback = record.playback();
    let mut mistakes = Vec::new();
    for &code in &record.actions.codes {
        mistakes.extend(of_move(judge, playback.game(), code, Effort::Full)?);
        playback.next();
    }
    Some(mistakes)
}

/// The same for one turn, unless `effort` is too small to tell.
pub fn of_turn<G: Game>(record: &Record<G>, turn: u32, effort: Effort) -> Option<Vec<Mistake>> {
    let (judge, ply) = (judge::<G>()?, record.playback().find(|ply| ply.turn == turn)?);
    of_move(judge, &record.game_at(Some(turn)), ply.code, effort)
}

fn judge<G: Game>() -> Option<Judge<G>> {
    let is_off = std::env::var_os(NO_SOLVE).is_some_and(|value| !value.is_empty() && value != "0");
    G::JUDGE.filter(|_| !is_off)
}

fn of_move<G: Game>(judge: Judge<G>, game: &G, code: Code, effort: Effort) -> Option<Vec<Mistake>> {
    let mut winning_moves: Vec<_> =
        judge(game, code, effort)?.into_iter().map(G::describe_action).collect();
    if winning_moves.is_empty() {
        return Some(Vec::new());
    }
    winning_moves.sort_unstable();
    let played = G::describe_action(code);
    Some(vec![Mistake { turn: game.turns(), seat: game.to_act()?, played, winning_moves }])
}
