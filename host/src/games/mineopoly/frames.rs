//! What `viewer.js` draws. Its typedefs mirror the types here.

use joust_plugin_api::mineopoly::{Point, Resource, Tile, rules};
use serde::Serialize;

use super::{Grid, MineMatch};
use crate::model::{Json, Seat};

/// A game's frames. To keep the page small, each lists only the cells that changed.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reel {
    size: i32,
    target: i32,
    full_charge: i32,
    inventory_size: i32,
    hits_to_mine: [i32; 3],
    frames: Vec<Json>,
}

/// The robots, the prices, and the changed cells by their place in reading order.
#[derive(Serialize)]
struct Frame([RobotLook; 2], [i32; 3], Vec<(usize, u16)>);

/// A robot's x, y, charge, score and inventory.
#[derive(Serialize)]
struct RobotLook(i32, i32, i32, i32, [i32; 4]);

/// A cell as four decimal digits: autominers, the gem counted from 1, hits, and the tile's code.
fn look(grid: &Grid, at: Point) -> u16 {
    let gem = grid.gem(at).map_or(0, |gem| gem as u8 + 1);
    let digits = [grid.has_autominer(at).into(), gem, grid.hits(at), grid.tile(at).code()];
    digits.into_iter().fold(0, |number, digit| 10 * number + u16::from(digit))
}

pub(super) fn reel(game: &MineMatch, frames: Vec<Json>) -> Json {
    Box::new(Reel {
        size: game.grid().size(),
        target: game.target_score(),
        full_charge: rules::FULL_CHARGE,
        inventory_size: rules::INVENTORY_SIZE,
        hits_to_mine: Resource::ALL.map(Resource::hits_to_mine),
        frames,
    })
}

/// `shown` has the cells as of the last frame, in reading order.
pub(super) fn frame(game: &MineMatch, shown: &mut Vec<u16>) -> Json {
    shown.resize(game.grid().cells().len(), Tile::Empty.code().into());
    let mut changes = Vec::new();
    for (place, (at, shown)) in game.grid().points().zip(shown).enumerate() {
        let look = look(game.grid(), at);
        if std::mem::replace(shown, look) != look {
            changes.push((place, look));
        }
    }
    let robots = Seat::BOTH.map(|seat| game.robot(seat)).map(|robot| {
        let Point { x, y } = robot.position;
        RobotLook(x, y, robot.charge, robot.score, robot.inventory)
    });
    Box::new(Frame(robots, game.prices(), changes))
}
