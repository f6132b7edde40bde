//! The bundled Three Musketeers agents.

mod greedy;
mod perfect;
mod random;
mod solver;

use joust_plugin_api::abi::musketeers::MusketeersTable;

pub use self::greedy::Greedy;
pub use self::perfect::Perfect;
pub use self::random::Random;
pub use self::solver::Solver;
use crate::Builtin;

/// Every bundled agent, weakest first.
pub static BUILTINS: &[Builtin<MusketeersTable>] = &[
    Builtin { id: "random", revision: 1, table: MusketeersTable::of::<Random>() },
    Builtin { id: "greedy", revision: 1, table: MusketeersTable::of::<Greedy>() },
    Builtin { id: "perfect", revision: 1, table: MusketeersTable::of::<Perfect>() },
];

const HAS_A_MOVE: &str = "an agent is only asked while it has a move";
