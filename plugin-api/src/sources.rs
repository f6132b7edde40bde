//! This crate's own files. A packaged host cannot reach outside its folder, so it gets them here.

macro_rules! files {
    ($($path:literal,)*) => { &[$(($path, include_str!($path))),*] };
}

/// The version of this crate.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The path and the text of every file under `src`.
pub const FILES: &[(&str, &str)] = files![
    "abi/adapter.rs",
    "abi/guard.rs",
    "abi/json.rs",
    "abi/mineopoly.rs",
    "abi/mod.rs",
    "abi/musketeers.rs",
    "abi/player.rs",
    "abi/root.rs",
    "abi/rules.rs",
    "abi/services.rs",
    "budget.rs",
    "draw.rs",
    "game/mod.rs",
    "game/picture.rs",
    "lib.rs",
    "mineopoly/action.rs",
    "mineopoly/engine/grid.rs",
    "mineopoly/engine/mod.rs",
    "mineopoly/engine/packed.rs",
    "mineopoly/engine/world.rs",
    "mineopoly/goods.rs",
    "mineopoly/java_random.rs",
    "mineopoly/mod.rs",
    "mineopoly/point.rs",
    "mineopoly/random_strategy.rs",
    "mineopoly/rules.rs",
    "mineopoly/scan.rs",
    "mineopoly/scenario.rs",
    "mineopoly/service.rs",
    "mineopoly/simulator.rs",
    "mineopoly/strategy.rs",
    "mineopoly/text.rs",
    "mineopoly/tile.rs",
    "mineopoly/view.rs",
    "musketeers/agent.rs",
    "musketeers/board_text.rs",
    "musketeers/cell.rs",
    "musketeers/cell_set.rs",
    "musketeers/evaluator.rs",
    "musketeers/legal_moves.rs",
    "musketeers/mod.rs",
    "musketeers/moves.rs",
    "musketeers/position.rs",
    "musketeers/side.rs",
    "parameter.rs",
    "player.rs",
    "sources.rs",
    "time.rs",
];
