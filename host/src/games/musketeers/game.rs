//! The description of Three Musketeers, its starts and its notation.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use joust_plugin_api::abi::musketeers::MusketeersTable;
use joust_plugin_api::musketeers::{DEFAULT_BUDGET, Position};

use super::engine::decode;
use super::openings::opening;
use super::position::one_line;
use super::{MusketeersMatch, java, move_code, parse_position, service};
use crate::model::{
    Artwork, Board, Boundary, CallNames, Code, Description, Game, Match, PythonKit, Seat, Seed,
    Start, Starter, Trial, builtins_of,
};

const fn trial(seat: Seat, opponent: &'static str) -> Trial {
    Trial { opponent, seat, size: None, target: None, percent: 0 }
}

static PYTHON: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/games/musketeers/python");

static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| Description {
    name: "musketeers",
    title: "Three Musketeers",
    seats: ["musketeers", "guards"],
    calls: CallNames { begin: "initialize", act: "choose_move", notices: &[], end: "end_game" },
    rules_version: 1,
    // Each of 22 guards is captured at most once, and a loaded board may have the guards move first.
    most_actions: 45,
    pass: None,
    is_solved: true,
    has_openings: true,
    sizes: &[],
    limits: DEFAULT_BUDGET.into(),
    trials: TRIALS,
    games_per_trial: 200,
    builtins: builtins_of(joust_strategies::musketeers::BUILTINS),
    obstructor: "greedy",
    boundary: Boundary::of::<MusketeersTable>(),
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
        bases: &["Agent", "BoardEvaluator"],
        starter: [
            ("entry.py", include_str!("starter/entry.py")),
            ("test_entry.py", include_str!("starter/test_entry.py")),
        ],
    }),
});

const TRIALS: &[Trial] = &[
    trial(Seat::First, "random"),
    trial(Seat::Second, "random"),
    trial(Seat::First, "greedy"),
    trial(Seat::Second, "greedy"),
];

/// The game of Three Musketeers.
pub struct Musketeers;

impl Musketeers {
    /// The start from a position. The seed is that of the agents' generators.
    pub fn start(seed: Seed, position: Position) -> Start {
        Start::new(&Self, seed, Board { size: None, position: Some(one_line(&position)) })
    }
}

fn start(seed: Seed, size: Option<i32>, position: Position) -> Result<Start, String> {
    match size {
        Some(_) => Err("Three Musketeers has one board, so it takes no size".into()),
        None => Ok(Musketeers::start(seed, position)),
    }
}

impl Game for Musketeers {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn chosen_start(&self, seed: Seed, board: Board) -> Result<Start, String> {
        let position = board.position.as_deref().map(parse_position).transpose()?;
        start(seed, board.size, position.unwrap_or_default())
    }

    /// The first round has the standard start. No opening comes twice until all have been played.
    fn competition_start(
        &self,
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Start, String> {
        let position =
            if round == 0 { Position::START } else { opening(run_seed, round as usize - 1) };
        start(run_seed.derive("start", round.into()), size, position)
    }

    fn new_match(&self, start: &Start) -> Box<dyn Match> {
        // Every start of this game has a position that `one_line` wrote.
        let position = start.position().and_then(|text| parse_position(text).ok());
        Box::new(MusketeersMatch::new(start.seed(), position.unwrap_or_default()))
    }

    fn write_actions(&self, codes: &[Code]) -> String {
        codes.iter().map(|&code| self.describe_action(code)).collect::<Vec<_>>().join(" ")
    }

    fn parse_actions(&self, text: &str) -> Result<Vec<Code>, String> {
        text.split_whitespace()
            .map(|word| word.parse().map(move_code).map_err(|why| format!("{why}")))
            .collect()
    }

    fn describe_action(&self, code: Code) -> String {
        decode(code).map_or_else(|| code.to_string(), |chosen| chosen.to_string())
    }

    fn simulate(&self, request: &[u8]) -> Result<Vec<u8>, String> {
        service::serve(request)
    }
}
