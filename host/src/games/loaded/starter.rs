//! The code that Joust writes for the author of a game, or of an entry for any loaded game.

use super::facts::Facts;
use crate::model::{Code, Limits, Seat, Starter};

/// The game that `joust new-game` writes. `{{name}}` stands for its name.
pub const NEW_GAME_IN_RUST: &str = include_str!("starter/game.rs");

/// Where a game's own starters are among its files.
pub const PATHS: [&str; 3] = ["src/lib.rs", "entry.c", "test.c"];

/// The usual starters, but for those that the game hands out in their place.
pub fn of(facts: &'static Facts) -> Starter {
    let own = |path: &str, usual| {
        facts.files.iter().find(|(own, _)| own == path).map_or(usual, |(_, text)| text.as_str())
    };
    Starter {
        rust: own(PATHS[0], include_str!("starter/lib.rs")),
        c: own(PATHS[1], include_str!("starter/entry.c")),
        c_test: own(PATHS[2], include_str!("starter/test.c")),
    }
}

/// The statements of a Rust test in which `Strategy` is given a configuration and a view.
pub fn test_body(
    seat: Seat,
    Limits { cpu_ms, memory_mib }: Limits,
    [configuration, view]: [&str; 2],
    legal: &[Code],
    played: Option<Code>,
) -> String {
    let seat = u8::from(seat);
    let advice = played.map_or("// In the game it failed here.".into(), |played| {
        format!(
            "// In the game it played {played}. Say what it should do, as in:\n\
             // assert_ne!(chosen, {played});"
        )
    });
    format!(
        r#"use joust_plugin_api::Budget;
use joust_plugin_api::player::*;
use joust_plugin_api::rand::SeedableRng;

let configuration = serde_json::from_str({configuration:?}).unwrap();
let view = serde_json::from_str({view:?}).unwrap();
let legal_actions = {legal:?};
let budget = Budget::new(std::time::Duration::from_millis({cpu_ms}), {memory_mib} << 20);
let mut player = Strategy::default();
player.begin(Setup::new({seat}, budget, configuration));
let chosen = player.act(view, &legal_actions, &mut PlayerRng::seed_from_u64(0));
assert!(legal_actions.contains(&chosen), "{{chosen}} is illegal");
{advice}"#
    )
}
