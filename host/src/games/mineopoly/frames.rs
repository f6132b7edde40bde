//! What `viewer.js` draws. Its typedefs mirror the types here.

use joust_plugin_api::mineopoly::{Point, Resource, Tile, rules};
use serde::Serialize;

use super::{Grid, Mineopoly};
use crate::model::{Artwork, Frames, Seat};

/// A game's frames. To keep the page small, each lists only the cells that changed.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reel {
    size: i32,
    target: i32,
    full_charge: i32,
    inventory_size: i32,
    hits_to_mine: [i32; 3],
    frames: Vec<Frame>,
    /// The cells as of the last frame, in reading order.
    #[serde(skip)]
    shown: Vec<Look>,
}

/// The robots, the prices, and the changed cells by their place in reading order.
#[derive(Serialize)]
struct Frame([RobotLook; 2], [i32; 3], Vec<(usize, Look)>);

/// A robot's x, y, charge, score and inventory.
#[derive(Serialize)]
struct RobotLook(i32, i32, i32, i32, [i32; 4]);

/// A cell as four decimal digits: autominers, the gem counted from 1, hits, and the tile's code.
#[derive(Clone, Copy, PartialEq, Serialize)]
struct Look(u16);

impl Look {
    const BARE: Self = Self(Tile::Empty.code() as u16);

    fn of(grid: &Grid, at: Point) -> Self {
        let gem = grid.gem(at).map_or(0, |gem| gem as u8 + 1);
        let digits = [grid.has_autominer(at).into(), gem, grid.hits(at), grid.tile(at).code()];
        Self(digits.into_iter().fold(0, |number, digit| 10 * number + u16::from(digit)))
    }
}

impl Frames for Mineopoly {
    type Reel = Reel;

    const ARTWORK: Artwork = Artwork {
        script: include_str!("viewer.js"),
        style: include_str!("viewer.css"),
        sprites: include_str!("viewer.svg"),
    };

    fn blank_reel(&self) -> Reel {
        Reel {
            size: self.grid().size(),
            target: self.target_score(),
            full_charge: rules::FULL_CHARGE,
            inventory_size: rules::INVENTORY_SIZE,
            hits_to_mine: Resource::ALL.map(Resource::hits_to_mine),
            frames: Vec::new(),
            shown: vec![Look::BARE; self.grid().cells().len()],
        }
    }

    fn add_frame(&self, reel: &mut Reel) {
        let mut changes = Vec::new();
        for (place, (at, shown)) in self.grid().points().zip(&mut reel.shown).enumerate() {
            let look = Look::of(self.grid(), at);
            if std::mem::replace(shown, look) != look {
                changes.push((place, look));
            }
        }
        let robots = Seat::BOTH.map(|seat| self.robot(seat)).map(|robot| {
            let Point { x, y } = robot.position;
            RobotLook(x, y, robot.charge, robot.score, robot.inventory)
        });
        reel.frames.push(Frame(robots, self.prices(), changes));
    }
}
