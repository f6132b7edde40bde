//! Tries a game itself, by having `random` play it against itself.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::check::Step;
use crate::model::{Board, GameRef, HostError, Match, Record, Seat, Seed, Start};
use crate::referee::{Players, Referee};
use crate::support::lock;
use crate::support::text::counted;
use crate::worker::Local;

/// How many games are played unless the user says otherwise. Long games stop sooner, at the actions.
const USUAL_GAMES: u32 = 1000;
const ENOUGH_ACTIONS: usize = 200_000;
/// Once this many moments have been drawn, only the end of each game is drawn.
const ENOUGH_PICTURES: usize = 3000;
/// How long one action may take.
const PATIENCE: Duration = Duration::from_secs(10);

/// What is asked of a game, in order: the name in JSON and the title.
type Question = (&'static str, &'static str);
const PLAYS: Question = ("plays", "plays to the end");
const REPEATS: Question = ("repeats", "repeats from its seed");
const DRAWS: Question = ("draws", "can be drawn");
const KEEPS_SEED: Question = ("keeps_seed", "keeps its seed secret");

/// How far the games have come, for the thread that watches them.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    question: Question,
    seed: Seed,
    steps: u64,
}

/// The steps for `games` games from `seed` on, up to the first that fails.
pub fn check_game(game: GameRef, seed: Seed, games: Option<u32>) -> Result<Vec<Step>, HostError> {
    let progress = Arc::new(Mutex::new(Progress { question: PLAYS, seed, steps: 0 }));
    let mut examiner = Examiner { game, progress: progress.clone(), findings: Findings::default() };
    let (sender, receiver) = mpsc::channel();
    // A call that never returns cannot be stopped, so its thread is left behind.
    let spawned = thread::Builder::new()
        .spawn(move || sender.send(examiner.examine(seed, games).map(|()| examiner.findings)).ok());
    spawned.map_err(|error| HostError::Machine(format!("cannot start a thread: {error}")))?;
    let outcome = loop {
        let before = *lock(&progress);
        match receiver.recv_timeout(PATIENCE) {
            Ok(outcome) => break outcome,
            Err(RecvTimeoutError::Timeout) if *lock(&progress) != before => {}
            Err(RecvTimeoutError::Timeout) => {
                let seconds = PATIENCE.as_secs();
                break Err(format!(
                    "one of its calls has not returned after {seconds} seconds; look for a loop that never ends"
                ));
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(HostError::Bug("the thread that tried the game has gone".into()));
            }
        }
    };
    let mut steps = vec![passed(("loads", "loads"), summary(game))];
    match outcome {
        Ok(findings) => steps.extend(findings.steps(game)),
        Err(bug) => {
            let Progress { question, seed, .. } = *lock(&progress);
            let reproduce =
                Some(format!("joust check {} --seed {seed} --games 1", game.argument()));
            steps.push(Step { passed: false, reproduce, ..passed(question, bug) });
        }
    }
    Ok(steps)
}

fn passed((step, title): Question, detail: String) -> Step {
    Step { step, title, passed: true, warning: false, detail, reproduce: None }
}

fn summary(game: GameRef) -> String {
    let [first, second] = game.seats;
    format!("it is {}, for the seats {first} and {second}", game.full_name())
}

/// What the games showed, apart from bugs.
#[derive(Default)]
struct Findings {
    games: u32,
    wins: [u32; 2],
    actions: usize,
    longest: usize,
    pictures: usize,
    shows_seed: bool,
}

impl Findings {
    fn steps(&self, game: GameRef) -> [Step; 4] {
        let Self { games, wins: [first, second], longest, pictures, shows_seed, .. } = *self;
        let played = format!(
            "of {}, {} won {first} and {} won {second}; the longest had {}",
            counted(games, "random game"),
            game.seats[0],
            game.seats[1],
            counted(longest, "action")
        );
        let secret = if shows_seed {
            "a view or the configuration holds it, so an entry can work out all chance and every hidden card"
        } else {
            "no view and no configuration holds it"
        };
        [
            passed(PLAYS, played),
            passed(REPEATS, "each game showed the same views when it was played again".into()),
            passed(DRAWS, format!("{} drawn, for each seat too", counted(pictures, "moment"))),
            Step { warning: shows_seed, ..passed(KEEPS_SEED, secret.into()) },
        ]
    }
}

struct Examiner {
    game: GameRef,
    progress: Arc<Mutex<Progress>>,
    findings: Findings,
}

impl Examiner {
    /// Plays the games, or says what is wrong with the one that `progress` names.
    fn examine(&mut self, first_seed: Seed, games: Option<u32>) -> Result<(), String> {
        for number in 0..games.unwrap_or(USUAL_GAMES) {
            if games.is_none() && self.findings.actions > ENOUGH_ACTIONS {
                break;
            }
            let seed = first_seed.plus(number.into());
            lock(&self.progress).seed = seed;
            // The seed alone decides the size, so that it is enough to show a bug again.
            let sizes = self.game.sizes;
            let size = seed.0.checked_rem_euclid(sizes.len() as i64).map(|nth| sizes[nth as usize]);
            let start = self.game.chosen_start(seed, Board { size, position: None })?;
            let record = self.play(&start).map_err(plainly)?;
            self.repeat(&record)?;
            self.draw(&record).map_err(plainly)?;

            let findings = &mut self.findings;
            findings.games += 1;
            findings.actions += record.actions.len();
            findings.longest = findings.longest.max(record.actions.len());
            record.outcome.winner.into_iter().for_each(|seat| findings.wins[seat] += 1);
        }
        Ok(())
    }

    fn note_step(&self, question: Question) {
        let mut progress = lock(&self.progress);
        (progress.question, progress.steps) = (question, progress.steps + 1);
    }

    fn play(&self, start: &Start) -> Result<Record, HostError> {
        self.note_step(PLAYS);
        let random = self.game.builtins[0];
        let [mut first, mut second] =
            [(); 2].map(|()| Local::plain(self.game, random.id, random.table));
        let mut players: Players = [&mut first, &mut second];
        let mut referee = Referee::new(start);
        referee.begin(&mut players)?;
        while let Some(seat) = referee.to_act() {
            self.note_step(PLAYS);
            referee.step(seat, players[seat])?;
        }
        referee.conclude(&mut players, false)
    }

    /// Plays the actions twice more, side by side, and compares all that the seats are told.
    fn repeat(&mut self, record: &Record) -> Result<(), String> {
        const ADVICE: &str = "draw all chance from the seed, read no clock, keep no global state, \
                              and never go by the order of a hash map or a set";
        let seed = record.start.seed().0.cast_unsigned().to_string();
        let (mut twins, mut marks) = ([record.playback(), record.playback()], [[None; 2]; 2]);
        loop {
            self.note_step(PLAYS);
            let [one, other] = [0, 1].map(|twin| told(twins[twin].game(), &mut marks[twin]));
            twins.iter().try_for_each(|twin| twin.game().check()).map_err(plainly)?;
            self.note_step(REPEATS);
            if one != other {
                let turns = counted(twins[0].game().turns(), "turn");
                return Err(format!(
                    "two games with one seed and the same actions had different views after {turns}; {ADVICE}"
                ));
            }
            // A short number may be there by chance.
            self.findings.shows_seed |=
                seed.len() > 9 && one.windows(seed.len()).any(|text| text == seed.as_bytes());
            if twins.each_mut().map(Iterator::next) == [None; 2] {
                break;
            }
        }
        record.verify().map_err(|why| format!("when a game was played again, {why}; {ADVICE}"))
    }

    fn draw(&mut self, record: &Record) -> Result<(), HostError> {
        let (mut playback, mut shown) = (record.playback(), Vec::new());
        loop {
            self.note_step(DRAWS);
            let game = playback.game();
            if self.findings.pictures < ENOUGH_PICTURES || game.to_act().is_none() {
                self.findings.pictures += 1;
                game.frame(&mut shown);
                game.check()?;
            }
            if playback.next().is_none() {
                return Ok(());
            }
        }
    }
}

/// What both seats' entries would be sent now. The first time, that is also what they start with.
fn told(game: &dyn Match, marks: &mut [Option<u32>; 2]) -> Vec<u8> {
    let mut message = Vec::new();
    for seat in Seat::BOTH {
        if marks[seat].is_none() {
            game.write_view(seat, &mut marks[seat], &mut message);
        }
        game.write_view(seat, &mut marks[seat], &mut message);
    }
    message
}

/// An error, without the words about entries that a competition adds to a game's bug.
fn plainly(error: HostError) -> String {
    match error {
        HostError::Game { bug, .. } => bug,
        other => other.to_string(),
    }
}
