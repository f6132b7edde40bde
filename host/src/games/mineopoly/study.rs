use joust_plugin_api::mineopoly::Action;

use super::MineMatch;
use super::engine::color_of;
use crate::games::literal::parsed_literal;
use crate::model::{Precedent, Seat};

pub(super) fn test_body(game: &MineMatch, seat: Seat, precedent: &Precedent) -> String {
    let (game, color) = (parsed_literal(&game.simulator()), color_of(seat));
    let advice = match precedent.action.and_then(|code| Action::ALL.get(code as usize)) {
        Some(action) => format!(
            "// In the game it chose {action:?}. Say what it should do, as in:\n\
                 // assert_ne!(action, Action::{action:?});"
        ),
        None => "// In the game it failed here.".into(),
    };
    format!(
        r#"use joust_plugin_api::mineopoly::*;

let mut game: Simulator = {game};
let view = game.view(Color::{color:?});
let mut strategy = Strategy::default();
strategy.initialize(Setup::default(), &view);
let action = strategy.turn_action(&view);
game.step(action);
println!("{{action:?}} leads to\n{{game}}");
{advice}"#
    )
}
