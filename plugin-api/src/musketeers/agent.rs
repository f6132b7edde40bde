use std::time::Duration;

use super::{Move, Position, Side};
use crate::Budget;

/// What an agent may use in one game, unless the competition says otherwise.
pub const DEFAULT_BUDGET: Budget = Budget::new(Duration::from_secs(10), 512 << 20);

/// An agent's own generator, seeded for the game and the side. Use it through [`rand`]'s traits.
///
/// ```
/// use joust_plugin_api::musketeers::{AgentRng, Position};
/// use joust_plugin_api::rand::{SeedableRng, seq::IteratorRandom};
///
/// let mut rng = AgentRng::seed_from_u64(1);
/// assert!(Position::START.legal_moves().choose(&mut rng).is_some());
/// ```
pub type AgentRng = rand::rngs::ChaCha8Rng;

/// A Three Musketeers player. See the [module](super) for a whole entry.
///
/// A panic in any call forfeits the game, except in [`name`](Self::name), where its message
/// becomes the name.
#[expect(unused_variables, reason = "the names document the calls that do nothing by default")]
pub trait Agent {
    /// The name to display.
    fn name(&self) -> String;

    /// Starts a game.
    fn initialize(&mut self, setup: Setup) {}

    /// Chooses a move for the side to move, which has at least one. An illegal move forfeits.
    ///
    /// Against a human, who may undo, `position` need not follow from the last one.
    #[doc(alias = "getMove")]
    fn choose_move(&mut self, position: &Position, rng: &mut AgentRng) -> Move;

    /// Ends a game. Under `joust match --keep-state` the same value plays the next one.
    fn end_game(&mut self, winner: Side) {}
}

/// What an agent is told at the start of a game.
///
/// ```
/// use joust_plugin_api::musketeers::{DEFAULT_BUDGET, Setup, Side};
///
/// let setup = Setup::new(Side::Guards, DEFAULT_BUDGET);
/// assert_eq!(setup.budget.cpu_time.as_secs(), 10);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The side that it plays.
    pub side: Side,
    /// What it may use in this game.
    pub budget: Budget,
}

impl Setup {
    /// A setup from its parts.
    pub const fn new(side: Side, budget: Budget) -> Self {
        Self { side, budget }
    }
}

/// Exports an [`Agent`](crate::musketeers::Agent) that is also [`Default`] as this library's entry.
/// See [`musketeers`](crate::musketeers) for an example.
#[macro_export]
macro_rules! export_agent {
    ($agent:ty) => {
        $crate::__export!($crate::abi::musketeers::ExportAgent<$agent>);
    };
}
