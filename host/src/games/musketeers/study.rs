use std::sync::{LazyLock, Mutex};

use joust_plugin_api::musketeers::{Position, Side};
use joust_strategies::musketeers::Solver;

use super::engine::{decode, move_code};
use crate::games::literal::parsed_literal;
use crate::model::{Code, Effort, Precedent};
use crate::support::lock;

/// About a tenth of a second of search.
const QUICK_NODES: u64 = 100_000;

/// The first game costs it seconds and each later one milliseconds, so all share it.
static SOLVER: LazyLock<Mutex<Solver>> = LazyLock::new(Mutex::default);

pub(super) fn test_body(position: Position, Precedent { action, winning }: &Precedent) -> String {
    let position = parsed_literal(&position);
    let advice = match action.and_then(decode).map(|played| played.to_string()) {
        Some(played) if winning.is_empty() => format!(
            "// In the game it played {played}. Say what it should do, as in:\n\
                 // assert_ne!(chosen.to_string(), {played:?});"
        ),
        Some(played) => format!(
            "// In the game it played {played}, which threw away a win. To ask for the win:\n\
                 // assert!({winning:?}.contains(&chosen.to_string().as_str()));"
        ),
        None => "// In the game it failed here.".into(),
    };
    format!(
        r#"use joust_plugin_api::musketeers::*;
use joust_plugin_api::rand::SeedableRng;

let position: Position = {position};
let mut agent = Strategy::default();
agent.initialize(Setup::new(position.to_move(), DEFAULT_BUDGET));
let chosen = agent.choose_move(&position, &mut AgentRng::seed_from_u64(0));
assert!(position.play(chosen).is_ok(), "{{chosen}} is illegal");
{advice}"#
    )
}

pub(super) fn judge(position: Position, code: Code, effort: Effort) -> Option<Vec<Code>> {
    let after = position.play(decode(code)?).ok()?;
    match effort {
        Effort::Quick => {
            let mut solver = Solver::default();
            wins_passed_up(&position, &after, |next| solver.winner_within(next, QUICK_NODES))
        }
        Effort::Full => {
            let mut solver = lock(&SOLVER);
            wins_passed_up(&position, &after, |next| Some(solver.winner(next)))
        }
    }
}

fn wins_passed_up(
    before: &Position,
    after: &Position,
    mut winner: impl FnMut(&Position) -> Option<Side>,
) -> Option<Vec<Code>> {
    let mover = before.to_move();
    let mut winning = Vec::new();
    if winner(after)? != mover {
        for (other, next) in before.successors() {
            if winner(&next)? == mover {
                winning.push(move_code(other));
            }
        }
    }
    Some(winning)
}
