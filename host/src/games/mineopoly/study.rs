use joust_plugin_api::mineopoly::Action;

use super::MineMatch;
use super::engine::color_of;
use crate::games::literal::lines_literal;
use crate::model::{Precedent, Seat, SourceLanguage};

/// The actions' names in Java and in Python, by their codes. Java's last is `null`.
const CONSTANTS: [&str; Action::ALL.len()] = [
    "MOVE_UP",
    "MOVE_DOWN",
    "MOVE_RIGHT",
    "MOVE_LEFT",
    "MINE",
    "PICK_UP_RESOURCE",
    "PICK_UP_AUTOMINER",
    "PLACE_AUTOMINER",
    "NOTHING",
];

pub(super) fn test_body(game: &MineMatch, seat: Seat, precedent: &Precedent) -> String {
    let Precedent { language, player, .. } = precedent;
    let (game, color) = (lines_literal(&game.simulator(), *language), color_of(seat));
    let action = precedent.action.and_then(|code| Action::ALL.get(code as usize));
    let played = action.map(|&action| match (language, CONSTANTS[action as usize]) {
        (SourceLanguage::Rust, _) => format!("Action::{action:?}"),
        (SourceLanguage::Java, _) if action == Action::Nothing => "null".into(),
        (SourceLanguage::Java, name) => format!("TurnAction.{name}"),
        (SourceLanguage::Python, name) => format!("Action.{name}"),
    });
    let advice = precedent.advice(played.as_deref(), |played| match language {
        SourceLanguage::Rust => format!("assert_ne!(action, {played});"),
        SourceLanguage::Java => format!("assertNotEquals({played}, action);"),
        SourceLanguage::Python => format!("self.assertNotEqual(action, {played})"),
    });
    match language {
        SourceLanguage::Rust => format!(
            r#"use joust_plugin_api::mineopoly::*;

let mut game: Simulator = {game}
.parse()
.unwrap();
let view = game.view(Color::{color:?});
let mut strategy = {player}::default();
strategy.initialize(Setup::default(), &view);
let action = strategy.turn_action(&view);
game.step(action);
println!("{{action:?}} leads to\n{{game}}");
{advice}"#
        ),
        SourceLanguage::Java => format!(
            r#"import joust.mineopoly.Simulator;
import mineopoly_three.action.TurnAction;

Simulator game = Simulator.parse({game});
TurnAction action = game.ask(new {player}());
game.step(action);
System.out.println(action + " leads to\n" + game);
{advice}"#
        ),
        SourceLanguage::Python => format!(
            r#"from joust.mineopoly import Action
from joust.simulator import Simulator

game = Simulator.parse({game})
action: Action = game.ask({player}())
game.step(action)
print(f"{{action}} leads to\n{{game}}")
{advice}"#
        ),
    }
}
