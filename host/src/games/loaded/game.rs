//! A loaded game as the rest of the host sees it.

use std::ffi::OsStr;

use include_dir::{Dir, include_dir};
use joust_plugin_api::abi::Table;
use joust_plugin_api::abi::player::PlayerTable;

use super::engine::LoadedMatch;
use super::facts::{Facts, Part};
use super::rules::Rules;
use super::{boundary, java, starter};
use crate::model::{
    Artwork, Board, Boundary, CallNames, Code, Description, Game, HostError, Match, Plugin,
    PythonKit, Seat, Seed, Start, Trial,
};
use crate::support::text::Label;

static PYTHON: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/games/loaded/python");

const GAMES_PER_TRIAL: u32 = 200;

/// All that an entry's worker is told of which game it plays.
pub const STAND_IN_NAME: &str = PlayerTable::GAME;

pub struct LoadedGame {
    description: Description,
    facts: &'static Facts,
    plugin: Plugin,
    rules: &'static dyn Rules,
}

impl LoadedGame {
    /// A game that lasts as long as the process.
    pub fn leak(facts: Facts, plugin: Plugin, rules: Box<dyn Rules>) -> &'static Self {
        let facts = &*Box::leak(Box::new(facts));
        let description = describe(facts);
        Box::leak(Box::new(Self { description, facts, plugin, rules: Box::leak(rules) }))
    }
}

fn describe(facts: &'static Facts) -> Description {
    let random = boundary::RANDOM;
    let trial = |&Part { seat, size, win_percent }: &Part| Trial {
        opponent: random.id,
        seat,
        size,
        target: None,
        percent: win_percent,
    };
    let usual_test = Seat::BOTH.map(|seat| Part { seat, size: None, win_percent: 0 });
    let test = if facts.test.is_empty() { &usual_test[..] } else { &facts.test };
    Description {
        name: &facts.name,
        title: facts.title.as_deref().unwrap_or(&facts.name),
        seats: facts.seats.each_ref().map(String::as_str),
        calls: CallNames { begin: "begin", act: "act", notices: &[], end: "end" },
        rules_version: 1,
        most_actions: facts.most_actions,
        pass: None,
        is_solved: false,
        has_openings: false,
        sizes: &facts.sizes,
        limits: facts.limits(),
        trials: test.iter().map(trial).collect::<Vec<_>>().leak(),
        games_per_trial: GAMES_PER_TRIAL,
        builtins: vec![random],
        obstructor: random.id,
        boundary: Boundary::of::<PlayerTable>(),
        artwork: Artwork {
            script: include_str!("viewer.js"),
            style: include_str!("viewer.css"),
            sprites: include_str!("viewer.svg"),
        },
        starter: Some(starter::of(facts)),
        java: Some(java::KIT),
        python: Some(PythonKit {
            modules: &PYTHON,
            bases: &[],
            starter: [
                ("agent.py", include_str!("starter/agent.py")),
                ("test_agent.py", include_str!("starter/test_agent.py")),
            ],
        }),
    }
}

impl Game for LoadedGame {
    fn description(&self) -> &Description {
        &self.description
    }

    fn locator(&self) -> &OsStr {
        STAND_IN_NAME.as_ref()
    }

    fn plugin(&self) -> Option<&Plugin> {
        Some(&self.plugin)
    }

    fn chosen_start(&'static self, seed: Seed, board: Board) -> Result<Start, String> {
        let Description { title, sizes, .. } = self.description;
        let size = board.size.or(sizes.first().copied());
        match (size, board.position) {
            (_, Some(_)) => Err(format!("{title} starts from its seed, so it takes no position")),
            (Some(_), _) if sizes.is_empty() => Err(format!("{title} has no sizes to choose from")),
            (Some(size), _) if !sizes.contains(&size) => {
                let sizes: Vec<_> = sizes.iter().map(ToString::to_string).collect();
                Err(format!("{title} has no size {size}, only {}", sizes.join(", ")))
            }
            _ => Ok(Start::new(self, seed, Board { size, position: None })),
        }
    }

    fn competition_start(
        &'static self,
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Start, String> {
        // With one seed on two sizes, a game in a bout could show an entry the other's cards.
        let index = u64::from(size.unwrap_or(0).cast_unsigned()) << 32 | u64::from(round);
        self.chosen_start(run_seed.derive("start", index), Board { size, position: None })
    }

    fn new_match(&self, start: &Start) -> Box<dyn Match> {
        Box::new(LoadedMatch::new(self.facts, self.rules, start))
    }

    fn write_actions(&self, codes: &[Code]) -> String {
        codes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    fn parse_actions(&self, text: &str) -> Result<Vec<Code>, String> {
        let parse =
            |word: &str| word.parse().map_err(|_| format!("{} is no action", Label::name(word)));
        text.split_whitespace().map(parse).collect()
    }

    fn describe_action(&self, code: Code) -> String {
        let words = self.rules.describe_action(code).ok().flatten();
        words.map_or_else(|| code.to_string(), |words| Label::name(&words).to_string())
    }

    /// The game's own files, and a sample of what an entry is sent.
    fn handouts(&'static self) -> Result<Vec<(String, String)>, HostError> {
        let size = self.facts.sizes.first().copied();
        let start = Start::new(self, Seed(1), Board { size, position: None });
        let game = LoadedMatch::new(self.facts, self.rules, &start);
        let samples = [
            ("configuration.json", game.configuration()),
            ("view.json", game.view(game.to_act().unwrap_or(Seat::First))),
        ];
        game.check()?;
        let own =
            self.facts.files.iter().filter(|(path, _)| !starter::PATHS.contains(&&**path)).cloned();
        Ok(samples.into_iter().map(|(path, json)| (path.into(), json + "\n")).chain(own).collect())
    }
}
