//! The function table of an entry for any course's own game, and the plain data that crosses it.

use std::any::type_name;
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::slice;

use abi_stable::StableAbi;
use rand::SeedableRng;
use serde::de::DeserializeOwned;

use super::adapter::{self, Adapter};
use super::guard::fail;
use super::json::Json;
use super::root::{Export, RootRef};
use super::{Instance, Lifecycle, NO_ANSWER, RawBudget, Table};
use crate::player::{Player, PlayerRng, Setup};

/// What a player is told at the start of a game.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct RawPlayerSetup {
    /// The seed of the player's own generator.
    pub seed: [u8; 32],
    /// What the entry may use in this game.
    pub budget: RawBudget,
    /// What the game tells both seats: a JSON object that ends in NUL.
    pub configuration: *const c_char,
    /// The player's seat, 0 or 1.
    pub seat: u32,
}

/// What a player chooses an action from.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct RawTurn {
    /// All that its seat may know: a JSON object that ends in NUL.
    pub view: *const c_char,
    /// What it may answer.
    pub legal_actions: *const u32,
    /// How many of those there are, which is at least 1.
    pub legal_action_count: u32,
}

/// An entry for a course's own game. Only `act` is required. Pointers are valid for the call alone.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct PlayerTable {
    /// The calls that all games share.
    pub lifecycle: Lifecycle,
    /// Starts a game.
    pub begin: Option<unsafe extern "C" fn(instance: *mut Instance, setup: *const RawPlayerSetup)>,
    /// Chooses one of the legal actions.
    pub act: Option<unsafe extern "C" fn(instance: *mut Instance, turn: *const RawTurn) -> u32>,
    /// Ends a game, with the scores of seat 0 and seat 1.
    pub end: Option<unsafe extern "C" fn(instance: *mut Instance, first: i32, second: i32)>,
}

// SAFETY: the type is `#[repr(C)]`, `lifecycle` is its first field, and `Root` is its own.
unsafe impl Table for PlayerTable {
    const GAME: &'static str = "player";
    type Root = RootRef<Self>;

    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }
}

impl PlayerTable {
    /// The table that plays `P`.
    #[doc(hidden)]
    pub const fn of<P: Player + Default, J: Json>() -> Self {
        Self {
            lifecycle: adapter::lifecycle::<Seated<P>, Self>(),
            begin: Some(begin::<P, J>),
            act: Some(act::<P, J>),
            end: Some(end::<P>),
        }
    }
}

#[doc(hidden)]
pub struct ExportPlayer<P, J>(PhantomData<(P, J)>);

impl<P: Player + Default, J: Json> Export for ExportPlayer<P, J> {
    type Table = PlayerTable;
    const TABLE: PlayerTable = PlayerTable::of::<P, J>();
}

struct Seated<P> {
    player: P,
    rng: PlayerRng,
}

impl<P: Default> Default for Seated<P> {
    fn default() -> Self {
        Self { player: P::default(), rng: PlayerRng::from_seed([0; 32]) }
    }
}

impl<P: Player + Default> Adapter for Seated<P> {
    fn name(&self) -> String {
        self.player.name()
    }
}

fn read<T: DeserializeOwned, J: Json>(what: &str, json: &CStr) -> T {
    J::read(json.to_bytes()).unwrap_or_else(|why| {
        fail(format!("the game's {what} does not fit your type {}: {why}", type_name::<T>()))
    })
}

unsafe extern "C" fn begin<P: Player, J: Json>(
    instance: *mut Instance,
    setup: *const RawPlayerSetup,
) {
    // SAFETY: the host passes this table's instance, and data that is valid for the call.
    unsafe {
        let RawPlayerSetup { seed, budget, configuration, seat } = *setup;
        let configuration = CStr::from_ptr(configuration);
        adapter::with(instance, |seated: &mut Seated<P>| {
            seated.rng = PlayerRng::from_seed(seed);
            let configuration = read::<_, J>("configuration", configuration);
            seated.player.begin(Setup::new(seat as usize, budget.into(), configuration));
        });
    }
}

unsafe extern "C" fn act<P: Player, J: Json>(instance: *mut Instance, turn: *const RawTurn) -> u32 {
    // SAFETY: the host passes this table's instance, and data that is valid for the call.
    let chosen = unsafe {
        let turn = *turn;
        let view = CStr::from_ptr(turn.view);
        let legal = slice::from_raw_parts(turn.legal_actions, turn.legal_action_count as usize);
        adapter::with(instance, |seated: &mut Seated<P>| {
            seated.player.act(read::<_, J>("view", view), legal, &mut seated.rng)
        })
    };
    chosen.unwrap_or(NO_ANSWER)
}

unsafe extern "C" fn end<P: Player>(instance: *mut Instance, first: i32, second: i32) {
    // SAFETY: the host passes this table's instance.
    unsafe { adapter::with(instance, |seated: &mut Seated<P>| seated.player.end([first, second])) };
}
