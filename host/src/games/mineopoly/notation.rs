use joust_plugin_api::mineopoly::{Action, Point, Resource, rules};
use serde::Serialize;

use super::{Mineopoly, Robot, drawing};
use crate::model::{Code, Notation, Rules, Seat};

impl Notation for Mineopoly {
    const TITLE: &'static str = "Mine-opoly";
    const SEATS: [&'static str; 2] = ["red", "blue"];

    fn write_actions(codes: &[Code]) -> String {
        String::from_utf8(codes.iter().map(|&code| b'0' + code as u8).collect()).unwrap_or_default()
    }

    fn parse_actions(text: &str) -> Result<Vec<Code>, String> {
        let code = |digit: char| digit.to_digit(Action::ALL.len() as u32).map(|code| code as Code);
        text.chars()
            .map(|digit| code(digit).ok_or_else(|| format!("{digit:?} is no action")))
            .collect()
    }

    fn describe_action(code: Code) -> String {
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
        WORDS.get(usize::from(code)).map_or_else(|| code.to_string(), |&words| words.to_owned())
    }

    fn describe_end(&self) -> String {
        if self.scores().iter().any(|&score| score >= self.target_score()) {
            format!("the target of {} was reached", self.target_score())
        } else {
            format!("all {} turns were played", rules::TURN_LIMIT)
        }
    }

    fn state(&self) -> impl Serialize {
        let grid = self.grid();
        let mut by_column: Vec<Point> = grid.points().collect();
        let symbols: Vec<char> = by_column.iter().map(|&at| grid.tile(at).symbol()).collect();
        by_column.sort_unstable();
        let [diamond, emerald, ruby] = self.prices();
        let named = |at: &Point, gem: Resource| (at.x, at.y, gem.to_string());
        State {
            turn: self.turns(),
            red: self.robot(Seat::First).into(),
            blue: self.robot(Seat::Second).into(),
            prices: PerGem { diamond, emerald, ruby },
            tiles: symbols.chunks(grid.size() as usize).map(String::from_iter).collect(),
            gems: by_column.iter().filter_map(|at| Some(named(at, grid.gem(*at)?))).collect(),
            autominers: by_column
                .iter()
                .filter(|&&at| grid.has_autominer(at))
                .map(|at| (at.x, at.y))
                .collect(),
        }
    }

    fn draw(&self) -> String {
        drawing::draw(self)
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
