//! Mine-opoly's description, its starts and its notation.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use joust_plugin_api::abi::mineopoly::MineopolyTable;
use joust_plugin_api::mineopoly::engine::Engine;
use joust_plugin_api::mineopoly::{Action, rules, service};

use super::engine::SEATS;
use super::{MineMatch, java};
use crate::model::{
    Artwork, Board, Boundary, CallNames, Code, Description, Game, Match, PythonKit, Seat, Seed,
    Start, Starter, Trial, builtins_of,
};

pub(super) const NOTHING: Code = Action::Nothing.code() as Code;

/// The size of a single game unless another is asked for.
const USUAL_SIZE: i32 = 20;

/// The course's `getStrategyWinPercent` on one size.
const fn trial(size: i32) -> Trial {
    Trial {
        opponent: "random",
        seat: Seat::First,
        size: Some(size),
        target: Some(rules::target_score(size)),
        percent: 99,
    }
}

static PYTHON: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/games/mineopoly/python");

static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| Description {
    name: "mineopoly",
    title: "Mine-opoly",
    seats: SEATS,
    calls: CallNames {
        begin: "initialize",
        act: "turn_action",
        notices: &["on_receive_item", "on_sold_inventory"],
        end: "end_round",
    },
    rules_version: 1,
    most_actions: 2 * rules::TURN_LIMIT as usize,
    pass: Some(NOTHING),
    is_solved: false,
    has_openings: false,
    sizes: &[14, 20, 26, 32],
    limits: rules::DEFAULT_BUDGET.into(),
    trials: const { &[trial(14), trial(20), trial(26), trial(32)] },
    games_per_trial: 1000,
    builtins: builtins_of(joust_strategies::mineopoly::BUILTINS),
    obstructor: "blocker",
    boundary: Boundary::of::<MineopolyTable>(),
    artwork: Artwork {
        script: include_str!("viewer.js"),
        style: include_str!("viewer.css"),
        sprites: include_str!("viewer.svg"),
    },
    starter: Some(Starter {
        rust: include_str!("starter/lib.rs"),
        c: include_str!("starter/entry.c"),
        c_test: include_str!("starter/test.c"),
    }),
    java: Some(java::KIT),
    python: Some(PythonKit {
        modules: &PYTHON,
        bases: &["MinePlayerStrategy"],
        starter: [
            ("entry.py", include_str!("starter/entry.py")),
            ("test_entry.py", include_str!("starter/test_entry.py")),
        ],
    }),
});

/// The game of Mine-opoly.
pub struct Mineopoly;

impl Mineopoly {
    /// A start, or why there is no board of this size.
    pub fn start(seed: Seed, size: i32) -> Result<Start, String> {
        let (smallest, largest) = rules::BOARD_SIZES.into_inner();
        if !rules::BOARD_SIZES.contains(&size) {
            return Err(format!(
                "a Mine-opoly board's size is {smallest} to {largest}, not {size}"
            ));
        }
        Ok(Start::new(&Self, seed, Board { size: Some(size), position: None }))
    }
}

/// Every start of this game has a size.
pub(super) fn size_of_board(start: &Start) -> i32 {
    start.size().unwrap_or(USUAL_SIZE)
}

impl Game for Mineopoly {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn chosen_start(&self, seed: Seed, board: Board) -> Result<Start, String> {
        if board.position.is_some() {
            return Err(
                "a Mine-opoly board comes from --size and --seed, not from --board or --position"
                    .into(),
            );
        }
        Self::start(seed, board.size.unwrap_or(USUAL_SIZE))
    }

    fn competition_start(
        &self,
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Start, String> {
        let size = size.unwrap_or(USUAL_SIZE);
        Self::start(run_seed.derive(&format!("start on size {size}"), round.into()), size)
    }

    fn new_match(&self, start: &Start) -> Box<dyn Match> {
        Box::new(MineMatch(Engine::new(size_of_board(start), start.seed().0)))
    }

    fn write_actions(&self, codes: &[Code]) -> String {
        String::from_utf8(codes.iter().map(|&code| b'0' + code as u8).collect()).unwrap_or_default()
    }

    fn parse_actions(&self, text: &str) -> Result<Vec<Code>, String> {
        // Passes with no early exit are vectorised, and these digits are most of a stored run.
        let code = |digit: u8| digit.wrapping_sub(b'0');
        let is_action = |code: u8| usize::from(code) < Action::ALL.len();
        if text.bytes().map(code).max().is_none_or(is_action) {
            return Ok(text.bytes().map(|digit| code(digit).into()).collect());
        }
        let is_stray = |&digit: &char| !digit.is_digit(Action::ALL.len() as u32);
        Err(format!("{:?} is no action", text.chars().find(is_stray).unwrap_or_default()))
    }

    fn simulate(&self, request: &[u8]) -> Result<Vec<u8>, String> {
        service::serve(request)
    }

    fn describe_action(&self, code: Code) -> String {
        const WORDS: [&str; 9] = [
            "move up",
            "move down",
            "move right",
            "move left",
            "mine",
            "pick up resource",
            "pick up autominer",
            "place autominer",
            "nothing",
        ];
        WORDS.get(code as usize).map_or_else(|| code.to_string(), |&words| words.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_digits_of_actions_are_read() {
        assert_eq!(Mineopoly.parse_actions(""), Ok(vec![]));
        assert_eq!(Mineopoly.parse_actions("012345678"), Ok((0..9).collect()));
        for stray in ['9', '/', ' ', 'a', '\0', '\u{130}', '\u{663}'] {
            let refusal = format!("{stray:?} is no action");
            assert_eq!(Mineopoly.parse_actions(&format!("08{stray}4x")), Err(refusal));
            assert!(Mineopoly.parse_actions(&format!("08{stray}4")).is_err());
        }
    }
}
