//! Mine-opoly in Java: the course's classes, and the table that calls `MineopolyDriver`.
#![allow(unsafe_code)]

use include_dir::include_dir;
use joust_plugin_api::abi::Instance;
use joust_plugin_api::abi::mineopoly::{MineopolyTable, RawCell, RawSetup, RawView};

use crate::model::{CallNames, JavaKit, bytes_of, call_driver, java_lifecycle};

// The driver's operations.
const INITIALIZE: i32 = 0;
const TURN_ACTION: i32 = 1;
const RECEIVE_ITEM: i32 = 2;
const SOLD_INVENTORY: i32 = 3;
const END_ROUND: i32 = 4;

pub(super) const KIT: JavaKit = JavaKit {
    package: "mineopoly_three",
    earlier_packages: &["mineopoly", "mineopoly_two"],
    library: &include_dir!("$CARGO_MANIFEST_DIR/src/games/mineopoly/java/library"),
    stand_ins: &[
        "mineopoly_three.action.Action",
        "mineopoly_three.action.MoveAction",
        "mineopoly_three.action.TileInteractAction",
        "mineopoly_three.game.GameBoard",
        "mineopoly_three.game.GameEngine",
        "mineopoly_three.game.MinePlayer",
        "mineopoly_three.game.WorldGenerator",
        "mineopoly_three.tiles.CrackedTile",
        "mineopoly_three.tiles.EmptyTile",
        "mineopoly_three.tiles.MarketTile",
        "mineopoly_three.tiles.RechargeTile",
        "mineopoly_three.tiles.ResourceTile",
        "mineopoly_three.tiles.StoneTile",
        "mineopoly_three.tiles.Tile",
    ],
    bases: &["MinePlayerStrategy", "RandomStrategy"],
    players: &["ExampleCompetitionStrategy", "RandomStrategy", "ReplayStrategy"],
    calls: CallNames {
        begin: "initialize",
        act: "getTurnAction",
        notices: &["onReceiveItem", "onSoldInventory"],
        end: "endRound",
    },
    stateless: &[
        (
            "joust/mineopoly/Simulator",
            "<init> ask copy fromView getScore getTargetScore getTurn getWinner isOver parse play step \
             stepAlone toAct toString view withCharge withHits withLoad withSeed",
        ),
        (
            "joust/mineopoly/View",
            "getCarried getCharge getColor getGemAt getGems getItemsOnGround getLoadValue getOreAt \
             getOres getOtherPlayerLocation getOtherPlayerScore getPrice getRoom getScore getSize \
             getTargetScore getTileTypeAtLocation getTilesOf getTurn getYourLocation of stepToward",
        ),
    ],
    support: &include_dir!("$CARGO_MANIFEST_DIR/src/games/mineopoly/java/support"),
    driver: "joust.mineopoly.MineopolyDriver",
    course: "joust.build.MineopolyCourse",
    starter: [
        (
            "src/main/java/mineopoly_three/competition/Strategy.java",
            include_str!("starter/src/main/java/mineopoly_three/competition/Strategy.java"),
        ),
        (
            "src/test/java/mineopoly_three/competition/StrategyTest.java",
            include_str!("starter/src/test/java/mineopoly_three/competition/StrategyTest.java"),
        ),
    ],
    table: &TABLE,
};

const TABLE: MineopolyTable = MineopolyTable {
    lifecycle: java_lifecycle(size_of::<MineopolyTable>()),
    initialize: Some(initialize),
    turn_action: Some(turn_action),
    on_receive_item: Some(on_receive_item),
    on_sold_inventory: Some(on_sold_inventory),
    end_round: Some(end_round),
};

/// # Safety
///
/// The view and its `size * size` cells must be valid for as long as the bytes are used.
unsafe fn view_bytes<'a>(view: *const RawView, cells: *const RawCell) -> [&'a [u8]; 2] {
    // SAFETY: the caller's promise. The one type has only words, and the other only bytes.
    unsafe { [bytes_of(view, 1), bytes_of(cells, (*view).size.pow(2) as usize)] }
}

unsafe extern "C" fn initialize(
    _: *mut Instance,
    setup: *const RawSetup,
    view: *const RawView,
    cells: *const RawCell,
) {
    // SAFETY: the host passes data that is valid for the call.
    let ([view, cells], state) = unsafe { (view_bytes(view, cells), (*setup).rng_state) };
    call_driver(INITIALIZE, &[view, cells, &state.to_ne_bytes()]);
}

unsafe extern "C" fn turn_action(
    _: *mut Instance,
    view: *const RawView,
    cells: *const RawCell,
) -> u32 {
    // SAFETY: the host passes data that is valid for the call.
    call_driver(TURN_ACTION, &unsafe { view_bytes(view, cells) })
}

extern "C" fn on_receive_item(_: *mut Instance, item: u32) {
    call_driver(RECEIVE_ITEM, &[&item.to_ne_bytes()]);
}

extern "C" fn on_sold_inventory(_: *mut Instance, total: i32) {
    call_driver(SOLD_INVENTORY, &[&total.to_ne_bytes()]);
}

extern "C" fn end_round(_: *mut Instance, score: i32, opponent_score: i32) {
    call_driver(END_ROUND, &[&score.to_ne_bytes(), &opponent_score.to_ne_bytes()]);
}
