//! The course's replay file: the size, the seed, red's action codes and blue's.

use std::num::IntErrorKind;

use joust_plugin_api::mineopoly::Action;

use super::{MineStart, Mineopoly};
use crate::model::{Code, EntryId, Notation, Participant, Record, Seat};
use crate::referee::{self, Scripted};
use crate::support::text::Label;

const NOTHING: Code = Action::Nothing.code() as Code;
const FAILED: &str = "-1";

/// The file for a game. It cannot say who played, or in which call a player failed.
pub fn write(record: &Record<Mineopoly>) -> String {
    let list = |seat| {
        let failed = record.outcome.fault_of(seat).map(|_| FAILED.to_owned());
        let codes = record.actions_of(seat).into_iter().map(|code| code.to_string());
        codes.chain(failed).collect::<Vec<_>>().join(",")
    };
    let MineStart { size, seed } = record.start;
    format!("{}\r\n{seed}\r\n{}\r\n{}", size.get(), list(Seat::First), list(Seat::Second))
}

/// Plays the game in a file, or gives the line that is wrong and why.
pub fn read(text: &str) -> Result<Record<Mineopoly>, String> {
    let lines: Vec<Line> = (1..)
        .zip(text.split('\n'))
        .map(|(number, text)| Line { number, text: text.trim() })
        .collect();
    let mut filled = lines.iter().filter(|line| !line.text.is_empty());
    let size_line = filled.next().ok_or("it is empty")?;
    let size = size_line.number_for("the board's size")?;
    let seed_line =
        filled.next().ok_or_else(|| size_line.error("the seed should follow the size"))?;
    let start = MineStart::new(seed_line.number_for("the seed")?, size)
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
            let list = |nth: usize| lines.get(seed_line.number + nth * spacing - 1);
            let both = list(1).zip(list(2)).map(<[_; 2]>::from);
            both.ok_or_else(|| {
                seed_line.error("two lines of actions should follow the seed, red's and blue's")
            })?
        }
    };
    let [mut red, mut blue] = [lists[0].actions(Seat::First)?, lists[1].actions(Seat::Second)?];
    referee::play(&start, [&mut red, &mut blue], false).map_err(|error| error.to_string())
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

    fn actions(&self, seat: Seat) -> Result<Scripted, String> {
        let text = self.text.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
        // A spreadsheet saves text with tabs where the commas were.
        let separator = if text.contains(',') { ',' } else { '\t' };
        let mut words: Vec<&str> = text.split_terminator(separator).map(str::trim).collect();
        let fails = words.pop_if(|last| *last == FAILED).is_some();
        let code = |(word, nth): (&str, usize)| {
            match word.parse::<Code>() {
            Ok(code) => Ok(code.min(NOTHING)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(NOTHING),
            Err(_) => Err(self.error(&format!(
                "action {nth} is {:?}; actions are codes from 0 up between commas, and only the last may be -1",
                &*Label::name(word)
            ))),
        }
        };
        let codes: Vec<Code> = words.into_iter().zip(1..).map(code).collect::<Result<_, _>>()?;
        Ok(Scripted::new(Participant::named(&EntryId::new(Mineopoly::SEATS[seat])), codes, fails))
    }
}
