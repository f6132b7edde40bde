//! Mine-opoly's function table and the plain data that crosses it.

use std::marker::PhantomData;
use std::slice;

use abi_stable::StableAbi;

use super::adapter::{self, Adapter};
use super::root::{Export, RootRef};
use super::{Instance, Lifecycle, NO_ANSWER, RawBudget, Table};
use crate::mineopoly::{Item, JavaRandom, MinePlayerStrategy, Point, Setup, View};

/// The `gem` of a cell on which no gem lies.
pub const NO_GEM: u8 = 255;

/// A tile's position: (0, 0) is bottom left, and y grows upward.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct RawPoint {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// One tile and what lies on it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct RawCell {
    /// 0 empty, 1 red market, 2 blue market, 3 recharger, 4 diamond ore, 5 emerald ore, 6 ruby ore.
    pub tile: u8,
    /// 0 diamond, 1 emerald, 2 ruby, or 255 for none.
    pub gem: u8,
    /// 1 if an autominer lies here, else 0.
    pub autominer: u8,
}

/// All that a player knows, apart from the cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct RawView {
    /// The board has `size * size` cells; the one at (x, y) has the index `y * size + x`.
    pub size: i32,
    /// The player's colour: 0 red, 1 blue.
    pub color: u32,
    /// How many turns are complete. Red has priority when it is even.
    pub turn: i32,
    /// Where the player's robot stands.
    pub position: RawPoint,
    /// Where the other robot stands.
    pub opponent_position: RawPoint,
    /// The robot's charge.
    pub charge: i32,
    /// The player's score.
    pub score: i32,
    /// The other player's score.
    pub opponent_score: i32,
    /// What a diamond, an emerald and a ruby sell for.
    pub prices: [i32; 3],
    /// How many diamonds, emeralds, rubies and autominers the robot carries.
    pub inventory: [i32; 4],
}

/// What a player is told at the start of a round, beside its view.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct RawSetup {
    /// The 48-bit state of the player's `java.util.Random`.
    pub rng_state: u64,
    /// What the entry may use in this game.
    pub budget: RawBudget,
}

/// A Mine-opoly entry. Only `turn_action` is required. Pointers are valid for the call alone.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MineopolyTable {
    /// The calls that all games share.
    pub lifecycle: Lifecycle,
    /// Starts a round.
    pub initialize: Option<
        unsafe extern "C" fn(
            instance: *mut Instance,
            setup: *const RawSetup,
            view: *const RawView,
            cells: *const RawCell,
        ),
    >,
    /// Chooses this turn's action, as its code from 0 to 8.
    pub turn_action: Option<
        unsafe extern "C" fn(
            instance: *mut Instance,
            view: *const RawView,
            cells: *const RawCell,
        ) -> u32,
    >,
    /// Reports a pick-up: 0 diamond, 1 emerald, 2 ruby, 3 autominer.
    pub on_receive_item: Option<unsafe extern "C" fn(instance: *mut Instance, item: u32)>,
    /// Reports what a sale earned.
    pub on_sold_inventory: Option<unsafe extern "C" fn(instance: *mut Instance, total: i32)>,
    /// Ends a round. A player that failed has a score of -1.
    pub end_round:
        Option<unsafe extern "C" fn(instance: *mut Instance, score: i32, opponent_score: i32)>,
}

// SAFETY: the type is `#[repr(C)]`, `lifecycle` is its first field, and `Root` is its own.
unsafe impl Table for MineopolyTable {
    const GAME: &'static str = "mineopoly";
    type Root = RootRef<Self>;

    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }
}

impl MineopolyTable {
    /// The table that plays `S`.
    pub const fn of<S: MinePlayerStrategy + Default>() -> Self {
        Self {
            lifecycle: adapter::lifecycle::<Strategy<S>, Self>(),
            initialize: Some(initialize::<S>),
            turn_action: Some(turn_action::<S>),
            on_receive_item: Some(on_receive_item::<S>),
            on_sold_inventory: Some(on_sold_inventory::<S>),
            end_round: Some(end_round::<S>),
        }
    }
}

/// cbindgen:ignore
impl RawCell {
    /// An empty tile with nothing on it.
    pub const EMPTY: Self = Self { tile: 0, gem: NO_GEM, autominer: 0 };

    /// The bytes of eight cells, lowest first.
    #[inline]
    pub(crate) fn as_words(cells: &[Self; 8]) -> [u64; 3] {
        // SAFETY: a cell is three bytes without padding, and any bits are a word.
        unsafe { std::mem::transmute::<[Self; 8], [u64; 3]>(*cells) }.map(u64::from_le)
    }
}

impl From<Point> for RawPoint {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<RawPoint> for Point {
    #[inline]
    fn from(RawPoint { x, y }: RawPoint) -> Self {
        Self { x, y }
    }
}

#[doc(hidden)]
pub struct ExportStrategy<S>(PhantomData<S>);

impl<S: MinePlayerStrategy + Default> Export for ExportStrategy<S> {
    type Table = MineopolyTable;
    const TABLE: MineopolyTable = MineopolyTable::of::<S>();
}

#[derive(Default)]
struct Strategy<S>(S);

impl<S: MinePlayerStrategy + Default> Adapter for Strategy<S> {
    fn name(&self) -> String {
        self.0.name()
    }
}

/// # Safety
///
/// `view` and its `size * size` cells must stay valid and unchanged for `'a`.
#[inline]
unsafe fn borrow_view<'a>(view: *const RawView, cells: *const RawCell) -> View<'a> {
    // SAFETY: the caller's promise.
    unsafe {
        let view = *view;
        View::new(view, slice::from_raw_parts(cells, (view.size * view.size) as usize))
    }
}

unsafe extern "C" fn initialize<S: MinePlayerStrategy>(
    instance: *mut Instance,
    setup: *const RawSetup,
    view: *const RawView,
    cells: *const RawCell,
) {
    // SAFETY: the host passes this table's instance, and data that is valid for the call.
    unsafe {
        let setup = Setup::new(JavaRandom::from_state((*setup).rng_state), (*setup).budget.into());
        let view = borrow_view(view, cells);
        adapter::with(instance, |Strategy::<S>(strategy)| strategy.initialize(setup, &view));
    }
}

unsafe extern "C" fn turn_action<S: MinePlayerStrategy>(
    instance: *mut Instance,
    view: *const RawView,
    cells: *const RawCell,
) -> u32 {
    // SAFETY: the host passes this table's instance, and data that is valid for the call.
    let action = unsafe {
        let view = borrow_view(view, cells);
        adapter::with(instance, |Strategy::<S>(strategy)| strategy.turn_action(&view))
    };
    action.map_or(NO_ANSWER, |action| action.code().into())
}

unsafe extern "C" fn on_receive_item<S: MinePlayerStrategy>(instance: *mut Instance, item: u32) {
    if let Some(&item) = Item::ALL.get(item as usize) {
        // SAFETY: the host passes this table's instance.
        unsafe {
            adapter::with(instance, |Strategy::<S>(strategy)| strategy.on_receive_item(item))
        };
    }
}

unsafe extern "C" fn on_sold_inventory<S: MinePlayerStrategy>(instance: *mut Instance, total: i32) {
    // SAFETY: the host passes this table's instance.
    unsafe { adapter::with(instance, |Strategy::<S>(strategy)| strategy.on_sold_inventory(total)) };
}

unsafe extern "C" fn end_round<S: MinePlayerStrategy>(
    instance: *mut Instance,
    score: i32,
    opponent_score: i32,
) {
    // SAFETY: the host passes this table's instance.
    unsafe {
        adapter::with(instance, |Strategy::<S>(strategy)| strategy.end_round(score, opponent_score))
    };
}
