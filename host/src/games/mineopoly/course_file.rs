//! The course's replay file: the size, the seed, red's action codes and blue's.

use std::num::IntErrorKind;

use super::Mineopoly;
use super::engine::SEATS;
use super::game::{NOTHING, size_of_board};
use crate::model::{Code, EntryId, Participant, Record, Seat};
use crate::referee::{self, Scripted};
use crate::support::text::Label;

const FAILED: &str = "-1";
const QUOTES: &str = r#"""""#;

/// The file for a game. It cannot say who played, or in which call a player failed.
pub fn write(record: &Record) -> String {
    let list = |seat| {
        let failed = record.outcome.fault_of(seat).map(|_| FAILED.to_owned());
        let codes = record.actions_of(seat).into_iter().map(|code| code.to_string());
        codes.chain(failed).collect::<Vec<_>>().join(",")
    };
    let (size, seed) = (size_of_board(&record.start), record.start.seed());
    format!("{}\r\n{seed}\r\n{}\r\n{}", size, list(Seat::First), list(Seat::Second))
}

/// A game that was played from a file.
#[derive(Debug)]
pub struct Replayed {
    /// The game, by this edition's rules.
    pub record: Record,
    /// Why that may not be the game that was recorded.
    pub warning: Option<Label>,
}

/// A game in a message of the course's, which puts each between lines of `"""`.
#[derive(Debug)]
pub struct Quoted {
    /// What the message says before it.
    pub heading: Label,
    text: String,
    first_line: usize,
}

impl Quoted {
    /// The games in `text`, which are none if it is a plain replay.
    pub fn all_in(text: &str) -> Vec<Self> {
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        if (Line { number: 1, text: first_line.trim() }).number_for::<i32>("").is_ok() {
            return Vec::new();
        }
        let (mut games, mut heading, mut is_inside) = (Vec::<Self>::new(), Vec::new(), false);
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if line == QUOTES {
                is_inside = !is_inside;
                if is_inside {
                    let heading = Label::at_most(100, &std::mem::take(&mut heading).join("; "));
                    games.push(Self { heading, text: String::new(), first_line: number + 1 });
                }
            } else if is_inside && let Some(game) = games.last_mut() {
                game.text.extend([line, "\n"]);
            } else if !line.is_empty() && line != "A replay follows:" {
                heading.push(line);
            }
        }
        games
    }

    /// Plays the game, or gives the line of the message that is wrong and why.
    pub fn read(&self) -> Result<Replayed, String> {
        read_from_line(self.first_line, &self.text)
    }
}

/// Plays the game in a file, or gives the line that is wrong and why.
pub fn read(text: &str) -> Result<Replayed, String> {
    read_from_line(1, text)
}

fn read_from_line(first: usize, text: &str) -> Result<Replayed, String> {
    let lines: Vec<Line> = (first..)
        .zip(text.split('\n'))
        .map(|(number, text)| Line { number, text: text.trim() })
        .collect();
    let mut filled = lines.iter().filter(|line| !line.text.is_empty());
    let size_line = filled.next().ok_or("it is empty")?;
    let size = size_line.number_for("the board's size")?;
    let seed_line =
        filled.next().ok_or_else(|| size_line.error("the seed should follow the size"))?;
    let start = Mineopoly::start(seed_line.number_for("the seed")?, size)
        .map_err(|why| size_line.error(&why))?;

    // An empty list is a blank line, so blank lines are only skipped where two lists follow.
    let lists = match [filled.next(), filled.next()] {
        [Some(red), Some(blue)]
            if blue.text.starts_with(|c: char| c.is_ascii_digit() || c == '-') =>
        {
            [red, blue]
        }
        _ => {
            let spacing = seed_line.number - size_line.number;
            let list = |nth: usize| lines.get(seed_line.number + nth * spacing - first);
            let both = list(1).zip(list(2)).map(<[_; 2]>::from);
            both.ok_or_else(|| {
                seed_line.error("two lines of actions should follow the seed, red's and blue's")
            })?
        }
    };
    let lists = [lists[0].actions()?, lists[1].actions()?];
    let [mut red, mut blue] = Seat::BOTH.map(|seat| {
        let player = Participant::named(&EntryId::new(SEATS[seat]));
        Scripted::new(
            player,
            lists[seat].codes.clone(),
            (!lists[seat].then_fails).then_some(NOTHING),
        )
    });
    let record =
        referee::play(&start, [&mut red, &mut blue], false).map_err(|error| error.to_string())?;
    Ok(Replayed { warning: misfit(&record, &lists), record })
}

/// In this edition's files, neither list runs out, and one ends exactly with the game. A file does
/// not name its edition, so nothing else gives away one that was played by other rules.
fn misfit(record: &Record, lists: &[List; 2]) -> Option<Label> {
    let listed = lists.each_ref().map(|list| list.codes.len());
    let taken = Seat::BOTH.map(|seat| record.actions_of(seat).len());
    let runs_out = Seat::BOTH.into_iter().any(|seat| listed[seat] < taken[seat]);
    let goes_on = Seat::BOTH.into_iter().all(|seat| listed[seat] > taken[seat]);
    if !runs_out && !goes_on {
        return None;
    }
    Some(Label::new(&format!(
        "the file's actions end after turn {}, but the game ends after turn {}. It may be cut short, \
         or from another edition of the game, with other rules, so this may not be the real result",
        listed[0].min(listed[1]),
        record.outcome.turns
    )))
}

/// One player's line of actions.
struct List {
    codes: Vec<Code>,
    then_fails: bool,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn error(&self, cause: &str) -> String {
        format!("line {}: {cause}", self.number)
    }

    fn number_for<T: std::str::FromStr>(&self, what: &str) -> Result<T, String> {
        // A spreadsheet pads short rows with commas.
        let number = self.text.trim_end_matches(',').trim_end().parse();
        number.map_err(|_| {
            self.error(&format!(
                "expected {what}, a whole number, but found {:?}",
                &*Label::name(self.text)
            ))
        })
    }

    fn actions(&self) -> Result<List, String> {
        let text = self.text.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
        // A spreadsheet saves text with tabs where the commas were.
        let separator = if text.contains(',') { ',' } else { '\t' };
        let mut words: Vec<&str> = text.split_terminator(separator).map(str::trim).collect();
        let then_fails = words.pop_if(|last| *last == FAILED).is_some();
        let mut codes = Vec::new();
        for (nth, word) in (1..).zip(words) {
            match word.parse::<Code>() {
                Ok(code) => codes.push(code.min(NOTHING)),
                Err(error) if *error.kind() == IntErrorKind::PosOverflow => codes.push(NOTHING),
                Err(_) => {
                    let word = &*Label::name(word);
                    return Err(self.error(&format!(
                        "action {nth} is {word:?}; actions are codes from 0 up between commas, \
                         and only the last may be -1"
                    )));
                }
            }
        }
        Ok(List { codes, then_fails })
    }
}
