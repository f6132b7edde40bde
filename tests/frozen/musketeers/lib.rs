//! A Three Musketeers entry of version 1. Never update this file.
//!
//! Each `unsafe` block is sound because the host passes what `create` made, and valid data.

#[path = "../witness.rs"]
mod witness;

use abi_stable::prefix_type::PrefixTypeTrait;
use joust_plugin_api::{Instance, MusketeersTable, RawAgentSetup, RawPosition, Root, RootRef};
use witness::Witness;

#[abi_stable::export_root_module]
fn root() -> RootRef<MusketeersTable> {
    let table = MusketeersTable {
        lifecycle: witness::lifecycle::<MusketeersTable>(),
        initialize: Some(initialize),
        choose_move: Some(choose_move),
        end_game: Some(end_game),
    };
    Root { table }.leak_into_prefix()
}

unsafe extern "C" fn initialize(instance: *mut Instance, setup: *const RawAgentSetup) {
    let (witness, setup) = unsafe { (Witness::of(instance), *setup) };
    witness.see(setup.seed.map(u32::from));
    witness.say(&format!("initialize {}", setup.side));
    witness.begin(setup.budget);
}

unsafe extern "C" fn choose_move(instance: *mut Instance, position: *const RawPosition) -> u32 {
    let witness = unsafe { Witness::of(instance) };
    let RawPosition { musketeers, guards, to_move } = unsafe { *position };
    witness.see([musketeers, guards, to_move]);
    let (pieces, targets) =
        if to_move == 0 { (musketeers, guards) } else { (guards, !(musketeers | guards)) };
    let is_legal = |code: &u32| {
        let (from, to) = (code / 25, code % 25);
        let distance = (from % 5).abs_diff(to % 5) + (from / 5).abs_diff(to / 5);
        distance == 1 && pieces >> from & targets >> to & 1 == 1
    };
    let first = witness.digest % 625;
    let code = (first..625).chain(0..first).find(is_legal).unwrap();
    witness.say(&format!("choose_move {musketeers:07x} {guards:07x} {to_move} gives {code}"));
    witness.answer(code)
}

unsafe extern "C" fn end_game(instance: *mut Instance, winner: u32) {
    unsafe { Witness::of(instance) }.say(&format!("end_game {winner}"));
}
