//! Mine-opoly: two robots mine gems and sell them, and the first to the target score wins.
//!
//! A complete entry, which mines the nearest ore and sells each full load:
//!
//! ```
//! use joust_plugin_api::mineopoly::{Action, MinePlayerStrategy, Tile, View};
//!
//! #[derive(Default)]
//! struct Digger;
//!
//! impl MinePlayerStrategy for Digger {
//!     fn name(&self) -> String {
//!         "Digger".into()
//!     }
//!
//!     fn turn_action(&mut self, view: &View) -> Action {
//!         let here = view.position();
//!         let goal = if view.inventory().is_full() {
//!             here.nearest(view.tiles_of(Tile::Market(view.color())))
//!         } else if view.gem_at(here).is_some() {
//!             return Action::PickUpResource;
//!         } else {
//!             here.nearest(view.ores().map(|(at, _)| at))
//!         };
//!         goal.and_then(|goal| view.step_toward(goal)).map_or(Action::Mine, Action::from)
//!     }
//! }
//!
//! joust_plugin_api::export_strategy!(Digger);
//! ```
//!
//! Test it on a board of your own with [`Scenario`], and look ahead or play whole games with
//! [`Simulator`]. Every quantity is an `i32`, so that a difference such as `charge - distance` never wraps.

mod action;
#[doc(hidden)]
pub mod engine;
mod goods;
mod java_random;
mod point;
mod random_strategy;
pub mod rules;
mod scan;
mod scenario;
#[doc(hidden)]
pub mod service;
mod simulator;
mod strategy;
mod text;
mod tile;
mod view;

pub use action::Action;
pub use goods::{Inventory, Item, Resource};
pub use java_random::JavaRandom;
pub use point::{Direction, Point};
pub use random_strategy::RandomStrategy;
pub use scenario::Scenario;
pub use simulator::Simulator;
pub use strategy::{MinePlayerStrategy, Setup};
pub use text::ParseSimulatorError;
pub use tile::{Color, Tile};
pub use view::View;
