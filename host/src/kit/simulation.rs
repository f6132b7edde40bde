//! What a student's unit test may ask beyond what an entry may: a match of any game, from its seed
//! and its actions, and what a built-in would do in it.
//!
//! Students' projects hold the other end, so a request must never change within a version. It is
//! text, with NUL after each field: `match`, the version, the question, a seat, a built-in, the game,
//! the seed, the size, the position, and the actions' numbers with spaces between them. What does not
//! apply is empty. Each answer follows from its request alone, so a copy of a game is a copy of its actions.
//!
//! | Question | Answer |
//! | --- | --- |
//! | `status` | Who is to act or -1, and both scores, with spaces between them |
//! | `first view`, `view` | What the seat's entry is sent first, and what it would be sent later |
//! | `seeds` | The 32 bytes for the generator that the seat is handed, and those for its system's |
//! | `choice` | The number of the action that the built-in in that seat would take next |
//! | `picture` | The match as `joust replay` draws it |

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use crate::build::BuildSettings;
use crate::games::{self, MATCH_ADDRESS};
use crate::languages::open_game;
use crate::model::{Blame, Board, Code, Fault, GameRef, Match, Seat, Start};
use crate::referee::{Answer, Player};
use crate::worker::Local;

const VERSION: &str = "1";
const DAMAGED: &str = "this request to the simulator is damaged";

/// Answers the simulators of one process's unit tests.
pub struct Simulation {
    builds: BuildSettings,
    games: HashMap<String, GameRef>,
    /// The latest match for each built-in in each seat, and one without any. Most requests only add
    /// an action to that.
    latest: HashMap<Option<(u8, String)>, Replayed>,
}

/// A match after some actions.
struct Replayed {
    start: Start,
    actions: Vec<Code>,
    game: Box<dyn Match>,
    /// It is asked in each of its turns, as in a real game, whatever is then played.
    builtin: Option<(Seat, Local<'static>)>,
    /// Its answer, if it is to act.
    choice: Option<Code>,
}

impl Simulation {
    /// A game that is a project is built with these settings.
    pub fn new(builds: BuildSettings) -> Self {
        Self { builds, games: HashMap::new(), latest: HashMap::new() }
    }

    /// The same as [`games::simulate`], for the requests of this module too.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        match request.strip_prefix(MATCH_ADDRESS) {
            Some(request) => {
                games::simulators_answer(self.serve(&String::from_utf8_lossy(request)))
            }
            None => games::simulate(request),
        }
    }

    fn serve(&mut self, request: &str) -> Result<Vec<u8>, String> {
        let fields: Vec<_> = request.split_terminator('\0').collect();
        let [VERSION, question, seat, builtin, game, seed, size, position, actions] = fields[..]
        else {
            return Err(format!(
                "this is no request in version {VERSION} of the simulator; copy the folder `joust` \
                 from a project that `joust new` has just written"
            ));
        };
        let size = given(size).map(number).transpose()?;
        let board = Board { size, position: given(position).map(Into::into) };
        let start = self.game(game)?.chosen_start(number(seed)?, board)?;
        let actions: Vec<Code> =
            actions.split_whitespace().map(action).collect::<Result<_, _>>()?;
        let seat = || {
            let found = seat.parse::<u8>().ok().and_then(|seat| Seat::try_from(seat).ok());
            found.ok_or_else(|| format!("the seats are 0 and 1, not {seat}"))
        };
        let builtin = given(builtin).map(|id| seat().map(|seat| (seat, id))).transpose()?;

        let key = builtin.map(|(seat, id)| (seat.into(), id.into()));
        let mut replayed = match self.latest.remove(&key) {
            Some(latest) if latest.start == start && actions.starts_with(&latest.actions) => latest,
            _ => Replayed::new(start, builtin)?,
        };
        for &code in &actions[replayed.actions.len()..] {
            replayed.step(code)?;
        }
        let Replayed { game, choice, .. } =
            self.latest.entry(key).insert_entry(replayed).into_mut();
        let answer = match question {
            "status" => {
                let (to_act, [first, second]) = (game.to_act(), game.scores());
                format!("{} {first} {second}", to_act.map_or(-1, |seat| seat as i32)).into()
            }
            "first view" => game.whole_view(seat()?),
            "view" => {
                let mut view = Vec::new();
                game.write_view(seat()?, &mut Some(0), &mut view);
                view
            }
            "seeds" => [game.generator_seed(seat()?), game.system_seed(seat()?)].concat(),
            "choice" => choice.ok_or("no built-in is to act")?.to_string().into(),
            "picture" => anstream::adapter::strip_str(&game.draw()).to_string().into(),
            _ => return Err(DAMAGED.into()),
        };
        game.check().map_err(words)?;
        Ok(answer)
    }

    fn game(&mut self, name: &str) -> Result<GameRef, String> {
        if let Some(&game) = self.games.get(name) {
            return Ok(game);
        }
        let game = open_game(Path::new(name), &self.builds).map_err(words)?;
        self.games.insert(name.into(), game);
        Ok(game)
    }
}

impl Replayed {
    fn new(start: Start, builtin: Option<(Seat, &str)>) -> Result<Self, String> {
        let (rules, game) = (start.game(), start.new_match());
        let seated = |(seat, id): (Seat, &str)| {
            let found = rules.builtin(id).ok_or_else(|| {
                let ids: Vec<_> = rules.builtins.iter().map(|builtin| builtin.id).collect();
                format!("{} has no built-in {id:?}, only {}", rules.title, ids.join(", "))
            })?;
            let mut player = Local::plain(rules, id, found.table);
            of_builtin(player.begin(&*game, seat)).map(|()| (seat, player))
        };
        let builtin = builtin.map(seated).transpose()?;
        let mut replayed = Self { start, actions: Vec::new(), game, builtin, choice: None };
        replayed.ask_builtin().map(|()| replayed)
    }

    fn step(&mut self, code: Code) -> Result<(), String> {
        let mover = self.game.to_act().ok_or("the game is over, so nobody is to act")?;
        let notice = self.game.act(code)?;
        if let (Some(notice), Some((seat, player))) = (notice, &mut self.builtin)
            && *seat == mover
        {
            of_builtin(player.notify(notice))?;
        }
        self.game.advance();
        self.actions.push(code);
        self.ask_builtin()
    }

    fn ask_builtin(&mut self) -> Result<(), String> {
        self.game.check().map_err(words)?;
        self.choice = match &mut self.builtin {
            Some((seat, player)) if self.game.to_act() == Some(*seat) => {
                Some(of_builtin(player.act(&*self.game, *seat))?)
            }
            _ => None,
        };
        Ok(())
    }
}

fn given(field: &str) -> Option<&str> {
    Some(field).filter(|field| !field.is_empty())
}

fn number<T: FromStr>(field: &str) -> Result<T, String> {
    field.parse().map_err(|_| format!("{field} is no seed or size that a game can have"))
}

fn action(word: &str) -> Result<Code, String> {
    word.parse().map_err(|_| format!("{word} is none of the legal actions"))
}

fn of_builtin<T>(answer: Answer<T>) -> Result<T, String> {
    answer.map_err(|blame| match *blame {
        Blame::Entry(Fault { message, .. }) => format!("the built-in failed: {message}"),
        Blame::Host(error) => words(error),
    })
}

fn words(error: impl Display) -> String {
    error.to_string()
}
