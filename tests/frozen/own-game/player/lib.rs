//! An entry of version 1 for a course's own game, which prints all that it is told. Never update this file.
//!
//! Each `unsafe` block is sound because the host passes valid data.

use std::ffi::CStr;

use abi_stable::prefix_type::PrefixTypeTrait;
use joust_plugin_api::{Instance, Lifecycle, PlayerTable, RawPlayerSetup, RawTurn, Root, RootRef};

#[abi_stable::export_root_module]
fn root() -> RootRef<PlayerTable> {
    let size = size_of::<PlayerTable>() as u32;
    let lifecycle = Lifecycle {
        version: 1,
        size,
        create: None,
        destroy: None,
        name: None,
        take_failure: None,
        flush: None,
    };
    let table = PlayerTable { lifecycle, begin: Some(begin), act: Some(act), end: Some(end) };
    Root { table }.leak_into_prefix()
}

unsafe extern "C" fn begin(_: *mut Instance, setup: *const RawPlayerSetup) {
    let RawPlayerSetup { seed, budget, configuration, seat } = unsafe { *setup };
    let configuration = unsafe { CStr::from_ptr(configuration) }.to_str().unwrap();
    let (micros, bytes) = (budget.cpu_micros, budget.memory_bytes);
    println!("begin {seat} {} {} {micros} {bytes} {configuration}", seed[0], seed[31]);
}

unsafe extern "C" fn act(_: *mut Instance, turn: *const RawTurn) -> u32 {
    let RawTurn { view, legal_actions, legal_action_count } = unsafe { *turn };
    println!("act {legal_action_count} {}", unsafe { CStr::from_ptr(view) }.to_str().unwrap());
    unsafe { *legal_actions }
}

extern "C" fn end(_: *mut Instance, first: i32, second: i32) {
    println!("end {first} {second}");
}
