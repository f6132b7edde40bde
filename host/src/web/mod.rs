//! Web pages: a replay of one game, and a competition's site. Both work from `file://`.

mod film;
mod replay;
mod site;

pub use self::replay::replay_page;
pub use self::site::write_site;

/// The style sheet that every page starts from.
const BASE_STYLE: &str = include_str!("assets/base.css");
