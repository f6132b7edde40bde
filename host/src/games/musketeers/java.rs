//! Three Musketeers in Java: the course's classes, and the table that calls `JoustDriver`.
#![allow(unsafe_code)]

use include_dir::include_dir;
use joust_plugin_api::abi::Instance;
use joust_plugin_api::abi::musketeers::{MusketeersTable, RawPosition};

use crate::model::{CallNames, JavaKit, bytes_of, call_driver, java_lifecycle};

/// The driver's one operation.
const CHOOSE_MOVE: i32 = 0;

pub(super) const KIT: JavaKit = JavaKit {
    package: "assignment1",
    earlier_packages: &[],
    library: &include_dir!("$CARGO_MANIFEST_DIR/src/games/musketeers/java/library"),
    stand_ins: &[],
    bases: &["Agent", "BoardEvaluator"],
    players: &["GreedyAgent", "HumanAgent", "RandomAgent"],
    calls: CallNames {
        begin: "the constructor",
        act: "getMove or evaluateBoard",
        notices: &[],
        end: "its last move",
    },
    stateless: &[(
        "assignment1/JoustSimulator",
        "<init> copy fromBoard getBoard getPossibleMoves getTurn getWinner isGameOver parse step \
         toString",
    )],
    support: &include_dir!("$CARGO_MANIFEST_DIR/src/games/musketeers/java/support"),
    driver: "assignment1.JoustDriver",
    course: "joust.build.MusketeersCourse",
    starter: [
        (
            "src/assignment1/BoardEvaluatorImpl.java",
            include_str!("starter/src/assignment1/BoardEvaluatorImpl.java"),
        ),
        (
            "test/assignment1/BoardEvaluatorImplTest.java",
            include_str!("starter/test/assignment1/BoardEvaluatorImplTest.java"),
        ),
    ],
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
