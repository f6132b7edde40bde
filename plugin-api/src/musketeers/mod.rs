//! Three Musketeers: three musketeers capture guards, and the guards try to force them into a line.
//!
//! A complete entry, which plays at random but does not lose on the spot:
//!
//! ```
//! use joust_plugin_api::musketeers::{Agent, AgentRng, Move, Position};
//! use joust_plugin_api::rand::seq::IteratorRandom;
//!
//! #[derive(Default)]
//! struct Careful;
//!
//! impl Agent for Careful {
//!     fn name(&self) -> String {
//!         "Careful".into()
//!     }
//!
//!     fn choose_move(&mut self, position: &Position, rng: &mut AgentRng) -> Move {
//!         let opponent = position.to_move().opponent();
//!         let safe = position.successors().filter(|(_, next)| next.winner() != Some(opponent));
//!         let chosen = safe.choose(rng).or(position.successors().next());
//!         chosen.expect("an agent is only asked while it has a move").0
//!     }
//! }
//!
//! joust_plugin_api::export_agent!(Careful);
//! ```
//!
//! Test it on a [`Position`] of your own, parsed from text.

mod agent;
mod board_text;
mod cell;
mod cell_set;
mod evaluator;
mod legal_moves;
mod moves;
mod position;
mod side;

pub use agent::{Agent, AgentRng, DEFAULT_BUDGET, Setup};
pub use board_text::ParsePositionError;
pub use cell::{Cell, ParseCellError};
pub use cell_set::{CellSet, Cells};
pub use evaluator::{BoardEvaluator, GreedyAgent};
pub use legal_moves::LegalMoves;
pub use moves::{IllegalMove, Move, ParseMoveError};
pub use position::{InvalidPosition, Position};
pub use side::Side;
