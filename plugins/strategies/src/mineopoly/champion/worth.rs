//! How promising an unfinished route is. The weights were fitted by playing games.

use joust_plugin_api::mineopoly::rules::{FULL_CHARGE, INVENTORY_SIZE};

use super::forecast::{self, PerKind};
use super::model::{DAMAGE_WEIGHT, Model, State, TURNS_PER_CRAWL};

/// What a turn is worth.
pub const POINTS_PER_TURN: f32 = 60.0;

/// The points that a route earns for each move that it makes.
const POINTS_PER_MOVE: f32 = 115.0;

const TURNS_PER_GEM: f32 = 3.6;
const TURNS_PER_TRIP: i32 = 24;

/// How many later gems of each kind gain from a price that is left high.
const GEMS_TO_BENEFIT: f32 = 1.5;

/// The usual sum of the three prices.
const USUAL_PRICES: f32 = 1000.0;

/// The turns that a unit of charge costs, with its share of the way to the rechargers.
const TURNS_PER_CHARGE: f32 = 0.25;

/// What `state` is worth, in points, beside others that have collected as many gems.
#[inline]
pub fn worth(model: &Model, state: &State) -> f32 {
    let to_market = model.to_market(state);
    let filling_up = ((INVENTORY_SIZE - state.gems()) as f32 * TURNS_PER_GEM) as i32;
    let sale_turn = state.turn + filling_up + to_market;
    let prices = model.prices_in(state, sale_turn);
    let after = forecast::after_sale(prices, state.load);
    let points = state.score + forecast::value(state.load, prices);
    let points_to_go = (model.target - points).max(0.0);

    // Prices left high are an asset only if the opponent will not use them first.
    let legacy = if model.forecast.is_contested() {
        DAMAGE_WEIGHT * model.forecast.damage(prices, after, sale_turn)
    } else {
        price_stock(forecast::risen(after, TURNS_PER_TRIP - filling_up), points_to_go)
    };
    let moves_to_go = to_market as f32 + points_to_go / POINTS_PER_MOVE;
    let owed = turns_to_sell(state, to_market) + turns_to_recharge(model, state, moves_to_go);
    points + state.edge + legacy - POINTS_PER_TURN * (state.turn as f32 + owed)
}

/// What the prices at the next sale but one add to later sales. It fades as the finish nears.
#[inline]
fn price_stock(prices: PerKind, points_to_go: f32) -> f32 {
    let gems = GEMS_TO_BENEFIT.min(points_to_go / USUAL_PRICES);
    gems * (prices.iter().sum::<f32>() - USUAL_PRICES)
}

/// The part of the way to market that collecting more gems will not cover.
#[inline]
fn turns_to_sell(state: &State, to_market: i32) -> f32 {
    let fullness = state.gems() as f32 / INVENTORY_SIZE as f32;
    to_market as f32 * (0.3 + 0.5 * fullness) + 2.0 * fullness
}

/// The turns that the rest of the game is expected to lose to a lack of charge.
#[inline]
fn turns_to_recharge(model: &Model, state: &State, moves_to_go: f32) -> f32 {
    let (full, charge) = (FULL_CHARGE as f32, state.charge as f32);
    let foreseen = 1.5 * full;
    let lacking = if model.wary { foreseen } else { moves_to_go.min(foreseen) } - charge;
    if lacking <= 0.0 {
        return 0.0;
    }
    // The caps keep a robot on a huge board from being drawn to a centre that is too far to help.
    let (to_centre, lost_per_crawl) = (model.to_centre(state) as f32, (TURNS_PER_CRAWL - 1) as f32);
    let detour = 0.6 * to_centre.min(full / 2.0) * (1.0 - charge / full);
    let crawl = (to_centre - charge).clamp(0.0, full / 2.0) * lost_per_crawl;
    (lacking * TURNS_PER_CHARGE + detour + crawl).min(lacking * lost_per_crawl)
}
