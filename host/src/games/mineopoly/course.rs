use joust_plugin_api::Budget;
use joust_plugin_api::abi::mineopoly::MineopolyTable;
use joust_plugin_api::mineopoly::rules;
use joust_strategies::Builtin;

use super::{MineStart, Mineopoly, course_file};
use crate::model::{BoardChoice, Course, Record, Seat, Seed, Starter, Trial};

/// The size of a single game unless another is asked for.
const USUAL_SIZE: i32 = 20;

/// The course's `getStrategyWinPercent` on one size.
const fn trial(size: i32) -> Trial {
    Trial {
        opponent: "random",
        seat: Seat::First,
        size: Some(size),
        target: Some(rules::target_score(size)),
    }
}

impl Course for Mineopoly {
    const DEFAULT_BUDGET: Budget = rules::DEFAULT_BUDGET;
    const SIZES: &'static [i32] = &[14, 20, 26, 32];
    const TRIALS: &'static [Trial] = &[trial(14), trial(20), trial(26), trial(32)];
    const GAMES_PER_TRIAL: u32 = 1000;
    const OBSTRUCTOR: &'static str = "blocker";
    const COURSE_REPLAY: Option<fn(&Record<Self>) -> String> = Some(course_file::write);
    const STARTER: Starter = Starter {
        rust: include_str!("starter/lib.rs"),
        c: include_str!("starter/entry.c"),
        c_test: include_str!("starter/test.c"),
    };

    fn builtins() -> &'static [Builtin<MineopolyTable>] {
        joust_strategies::mineopoly::BUILTINS
    }

    fn chosen_start(seed: Seed, choice: BoardChoice) -> Result<MineStart, String> {
        if choice.position.is_some() {
            return Err(
                "a Mine-opoly board comes from --size and --seed, not from --board or --position"
                    .into(),
            );
        }
        MineStart::new(seed, choice.size.unwrap_or(USUAL_SIZE))
    }

    fn competition_start(
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<MineStart, String> {
        let size = size.unwrap_or(USUAL_SIZE);
        MineStart::new(run_seed.derive(&format!("start on size {size}"), round.into()), size)
    }
}
