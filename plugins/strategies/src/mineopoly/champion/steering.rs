//! The action that leads toward a place.

use joust_plugin_api::mineopoly::{Action, Point, Tile, View, rules};

use super::field::Field;
use super::model::NEARLY_FULL_CHARGE;
use crate::mineopoly::miner::free_recharger;

/// The other robot may move twice in a row, so a lead of this many moves is none to spend.
const SAFE_LEAD: i32 = 2;

pub fn walk(view: &View, goal: Point) -> Action {
    view.step_toward(goal).map_or(Action::Nothing, Action::from)
}

/// Goes to `at`, mines it and picks up its gem.
pub fn collect(view: &View, at: Point) -> Action {
    match view.step_toward(at) {
        Some(direction) => direction.into(),
        None if view.gem_at(at).is_some() => Action::PickUpResource,
        None => Action::Mine,
    }
}

/// Goes to the nearest recharger, and from there to the one that is nearest to `next`.
pub fn cross_centre(view: &View, next: Option<Point>) -> Action {
    let here = view.position();
    let exit = next.filter(|_| view.tile_at(here) == Some(Tile::Recharger));
    walk(view, free_recharger(view, exit.unwrap_or(here)))
}

/// Races the other robot to `market`. The way leads over the rechargers, where any lead is spent
/// on charge.
pub fn run_for(view: &View, field: &Field, market: Point) -> Action {
    let here = view.position();
    let (moves, exit) = (here.distance(market), free_recharger(view, market));
    let lead = view.opponent_position().distance(market) - moves;
    let wanted = if lead > SAFE_LEAD { NEARLY_FULL_CHARGE } else { moves.min(NEARLY_FULL_CHARGE) };
    let centre_is_ahead = moves > exit.distance(market)
        && field.to_centre(here) + field.to_centre(market) <= moves + 2;
    if here == exit && view.charge() < wanted {
        Action::Nothing
    } else if centre_is_ahead {
        cross_centre(view, Some(market))
    } else {
        walk(view, market)
    }
}

pub fn nearest_market(view: &View) -> Point {
    let here = view.position();
    here.nearest(rules::markets(view.size(), view.color())).unwrap_or(here)
}
