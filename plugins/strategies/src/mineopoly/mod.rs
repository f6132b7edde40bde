//! The bundled Mine-opoly strategies.

mod blocker;
mod champion;
mod miner;

use joust_plugin_api::abi::mineopoly::MineopolyTable;
pub use joust_plugin_api::mineopoly::RandomStrategy as Random;

pub use self::blocker::Blocker;
pub use self::champion::Champion;
pub use self::miner::Miner;
use crate::Builtin;

/// Every bundled strategy, weakest first.
pub static BUILTINS: &[Builtin<MineopolyTable>] = &[
    Builtin { id: "random", revision: 1, table: MineopolyTable::of::<Random>() },
    Builtin { id: "miner", revision: 1, table: MineopolyTable::of::<Miner>() },
    Builtin { id: "blocker", revision: 1, table: MineopolyTable::of::<Blocker>() },
    Builtin { id: "champion", revision: 2, table: MineopolyTable::of::<Champion>() },
];
