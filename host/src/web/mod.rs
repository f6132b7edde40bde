//! Web pages: a replay of one game, and a competition's site. Both work from `file://`.

mod bracket;
mod film;
mod folder;
mod paths;
mod privacy;
mod private_files;
mod private_pages;
mod publish;
mod replay;
mod reuse;
mod site;

pub use self::bracket::write_bracket;
pub use self::folder::{INDEX, check_room_for_site, is_site_page};
pub use self::private_files::{Outlet, keep_out_of_sites};
pub use self::private_pages::{private_place, write_private_pages};
pub use self::publish::{Naming, PublishOptions, Published, publish};
pub use self::replay::replay_page;

/// The style sheet that every page starts from.
const BASE_STYLE: &str = include_str!("assets/base.css");

/// That of the pages that play replays over themselves.
const THEATRE_STYLE: &str = include_str!("assets/theatre.css");
