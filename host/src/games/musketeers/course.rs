use std::sync::{LazyLock, Mutex};

use joust_plugin_api::Budget;
use joust_plugin_api::abi::musketeers::MusketeersTable;
use joust_plugin_api::musketeers::{DEFAULT_BUDGET, Position};
use joust_strategies::Builtin;

use super::{Musketeers, MusketeersStart, parse_position};
use crate::model::{BoardChoice, Course, Seat, Seed, Starter, Trial};
use crate::support::lock;

const OPENING_MOVES: usize = 4;

/// Every position in which a game goes on after the opening moves, in a fixed order.
static OPENINGS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut positions = vec![Position::START];
    for _ in 0..OPENING_MOVES {
        positions = positions.iter().flat_map(Position::successors).map(|(_, next)| next).collect();
    }
    positions.retain(|position| position.winner().is_none());
    positions.sort_by_key(|position| (position.musketeers().bits(), position.guards().bits()));
    positions.dedup();
    positions
});

/// The opening with this number in a run's own order of them.
fn opening(run_seed: Seed, nth: usize) -> Position {
    /// Shuffling takes a hash of every opening, and a command asks for many with one seed.
    static LAST_SHUFFLE: Mutex<(Option<Seed>, Vec<usize>)> = Mutex::new((None, Vec::new()));

    let (seed, order) = &mut *lock(&LAST_SHUFFLE);
    if *seed != Some(run_seed) {
        *order = (0..OPENINGS.len()).collect();
        order.sort_by_cached_key(|&index| run_seed.secret("opening", index as u64));
        *seed = Some(run_seed);
    }
    OPENINGS[order[nth % order.len()]]
}

const fn trial(seat: Seat, opponent: &'static str) -> Trial {
    Trial { opponent, seat, size: None, target: None }
}

fn start(seed: Seed, size: Option<i32>, position: Position) -> Result<MusketeersStart, String> {
    match size {
        Some(_) => Err("Three Musketeers has one board, so it takes no size".into()),
        None => Ok(MusketeersStart { seed, position }),
    }
}

impl Course for Musketeers {
    const DEFAULT_BUDGET: Budget = DEFAULT_BUDGET;
    const SIZES: &'static [i32] = &[];
    const TRIALS: &'static [Trial] = &[
        trial(Seat::First, "random"),
        trial(Seat::Second, "random"),
        trial(Seat::First, "greedy"),
        trial(Seat::Second, "greedy"),
    ];
    const GAMES_PER_TRIAL: u32 = 200;
    const OBSTRUCTOR: &'static str = "greedy";
    const STARTER: Starter = Starter {
        rust: include_str!("starter/lib.rs"),
        c: include_str!("starter/entry.c"),
        c_test: include_str!("starter/test.c"),
    };

    fn builtins() -> &'static [Builtin<MusketeersTable>] {
        joust_strategies::musketeers::BUILTINS
    }

    fn chosen_start(seed: Seed, choice: BoardChoice) -> Result<MusketeersStart, String> {
        let position = choice.position.as_deref().map(parse_position).transpose()?;
        start(seed, choice.size, position.unwrap_or_default())
    }

    /// The first round has the standard start. No opening comes twice until all have been played.
    fn competition_start(
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<MusketeersStart, String> {
        let position =
            if round == 0 { Position::START } else { opening(run_seed, round as usize - 1) };
        start(run_seed.derive("start", round.into()), size, position)
    }
}
