//! The function table of a course's own game. Only Rust exports it, so it has no C header.

use std::marker::PhantomData;

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RString, RVec};
use serde::Serialize;

use super::adapter::{self, Adapter};
use super::guard::{fail, guarded};
use super::json::Json;
use super::root::{Export, RootRef};
use super::{Instance, Lifecycle, Table};
use crate::draw::Ink;
use crate::game::{Game, Part};

/// What a call gives. It is `RNone` if the call failed, and `take_failure` then says why.
pub type Answer<T> = ROption<T>;

/// A game's rules. An instance is one game, once it has been started, and stays on its thread.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct RulesTable {
    /// Making and dropping an instance, and its failures.
    pub lifecycle: Lifecycle,
    /// The game's constants, as a JSON object. A later API may add keys.
    pub facts: extern "C" fn() -> Answer<RString>,
    /// [`Game::describe_action`].
    pub describe_action: extern "C" fn(action: u32) -> Answer<RString>,
    /// [`Game::new`].
    pub start: unsafe extern "C" fn(*mut Instance, seed: u64, size: ROption<usize>) -> Answer<()>,
    /// [`Game::to_act`].
    pub to_act: unsafe extern "C" fn(*mut Instance) -> Answer<ROption<usize>>,
    /// [`Game::legal_actions`].
    pub legal_actions: unsafe extern "C" fn(*mut Instance) -> Answer<RVec<u32>>,
    /// [`Game::act`].
    pub act: unsafe extern "C" fn(*mut Instance, action: u32) -> Answer<()>,
    /// [`Game::view`], as JSON.
    pub view: unsafe extern "C" fn(*mut Instance, seat: usize) -> Answer<RString>,
    /// [`Game::scores`].
    pub scores: unsafe extern "C" fn(*mut Instance) -> Answer<[i32; 2]>,
    /// [`Game::configuration`], as JSON.
    pub configuration: unsafe extern "C" fn(*mut Instance) -> Answer<RString>,
    /// [`Game::picture`], as JSON.
    pub picture:
        unsafe extern "C" fn(*mut Instance, seat: ROption<usize>) -> Answer<ROption<RString>>,
}

// SAFETY: the type is `#[repr(C)]`, `lifecycle` is its first field, and `Root` is its own.
unsafe impl Table for RulesTable {
    const GAME: &'static str = "rules";
    type Root = RootRef<Self>;

    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }
}

#[doc(hidden)]
pub struct ExportGame<G, J>(PhantomData<(G, J)>);

impl<G: Game, J: Json> Export for ExportGame<G, J> {
    type Table = RulesTable;
    const TABLE: RulesTable = RulesTable {
        lifecycle: adapter::lifecycle::<Slot<G>, RulesTable>(),
        facts: facts::<G, J>,
        describe_action: describe_action::<G>,
        start: start::<G>,
        to_act: to_act::<G>,
        legal_actions: legal_actions::<G>,
        act: act::<G>,
        view: view::<G, J>,
        scores: scores::<G>,
        configuration: configuration::<G, J>,
        picture: picture::<G, J>,
    };
}

/// The game of an instance, once it has been started.
struct Slot<G>(Option<G>);

impl<G> Default for Slot<G> {
    fn default() -> Self {
        Self(None)
    }
}

impl<G: Game> Adapter for Slot<G> {
    fn name(&self) -> String {
        G::NAME.into()
    }
}

/// Runs `call` on the game behind `instance`.
///
/// # Safety
///
/// `instance` must be alive, come from the table of the same `G`, and be in no other call.
unsafe fn with<G, R>(instance: *mut Instance, call: impl FnOnce(&mut G) -> R) -> Answer<R> {
    let on_game = |slot: &mut Slot<G>| call(slot.0.as_mut().expect("the host starts it first"));
    // SAFETY: the caller's promise.
    unsafe { adapter::with(instance, on_game) }.into()
}

fn json<J: Json>(value: &impl Serialize) -> RString {
    J::write(value).unwrap_or_else(|why| fail(format!("this cannot be JSON: {why}"))).into()
}

#[derive(Serialize)]
struct Facts {
    name: &'static str,
    seats: [&'static str; 2],
    title: &'static str,
    colors: [Ink; 2],
    sizes: &'static [usize],
    cpu_seconds: f64,
    memory_mib: u64,
    most_actions: usize,
    test: &'static [Part],
    files: &'static [(&'static str, &'static str)],
    script: Option<&'static str>,
}

extern "C" fn facts<G: Game, J: Json>() -> Answer<RString> {
    let facts = Facts {
        name: G::NAME,
        seats: G::SEATS,
        title: G::TITLE,
        colors: G::COLORS,
        sizes: G::SIZES,
        cpu_seconds: G::BUDGET.cpu_time.as_secs_f64(),
        memory_mib: G::BUDGET.memory_bytes >> 20,
        most_actions: G::MOST_ACTIONS,
        test: G::TEST,
        files: G::FILES,
        script: G::SCRIPT,
    };
    guarded(|| json::<J>(&facts)).into()
}

extern "C" fn describe_action<G: Game>(action: u32) -> Answer<RString> {
    guarded(|| G::describe_action(action).into()).into()
}

unsafe extern "C" fn start<G: Game>(
    instance: *mut Instance,
    seed: u64,
    size: ROption<usize>,
) -> Answer<()> {
    let start = |slot: &mut Slot<G>| slot.0 = Some(G::new(seed, size.into()));
    // SAFETY: the host passes this table's instance.
    unsafe { adapter::with(instance, start) }.into()
}

unsafe extern "C" fn to_act<G: Game>(instance: *mut Instance) -> Answer<ROption<usize>> {
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, |game: &mut G| game.to_act().into()) }
}

unsafe extern "C" fn legal_actions<G: Game>(instance: *mut Instance) -> Answer<RVec<u32>> {
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, |game: &mut G| game.legal_actions().into()) }
}

unsafe extern "C" fn act<G: Game>(instance: *mut Instance, action: u32) -> Answer<()> {
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, |game: &mut G| game.act(action)) }
}

unsafe extern "C" fn view<G: Game, J: Json>(
    instance: *mut Instance,
    seat: usize,
) -> Answer<RString> {
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, |game: &mut G| json::<J>(&game.view(seat))) }
}

unsafe extern "C" fn scores<G: Game>(instance: *mut Instance) -> Answer<[i32; 2]> {
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, |game: &mut G| game.scores()) }
}

unsafe extern "C" fn configuration<G: Game, J: Json>(instance: *mut Instance) -> Answer<RString> {
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, |game: &mut G| json::<J>(&game.configuration())) }
}

unsafe extern "C" fn picture<G: Game, J: Json>(
    instance: *mut Instance,
    seat: ROption<usize>,
) -> Answer<ROption<RString>> {
    let draw = |game: &mut G| game.picture(seat.into()).map(|picture| json::<J>(&picture)).into();
    // SAFETY: the host passes this table's instance.
    unsafe { with(instance, draw) }
}
