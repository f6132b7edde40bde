//! An entry for a course's own [game](crate::game).
//!
//! The game shows each seat a JSON object, and an action is one of the numbers that it lists. The
//! crate must depend on `serde_json`. This entry for Connect Four keeps to the middle:
//!
//! ```
//! use joust_plugin_api::player::{Player, PlayerRng, Setup};
//! use serde::Deserialize;
//!
//! /// Name only the fields that you need.
//! #[derive(Deserialize)]
//! struct Configuration {
//!     columns: u32,
//! }
//!
//! #[derive(Default)]
//! struct Centrist {
//!     middle: u32,
//! }
//!
//! impl Player for Centrist {
//!     type Configuration = Configuration;
//!     type View = serde_json::Value;
//!
//!     fn name(&self) -> String {
//!         "Centrist".into()
//!     }
//!
//!     fn begin(&mut self, setup: Setup<Configuration>) {
//!         self.middle = setup.configuration.columns / 2;
//!     }
//!
//!     fn act(&mut self, _view: Self::View, legal_actions: &[u32], _: &mut PlayerRng) -> u32 {
//!         *legal_actions.iter().min_by_key(|column| column.abs_diff(self.middle)).unwrap()
//!     }
//! }
//!
//! joust_plugin_api::export_player!(Centrist);
//! ```

use serde::de::DeserializeOwned;

use crate::Budget;

/// A player's own generator, seeded for the game and the seat. Use it through [`rand`]'s traits.
pub type PlayerRng = rand::rngs::ChaCha8Rng;

/// A player of a course's own game. See the [module](self) for a whole entry.
///
/// A panic in any call forfeits the game, except in [`name`](Self::name), where its message
/// becomes the name. So does JSON that does not fit the type that you gave for it.
#[expect(unused_variables, reason = "the names document the calls that do nothing by default")]
pub trait Player {
    /// What the game's configuration is read into: a struct of yours, or `serde_json::Value`.
    type Configuration: DeserializeOwned;
    /// The same for its view.
    type View: DeserializeOwned;

    /// The name to display.
    fn name(&self) -> String;

    /// Starts a game.
    fn begin(&mut self, setup: Setup<Self::Configuration>) {}

    /// Chooses one of `legal_actions`, of which there is at least one. Any other number forfeits.
    fn act(&mut self, view: Self::View, legal_actions: &[u32], rng: &mut PlayerRng) -> u32;

    /// Ends a game, with each seat's score. Under `joust match --keep-state` the same value plays
    /// the next one.
    fn end(&mut self, scores: [i32; 2]) {}
}

/// What a player is told at the start of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setup<Configuration> {
    /// Its seat, 0 or 1.
    pub seat: usize,
    /// What it may use in this game.
    pub budget: Budget,
    /// What the game tells both seats, such as the size of its board.
    pub configuration: Configuration,
}

impl<Configuration> Setup<Configuration> {
    /// A setup from its parts.
    pub const fn new(seat: usize, budget: Budget, configuration: Configuration) -> Self {
        Self { seat, budget, configuration }
    }
}

/// Exports a [`Player`](crate::player::Player) that is also [`Default`] as this library's entry.
/// The crate must depend on `serde_json`. See [`player`](crate::player) for an example.
#[macro_export]
macro_rules! export_player {
    ($player:ty) => {
        $crate::__json!(JoustJson);
        $crate::__export!($crate::abi::player::ExportPlayer<$player, JoustJson>);
    };
}
