use std::sync::{LazyLock, Mutex};

use joust_plugin_api::musketeers::{Position, Side};
use joust_strategies::musketeers::Solver;

use super::engine::{decode, move_code};
use crate::games::literal::lines_literal;
use crate::model::{Code, Effort, Precedent, SourceLanguage};
use crate::support::lock;

/// About a tenth of a second of search.
const QUICK_NODES: u64 = 100_000;

/// The first game costs it seconds and each later one milliseconds, so all share it.
static SOLVER: LazyLock<Mutex<Solver>> = LazyLock::new(Mutex::default);

pub(super) fn test_body(position: Position, precedent: &Precedent) -> String {
    let Precedent { winning, language, player, .. } = precedent;
    let played = precedent.action.and_then(decode).map(|played| played.to_string());
    let advice = precedent.advice(played.as_deref(), |played| match (language, &winning[..]) {
        (SourceLanguage::Rust, []) => format!("assert_ne!(chosen.to_string(), {played:?});"),
        (SourceLanguage::Rust, _) => {
            format!("assert!({winning:?}.contains(&chosen.to_string().as_str()));")
        }
        (SourceLanguage::Java, []) => format!("assertNotEquals({played:?}, chosen);"),
        (SourceLanguage::Java, _) => {
            format!("assertTrue({:?}.contains(chosen));", winning.join(" "))
        }
        (SourceLanguage::Python, []) => format!("self.assertNotEqual(str(chosen), {played:?})"),
        (SourceLanguage::Python, _) => format!("self.assertIn(str(chosen), {winning:?})"),
    });
    let text = lines_literal(&position, *language);
    let statements = match language {
        SourceLanguage::Rust => format!(
            r#"use joust_plugin_api::musketeers::*;
use joust_plugin_api::rand::SeedableRng;

let position: Position = {text}
.parse()
.unwrap();
let mut agent = {player}::default();
agent.initialize(Setup::new(position.to_move(), DEFAULT_BUDGET));
let chosen = agent.choose_move(&position, &mut AgentRng::seed_from_u64(0));
assert!(position.play(chosen).is_ok(), "{{chosen}} is illegal");"#
        ),
        SourceLanguage::Java => format!(
            "import assignment1.JoustSimulator;

JoustSimulator game = JoustSimulator.parse({text});
// It throws if the move is illegal.
String chosen = game.ask({player}.class);"
        ),
        SourceLanguage::Python => format!(
            "from random import Random
from joust.musketeers import Position, Setup

position = Position.parse({text})
agent = {player}()
agent.initialize(Setup(position.to_move))
chosen = agent.choose_move(position, Random(0))
self.assertIn(chosen, position.legal_moves())"
        ),
    };
    format!("{statements}\n{advice}")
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
