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
    "abi/mineopoly.rs",
    "abi/mod.rs",
    "abi/musketeers.rs",
    "abi/root.rs",
    "budget.rs",
    "lib.rs",
    "mineopoly/action.rs",
    "mineopoly/goods.rs",
    "mineopoly/java_random.rs",
    "mineopoly/mod.rs",
    "mineopoly/point.rs",
    "mineopoly/rules.rs",
    "mineopoly/scenario.rs",
    "mineopoly/strategy.rs",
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
    "sources.rs",
];
