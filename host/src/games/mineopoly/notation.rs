use joust_plugin_api::mineopoly::{Action, Point, rules};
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
        // Passes with no early exit are vectorised, and these digits are most of a stored run.
        let code = |digit: u8| digit.wrapping_sub(b'0');
        let is_action = |code: u8| usize::from(code) < Action::ALL.len();
        if text.bytes().map(code).max().is_none_or(is_action) {
            return Ok(text.bytes().map(|digit| code(digit).into()).collect());
        }
        let is_stray = |&digit: &char| !digit.is_digit(Action::ALL.len() as u32);
        Err(format!("{:?} is no action", text.chars().find(is_stray).unwrap_or_default()))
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
        let [diamond, emerald, ruby] = self.prices();
        State {
            turn: self.turns(),
            red: self.robot(Seat::First).into(),
            blue: self.robot(Seat::Second).into(),
            prices: PerGem { diamond, emerald, ruby },
            tiles: symbols.chunks(size as usize).map(String::from_iter).collect(),
            gems,
            autominers,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_digits_of_actions_are_read() {
        assert_eq!(Mineopoly::parse_actions(""), Ok(vec![]));
        assert_eq!(Mineopoly::parse_actions("012345678"), Ok((0..9).collect()));
        for stray in ['9', '/', ' ', 'a', '\0', '\u{130}', '\u{663}'] {
            let refusal = format!("{stray:?} is no action");
            assert_eq!(Mineopoly::parse_actions(&format!("08{stray}4x")), Err(refusal));
            assert!(Mineopoly::parse_actions(&format!("08{stray}4")).is_err());
        }
    }
}
