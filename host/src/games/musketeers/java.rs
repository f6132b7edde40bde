//! Three Musketeers in Java: the course's classes, and the table that calls `JoustDriver`.
#![allow(unsafe_code)]

use joust_plugin_api::abi::Instance;
use joust_plugin_api::abi::musketeers::{MusketeersTable, RawPosition};

use crate::model::{JavaKit, bytes_of, call_driver, java_files, java_lifecycle};

/// The driver's one operation.
const CHOOSE_MOVE: i32 = 0;

pub(super) const KIT: JavaKit = JavaKit {
    package: "assignment1",
    earlier_packages: &[],
    library: java_files!("java/library":
        "assignment1/Agent",
        "assignment1/Board",
        "assignment1/BoardEvaluator",
        "assignment1/Cell",
        "assignment1/Coordinate",
        "assignment1/Guard",
        "assignment1/Move",
        "assignment1/Musketeer",
        "assignment1/Piece",
    ),
    stand_ins: &[],
    bases: &["Agent", "BoardEvaluator"],
    players: &["GreedyAgent", "HumanAgent", "RandomAgent"],
    support: java_files!("java": "assignment1/JoustDriver", "joust/build/MusketeersCourse"),
    driver: "assignment1.JoustDriver",
    course: "joust.build.MusketeersCourse",
    starter: java_files!("starter":
            "src/assignment1/BoardEvaluatorImpl",
            "test/assignment1/BoardEvaluatorImplTest"),
    table: &TABLE,
};

const TABLE: MusketeersTable = MusketeersTable {
    lifecycle: java_lifecycle(size_of::<MusketeersTable>()),
    initialize: None,
    choose_move: Some(choose_move),
    end_game: None,
};

unsafe extern "C" fn choose_move(_: *mut Instance, position: *const RawPosition) -> u32 {
    // SAFETY: the host passes a position that is valid for the call, and it has only words.
    call_driver(CHOOSE_MOVE, &[unsafe { bytes_of(position, 1) }])
}
