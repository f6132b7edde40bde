//! An entry that plays at random. `view.json` shows what the game tells it before an action, and
//! `configuration.json` what it is told at the start.

use joust_plugin_api::player::{Player, PlayerRng, Setup};
use joust_plugin_api::rand::seq::IndexedRandom;
use serde::Deserialize;

/// Add each field of `view.json` that you need, as in `board: Vec<u8>`.
#[derive(Deserialize)]
struct View {}

/// The same for `configuration.json`.
#[derive(Deserialize)]
struct Configuration {}

/// Whatever you want to remember from move to move goes in here.
#[derive(Default)]
struct Strategy {}

impl Player for Strategy {
    type Configuration = Configuration;
    type View = View;

    fn name(&self) -> String {
        "{{name}}".into()
    }

    /// `setup.seat` is 0 or 1, and `setup.configuration` has your fields.
    fn begin(&mut self, _setup: Setup<Configuration>) {}

    fn act(&mut self, _view: View, legal_actions: &[u32], rng: &mut PlayerRng) -> u32 {
        // Draw all chance from `rng`, so that a seed always gives the same game.
        *legal_actions.choose(rng).expect("there is always a legal action")
    }
}

joust_plugin_api::export_player!(Strategy);

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use joust_plugin_api::Budget;
    use joust_plugin_api::rand::SeedableRng;

    use super::*;

    #[derive(Deserialize)]
    struct Choices {
        legal_actions: Vec<u32>,
    }

    #[test]
    fn it_chooses_a_legal_action() {
        let (configuration, view) =
            (include_str!("../configuration.json"), include_str!("../view.json"));
        let Choices { legal_actions } = serde_json::from_str(view).unwrap();
        let budget = Budget::new(Duration::from_secs(10), 512 << 20);

        let mut player = Strategy::default();
        player.begin(Setup::new(0, budget, serde_json::from_str(configuration).unwrap()));
        let mut rng = PlayerRng::seed_from_u64(1);
        let chosen = player.act(serde_json::from_str(view).unwrap(), &legal_actions, &mut rng);
        assert!(legal_actions.contains(&chosen));
    }
}
