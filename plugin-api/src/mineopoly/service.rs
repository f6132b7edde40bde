//! The [`Simulator`] for other languages, as one pure function from bytes to bytes.
//!
//! A game travels whole, in both directions. So nothing is kept between requests, a copy of the
//! bytes is a clone, and their memory is the entry's own. Students' projects hold the other end, so
//! a layout must never change within a version. All numbers are little-endian.
//!
//! | Message | Holds |
//! | --- | --- |
//! | A request | The version and the operation, a byte each; three `i64` arguments; a game, a view or text |
//! | A view | A [`RawView`] as 17 `i32`, and the cells |
//! | A game | As `i32`: who is to act and who has won, or -1; a notice's kind, or -1, and its value. Red's and blue's [`RawView`]. As `i64`: the state of a player's generator, the seed, and each robot's chance. The cells. Each tile's hits and work. |

use super::engine::{Engine, Notice, Wear};
use super::text::within;
use super::{
    Action, Color, JavaRandom, MinePlayerStrategy, Point, RandomStrategy, Resource, Setup,
    Simulator, Tile, View, rules,
};
use crate::abi::mineopoly::{NO_GEM, RawCell, RawPoint, RawView};

const VERSION: u8 = 1;

// The operations that make a game.
const NEW: u8 = 0;
const FROM_VIEW: u8 = 1;
const PARSE: u8 = 2;
// Those that change one.
const STEP: u8 = 3;
const STEP_ALONE: u8 = 4;
const WITH_CHARGE: u8 = 5;
const WITH_LOAD: u8 = 6;
const WITH_HITS: u8 = 7;
const WITH_SEED: u8 = 8;
// Those that give its text, and a code for each action that `random` would choose in it.
const TEXT: u8 = 9;
const RANDOM_ACTIONS: u8 = 10;

const NONE: i32 = -1;
const RECEIVED_ITEM: i32 = 0;
const SOLD_INVENTORY: i32 = 1;

/// No ore takes more hits than this and stays.
const MOST_HITS: u8 = 2;

const DAMAGED: &str = "this request to the simulator is damaged";

/// The answer to a request, or what is wrong with that. No request makes it panic.
pub fn serve(request: &[u8]) -> Result<Vec<u8>, String> {
    let mut request = Reader(request);
    let [version, operation] = request.bytes()?;
    if version != VERSION {
        return Err(format!(
            "this project has version {version} of the simulator, and this Joust has {VERSION}; \
             copy the folder `joust` from a project that `joust new` has just written"
        ));
    }
    let arguments = [request.long()?, request.long()?, request.long()?];
    let mut game = match operation {
        NEW => Simulator::new(size(arguments[0])?, arguments[1]),
        FROM_VIEW => {
            let view = request.view()?;
            Simulator::from_view(&View::new(view, &request.cells(view.size)?))
        }
        PARSE => String::from_utf8_lossy(request.0).parse().map_err(|why| format!("{why}"))?,
        _ => request.game()?,
    };
    check(&game.0)?;
    let mut notice = None;
    match operation {
        NEW | FROM_VIEW | PARSE => {}
        STEP if game.to_act().is_none() => {}
        STEP => {
            notice = game.0.act(nth(&Action::ALL, arguments[0])?);
            game.0.advance();
        }
        STEP_ALONE => {
            game.step_alone(nth(&Color::ALL, arguments[0])?, nth(&Action::ALL, arguments[1])?);
        }
        TEXT => return Ok(game.to_string().into_bytes()),
        RANDOM_ACTIONS => return Ok(random_actions(&game)),
        _ => game = assume(game, operation, arguments)?,
    }
    Ok(write(&game, notice))
}

/// Sets something that a view hides.
fn assume(mut game: Simulator, operation: u8, arguments: [i64; 3]) -> Result<Simulator, String> {
    let [first, second, third] =
        arguments.map(|number| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    let robot = || nth(&Color::ALL, first.into()).map(|color| color as usize);
    match operation {
        WITH_CHARGE => game.0.robots[robot()?].charge = second,
        WITH_LOAD => {
            *game.0.robots[robot()?].inventory.get_mut(second as usize).ok_or(DAMAGED)? = third;
        }
        WITH_HITS => {
            let at = Point::new(first, second);
            let ore = game.view(Color::Red).tile_at(at).and_then(Tile::ore);
            if !ore.is_some_and(|ore| (0..ore.hits_to_mine()).contains(&third)) {
                return Err(format!("there is no ore at {at} that could have taken {third} hits"));
            }
            game = game.with_hits(at, third);
        }
        WITH_SEED => game = game.with_seed(arguments[0]),
        _ => return Err(DAMAGED.into()),
    }
    check(&game.0).map(|()| game)
}

fn random_actions(game: &Simulator) -> Vec<u8> {
    let (mut random, view) = (RandomStrategy::default(), game.view(Color::Red));
    random.initialize(Setup::new(JavaRandom::new(game.0.seed), rules::DEFAULT_BUDGET), &view);
    (0..rules::TURN_LIMIT).map(|_| random.turn_action(&view).code()).collect()
}

/// Fails unless every number is one that the engine can go on from.
fn check(game: &Engine) -> Result<(), String> {
    within("the turn", game.turn.into(), 0..=rules::TURN_LIMIT)?;
    for (price, gem) in game.prices.into_iter().zip(Resource::ALL) {
        within("a price", price.into(), 0..=gem.top_price())?;
    }
    for robot in &game.robots {
        if !game.grid.contains(robot.position) {
            return Err(format!("{} is off a board of size {}", robot.position, game.grid.size()));
        }
        within("a score", robot.score.into(), -1..=i32::MAX / 2)?;
        within("a charge", robot.charge.into(), 0..=rules::FULL_CHARGE)?;
        robot.inventory.iter().try_fold(rules::INVENTORY_SIZE, |room, &count| {
            within("what a robot carries", count.into(), 0..=room).map(|count| room - count)
        })?;
    }
    Ok(())
}

fn size(number: i64) -> Result<i32, String> {
    within("a board's size", number, rules::BOARD_SIZES)
}

fn nth<T: Copy>(all: &[T], index: i64) -> Result<T, &'static str> {
    usize::try_from(index).ok().and_then(|index| all.get(index).copied()).ok_or(DAMAGED)
}

fn write(game: &Simulator, notice: Option<Notice>) -> Vec<u8> {
    let (engine, cells) = (&game.0, game.0.grid.cells());
    let code = |color: Option<Color>| color.map_or(NONE, |color| color as i32);
    let notice = match notice {
        Some(Notice::Received(item)) => [RECEIVED_ITEM, item.index() as i32],
        Some(Notice::Sold(total)) => [SOLD_INVENTORY, total],
        None => [NONE, 0],
    };
    let mut bytes = Vec::with_capacity(256 + 5 * cells.len());
    let mut put = |words: &[i32]| bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    put(&[code(game.to_act()), code(game.winner())]);
    put(&notice);
    for view in Color::ALL.map(|color| engine.view(color)) {
        let (own, other) = (view.position, view.opponent_position);
        put(&[view.size, view.color as i32, view.turn, own.x, own.y, other.x, other.y]);
        put(&[view.charge, view.score, view.opponent_score]);
        put(&view.prices);
        put(&view.inventory);
    }
    let [red, blue] = engine.robots.each_ref().map(|robot| robot.low_power.state());
    let longs = [JavaRandom::new(engine.seed).state(), engine.seed as u64, red, blue];
    bytes.extend(longs.into_iter().flat_map(u64::to_le_bytes));
    bytes.extend(cells.iter().flat_map(|cell| [cell.tile, cell.gem, cell.autominer]));
    bytes.extend(engine.grid.wear.iter().flat_map(|wear| [wear.hits, wear.work]));
    bytes
}

/// What is left of a request.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], &'static str> {
        Ok(self.chunks(1)?[0])
    }

    fn chunks<const N: usize>(&mut self, count: usize) -> Result<&'a [[u8; N]], &'static str> {
        Ok(self.0.split_off(..N * count).ok_or(DAMAGED)?.as_chunks().0)
    }

    fn long(&mut self) -> Result<i64, &'static str> {
        self.bytes().map(i64::from_le_bytes)
    }

    fn words<const N: usize>(&mut self) -> Result<[i32; N], &'static str> {
        let words = self.chunks(N)?;
        Ok(std::array::from_fn(|index| i32::from_le_bytes(words[index])))
    }

    fn point(&mut self) -> Result<RawPoint, &'static str> {
        self.words().map(|[x, y]| RawPoint { x, y })
    }

    fn view(&mut self) -> Result<RawView, String> {
        let [side, color, turn] = self.words()?;
        let (position, opponent_position) = (self.point()?, self.point()?);
        let [charge, score, opponent_score] = self.words()?;
        Ok(RawView {
            size: size(side.into())?,
            color: color as u32,
            turn,
            position,
            opponent_position,
            charge,
            score,
            opponent_score,
            prices: self.words()?,
            inventory: self.words()?,
        })
    }

    fn cells(&mut self, size: i32) -> Result<Vec<RawCell>, &'static str> {
        let cells = self.chunks((size * size) as usize)?;
        // Without a branch for each cell, this takes a fraction of the time.
        let mut most = [0; 3];
        for &[tile, gem, autominer] in cells {
            most = [most[0].max(tile), most[1].max(gem.wrapping_sub(NO_GEM)), most[2] | autominer];
        }
        let [tile, gem, autominer] = most.map(usize::from);
        if tile >= Tile::ALL.len() || gem > Resource::ALL.len() || autominer > 1 {
            return Err(DAMAGED);
        }
        Ok(cells.iter().map(|&[tile, gem, autominer]| RawCell { tile, gem, autominer }).collect())
    }

    fn game(&mut self) -> Result<Simulator, String> {
        let [to_act, ..] = self.words::<4>()?;
        let (red, blue) = (RawView { color: 0, ..self.view()? }, self.view()?);
        let [_, seed, chance @ ..] = [self.long()?, self.long()?, self.long()?, self.long()?];
        let Simulator(mut game) = Simulator::from_view(&View::new(red, &self.cells(red.size)?));
        (game.robots[1].charge, game.robots[1].inventory) = (blue.charge, blue.inventory);
        for (robot, state) in game.robots.iter_mut().zip(chance) {
            robot.low_power = JavaRandom::from_state(state as u64);
        }
        (game.seed, game.over) = (seed, to_act == NONE);
        if !game.over {
            game.next = nth(&Color::ALL, to_act.into())?;
        }
        let mut most = Wear::default();
        let stored = self.chunks(game.grid.wear.len())?;
        for (wear, &[hits, work]) in game.grid.wear.iter_mut().zip(stored) {
            *wear = Wear { hits, work };
            most = Wear { hits: most.hits.max(hits), work: most.work.max(work) };
        }
        if most.hits > MOST_HITS || i32::from(most.work) > rules::AUTOMINER_PERIOD {
            return Err(DAMAGED.into());
        }
        Ok(Simulator(game))
    }
}
