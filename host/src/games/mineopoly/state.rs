//! The state as JSON.

use joust_plugin_api::mineopoly::Point;
use serde::Serialize;

use super::{MineMatch, Robot};
use crate::model::{Match, Seat};

pub(super) fn of(game: &MineMatch) -> impl Serialize + use<> {
    let grid = game.grid();
    let size = grid.size();
    let symbols: Vec<char> = grid.points().map(|at| grid.tile(at).symbol()).collect();
    let (mut gems, mut autominers) = (Vec::new(), Vec::new());
    for x in 0..size {
        for y in 0..size {
            if let Some(gem) = grid.gem(Point::new(x, y)) {
                gems.push((x, y, gem.to_string()));
            }
            if grid.has_autominer(Point::new(x, y)) {
                autominers.push((x, y));
            }
        }
    }
    let [diamond, emerald, ruby] = game.prices();
    State {
        turn: game.turns(),
        red: game.robot(Seat::First).into(),
        blue: game.robot(Seat::Second).into(),
        prices: PerGem { diamond, emerald, ruby },
        tiles: symbols.chunks(size as usize).map(String::from_iter).collect(),
        gems,
        autominers,
    }
}

#[derive(Serialize)]
struct State {
    turn: u32,
    red: RobotState,
    blue: RobotState,
    prices: PerGem,
    tiles: Vec<String>,
    gems: Vec<(i32, i32, String)>,
    autominers: Vec<(i32, i32)>,
}

#[derive(Serialize)]
struct RobotState {
    x: i32,
    y: i32,
    charge: i32,
    score: i32,
    inventory: Carried,
}

#[derive(Serialize)]
struct Carried {
    #[serde(flatten)]
    gems: PerGem,
    autominer: i32,
}

#[derive(Serialize)]
struct PerGem {
    diamond: i32,
    emerald: i32,
    ruby: i32,
}

impl From<&Robot> for RobotState {
    fn from(robot: &Robot) -> Self {
        let [diamond, emerald, ruby, autominer] = robot.inventory;
        let inventory = Carried { gems: PerGem { diamond, emerald, ruby }, autominer };
        Self {
            x: robot.position.x,
            y: robot.position.y,
            charge: robot.charge,
            score: robot.score,
            inventory,
        }
    }
}
