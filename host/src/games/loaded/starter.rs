//! The code that Joust writes for the author of a game, or of an entry for any loaded game.

use super::facts::Facts;
use crate::games::literal::string_literal;
use crate::model::{Code, Limits, Precedent, Seat, SourceLanguage, Starter};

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

/// The imports and statements of a test in which the entry is given a configuration and a view.
pub fn test_body(
    seat: Seat,
    Limits { cpu_ms, memory_mib }: Limits,
    texts: [&str; 2],
    legal: &[Code],
    precedent: &Precedent,
) -> String {
    let (seat, Precedent { language, player, .. }) = (u8::from(seat), precedent);
    let [configuration, view] = texts.map(|text| string_literal(text, *language));
    let played = precedent.action.map(|played| played.to_string());
    let advice = precedent.advice(played.as_deref(), |played| match language {
        SourceLanguage::Rust => format!("assert_ne!(chosen, {played});"),
        SourceLanguage::Java => format!("assertNotEquals({played}, chosen);"),
        SourceLanguage::Python => format!("self.assertNotEqual(chosen, {played})"),
    });
    match language {
        SourceLanguage::Rust => format!(
            r#"use joust_plugin_api::Budget;
use joust_plugin_api::player::*;
use joust_plugin_api::rand::SeedableRng;

let configuration = serde_json::from_str({configuration}).unwrap();
let view = serde_json::from_str({view}).unwrap();
let legal_actions = {legal:?};
let budget = Budget::new(std::time::Duration::from_millis({cpu_ms}), {memory_mib} << 20);
let mut player = {player}::default();
player.begin(Setup::new({seat}, budget, configuration));
let chosen = player.act(view, &legal_actions, &mut PlayerRng::seed_from_u64(0));
assert!(legal_actions.contains(&chosen), "{{chosen}} is illegal");
{advice}"#
        ),
        SourceLanguage::Java => format!(
            r#"import java.util.Arrays;
import java.util.Random;
import joust_game.Json;

Json view = Json.parse({view});
int[] legalActions = view.get("legal_actions").asInts();
{player} player = new {player}();
player.begin({seat}, Json.parse({configuration}));
int chosen = player.act(view, legalActions.clone(), new Random(0));
assertTrue(chosen + " is illegal", Arrays.stream(legalActions).anyMatch(it -> it == chosen));
{advice}"#
        ),
        SourceLanguage::Python => format!(
            "from joust.player import parse

observation = parse({view})
configuration = parse({configuration})
chosen = {player}(observation, configuration)
self.assertIn(chosen, {legal:?})
{advice}"
        ),
    }
}
