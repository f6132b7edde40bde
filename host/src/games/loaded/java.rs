//! A loaded game's entries in Java: their library, and the table that calls `JoustDriver`.
#![allow(unsafe_code)]

use std::ffi::CStr;

use include_dir::include_dir;
use joust_plugin_api::abi::Instance;
use joust_plugin_api::abi::player::{PlayerTable, RawPlayerSetup, RawTurn};

use crate::model::{CallNames, JavaKit, call_driver, java_lifecycle};

// The driver's operations.
const BEGIN: i32 = 0;
const ACT: i32 = 1;
const END: i32 = 2;

pub(super) const KIT: JavaKit = JavaKit {
    package: "joust_game",
    earlier_packages: &[],
    library: &include_dir!("$CARGO_MANIFEST_DIR/src/games/loaded/java/library"),
    stand_ins: &[],
    bases: &["GamePlayer"],
    players: &[],
    calls: CallNames { begin: "begin", act: "act", notices: &[], end: "end" },
    stateless: &[],
    support: &include_dir!("$CARGO_MANIFEST_DIR/src/games/loaded/java/support"),
    driver: "joust_game.JoustDriver",
    course: "joust.build.PlayerCourse",
    starter: [
        (
            "src/main/java/joust_game/Strategy.java",
            include_str!("starter/src/main/java/joust_game/Strategy.java"),
        ),
        (
            "src/test/java/joust_game/StrategyTest.java",
            include_str!("starter/src/test/java/joust_game/StrategyTest.java"),
        ),
    ],
    table: &TABLE,
};

const TABLE: PlayerTable = PlayerTable {
    lifecycle: java_lifecycle(size_of::<PlayerTable>()),
    begin: Some(begin),
    act: Some(act),
    end: Some(end),
};

fn length_of(json: &[u8]) -> [u8; 4] {
    (json.len() as u32).to_ne_bytes()
}

unsafe extern "C" fn begin(_: *mut Instance, setup: *const RawPlayerSetup) {
    // SAFETY: the host passes a setup that is valid for the call, whose text ends in NUL.
    let (setup, json) = unsafe { (*setup, CStr::from_ptr((*setup).configuration).to_bytes()) };
    call_driver(BEGIN, &[&setup.seed[..8], &setup.seat.to_ne_bytes(), &length_of(json), json]);
}

unsafe extern "C" fn act(_: *mut Instance, turn: *const RawTurn) -> u32 {
    // SAFETY: the host passes a turn that is valid for the call, whose text ends in NUL.
    let json = unsafe { CStr::from_ptr((*turn).view) }.to_bytes();
    call_driver(ACT, &[&length_of(json), json])
}

extern "C" fn end(_: *mut Instance, first: i32, second: i32) {
    call_driver(END, &[&first.to_ne_bytes(), &second.to_ne_bytes()]);
}
