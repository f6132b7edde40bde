use super::{Action, Item, JavaRandom, View};
use crate::Budget;

/// A Mine-opoly player, with the course's six calls. See the [module](super) for a whole entry.
///
/// A panic in any call forfeits the game, except in [`name`](Self::name), where its message
/// becomes the name.
#[expect(unused_variables, reason = "the names document the calls that do nothing by default")]
pub trait MinePlayerStrategy {
    /// The name to display.
    #[doc(alias = "getName")]
    fn name(&self) -> String;

    /// Starts a round. The view has the board's size, the colour and the start tile, and
    /// [`rules`](super::rules) has the constants.
    fn initialize(&mut self, setup: Setup, view: &View) {}

    /// Chooses this turn's action, which takes effect at once.
    #[doc(alias = "getTurnAction")]
    fn turn_action(&mut self, view: &View) -> Action;

    /// Reports that the last action picked up `item`.
    #[doc(alias = "onReceiveItem")]
    fn on_receive_item(&mut self, item: Item) {}

    /// Reports that the last action sold the gems, for `total` points.
    #[doc(alias = "onSoldInventory")]
    fn on_sold_inventory(&mut self, total: i32) {}

    /// Ends a round. An opponent that failed has a score of -1.
    ///
    /// Under `joust match --keep-state` the same value plays the next round, so reset it here.
    #[doc(alias = "endRound")]
    fn end_round(&mut self, score: i32, opponent_score: i32) {}
}

/// What a strategy is handed at the start of a round, beside its [`View`].
///
/// ```
/// use joust_plugin_api::mineopoly::{JavaRandom, Setup};
///
/// let mut setup = Setup::default();
/// setup.rng = JavaRandom::new(7);
/// assert_eq!(setup.budget.cpu_time.as_secs(), 2);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// A generator seeded for this game. Keep it, and draw every random choice from it.
    pub rng: JavaRandom,
    /// What the entry may use in this game.
    pub budget: Budget,
}

impl Setup {
    /// A setup from its parts.
    pub const fn new(rng: JavaRandom, budget: Budget) -> Self {
        Self { rng, budget }
    }
}

impl Default for Setup {
    /// Seed 0 and the default budget, for tests.
    fn default() -> Self {
        Self::new(JavaRandom::default(), super::rules::DEFAULT_BUDGET)
    }
}

/// Exports a [`MinePlayerStrategy`](crate::mineopoly::MinePlayerStrategy) that is also [`Default`]
/// as this library's entry. See [`mineopoly`](crate::mineopoly) for an example.
#[macro_export]
macro_rules! export_strategy {
    ($strategy:ty) => {
        $crate::__export!($crate::abi::mineopoly::ExportStrategy<$strategy>);
    };
}
