//! Three Musketeers' function table and the plain data that crosses it.
//!
//! Cells are numbered row by row from the top left: A1 is 0, E1 is 4 and E5 is 24. A move's code
//! is `from * 25 + to`.

use std::marker::PhantomData;

use abi_stable::StableAbi;
use rand::SeedableRng;

use super::adapter::{self, Adapter};
use super::root::{Export, RootRef};
use super::{Instance, Lifecycle, NO_ANSWER, RawBudget, Table};
use crate::musketeers::{Agent, AgentRng, CellSet, Position, Setup, Side};

/// A board. Bit `n` of a mask stands for cell `n`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct RawPosition {
    /// The cells of the three musketeers.
    pub musketeers: u32,
    /// The cells of the guards.
    pub guards: u32,
    /// The side to move: 0 musketeers, 1 guards.
    pub to_move: u32,
}

/// What an agent is told at the start of a game.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct RawAgentSetup {
    /// The seed of the agent's own generator.
    pub seed: [u8; 32],
    /// What the entry may use in this game.
    pub budget: RawBudget,
    /// The agent's side: 0 musketeers, 1 guards.
    pub side: u32,
}

/// A Three Musketeers entry. Only `choose_move` is required. Pointers are valid for the call alone.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MusketeersTable {
    /// The calls that all games share.
    pub lifecycle: Lifecycle,
    /// Starts a game.
    pub initialize:
        Option<unsafe extern "C" fn(instance: *mut Instance, setup: *const RawAgentSetup)>,
    /// Chooses a legal move, as its code. There is always at least one.
    pub choose_move:
        Option<unsafe extern "C" fn(instance: *mut Instance, position: *const RawPosition) -> u32>,
    /// Ends a game, and names the side that won: 0 musketeers, 1 guards.
    pub end_game: Option<unsafe extern "C" fn(instance: *mut Instance, winner: u32)>,
}

// SAFETY: the type is `#[repr(C)]`, `lifecycle` is its first field, and `Root` is its own.
unsafe impl Table for MusketeersTable {
    const GAME: &'static str = "musketeers";
    type Root = RootRef<Self>;

    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }
}

impl MusketeersTable {
    /// The table that plays `A`.
    pub const fn of<A: Agent + Default>() -> Self {
        Self {
            lifecycle: adapter::lifecycle::<Seated<A>, Self>(),
            initialize: Some(initialize::<A>),
            choose_move: Some(choose_move::<A>),
            end_game: Some(end_game::<A>),
        }
    }
}

impl From<Position> for RawPosition {
    fn from(position: Position) -> Self {
        Self {
            musketeers: position.musketeers().bits(),
            guards: position.guards().bits(),
            to_move: position.to_move() as u32,
        }
    }
}

#[doc(hidden)]
pub struct ExportAgent<A>(PhantomData<A>);

impl<A: Agent + Default> Export for ExportAgent<A> {
    type Table = MusketeersTable;
    const TABLE: MusketeersTable = MusketeersTable::of::<A>();
}

struct Seated<A> {
    agent: A,
    rng: AgentRng,
}

impl<A: Default> Default for Seated<A> {
    fn default() -> Self {
        Self { agent: A::default(), rng: AgentRng::from_seed([0; 32]) }
    }
}

impl<A: Agent + Default> Adapter for Seated<A> {
    fn name(&self) -> String {
        self.agent.name()
    }
}

fn side(code: u32) -> Side {
    if code == 0 { Side::Musketeers } else { Side::Guards }
}

unsafe extern "C" fn initialize<A: Agent>(instance: *mut Instance, setup: *const RawAgentSetup) {
    // SAFETY: the host passes this table's instance, and data that is valid for the call.
    unsafe {
        let setup = *setup;
        adapter::with(instance, |seated: &mut Seated<A>| {
            seated.rng = AgentRng::from_seed(setup.seed);
            seated.agent.initialize(Setup::new(side(setup.side), setup.budget.into()));
        });
    }
}

unsafe extern "C" fn choose_move<A: Agent>(
    instance: *mut Instance,
    position: *const RawPosition,
) -> u32 {
    // SAFETY: the host passes data that is valid for the call.
    let raw = unsafe { *position };
    let position = Position::from_parts(
        CellSet::from_bits(raw.musketeers),
        CellSet::from_bits(raw.guards),
        side(raw.to_move),
    );
    // SAFETY: the host passes this table's instance.
    let chosen = unsafe {
        adapter::with(instance, |seated: &mut Seated<A>| {
            seated.agent.choose_move(&position, &mut seated.rng)
        })
    };
    chosen.map_or(NO_ANSWER, |chosen| (chosen.from.index() * 25 + chosen.to.index()) as u32)
}

unsafe extern "C" fn end_game<A: Agent>(instance: *mut Instance, winner: u32) {
    // SAFETY: the host passes this table's instance.
    unsafe {
        adapter::with(instance, |seated: &mut Seated<A>| seated.agent.end_game(side(winner)))
    };
}
