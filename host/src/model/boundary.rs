//! How a game reaches an entry.

use joust_plugin_api::Budget;
use joust_plugin_api::abi::Table;

use super::{Instance, Notice, Rules, Seat, Seed};

/// The calls of a game's function table, and its view on the wire.
pub trait Boundary: Rules {
    /// The entry's functions.
    type Table: Table;
    /// What one player may see.
    type View<'a>;
    /// A worker's copy of its player's view.
    type Mirror: Default;

    /// Whether the table has every function that the game cannot do without.
    fn is_playable(table: &Self::Table) -> bool;

    /// What `seat` sees now.
    fn view(&self, seat: Seat) -> Self::View<'_>;

    /// What the generator that `seat` is handed starts from.
    fn generator_seed(&self, seat: Seat) -> [u8; 32];

    /// The game's seed.
    fn seed(&self) -> Seed;

    /// Appends what a mirror needs to show `seat`'s view. `mark` is the game's own note of how
    /// much that mirror has, and starts as `None`.
    fn write_view(&self, seat: Seat, mark: &mut Option<u32>, message: &mut Vec<u8>);

    /// Brings a mirror up to date from what [`Self::write_view`] wrote.
    fn read_view<'a>(mirror: &'a mut Self::Mirror, message: &[u8]) -> Option<Self::View<'a>>;

    /// Starts a game.
    fn call_begin(
        entry: &mut Instance<Self::Table>,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: Self::View<'_>,
    );

    /// Asks for an action.
    fn call_act(entry: &mut Instance<Self::Table>, view: &Self::View<'_>) -> u32;

    /// Delivers a notice.
    fn call_notice(_entry: &mut Instance<Self::Table>, _notice: Notice) {}

    /// Ends a game.
    fn call_end(entry: &mut Instance<Self::Table>, seat: Seat, scores: [i32; 2]);
}
