//! All that a game says about itself. Stored files keep it, so that they open without the game.

use std::path::{Component, Path};

use joust_plugin_api::draw::Ink;
use serde::{Deserialize, Serialize};

use crate::model::{Limits, Seat};
use crate::support::text::Label;

const LONGEST_WORD: usize = 48;
const MOST_ACTIONS: usize = 100_000;
const MOST_SIZES: usize = 64;
const MOST_PARTS: usize = 64;

/// A game's constants, with the usual value for each that it leaves out.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub name: String,
    pub seats: [String; 2],
    pub title: Option<Label>,
    pub colors: [Ink; 2],
    pub sizes: Vec<i32>,
    pub cpu_seconds: f64,
    pub memory_mib: u32,
    pub most_actions: usize,
    pub test: Vec<Part>,
    /// The path and the text of each file for new entries.
    #[serde(skip_serializing)]
    pub files: Vec<(String, String)>,
    /// What draws it on a page. That is code, so no stored file brings it.
    #[serde(skip_serializing)]
    pub script: Option<String>,
}

/// One part of its test.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part {
    pub seat: Seat,
    pub size: Option<i32>,
    #[serde(default)]
    pub win_percent: u8,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            name: String::new(),
            seats: Default::default(),
            title: None,
            colors: [Ink::Red, Ink::Blue],
            sizes: Vec::new(),
            cpu_seconds: 10.0,
            memory_mib: 512,
            most_actions: 10_000,
            test: Vec::new(),
            files: Vec::new(),
            script: None,
        }
    }
}

impl Facts {
    /// The facts in a JSON object, or what is wrong with them.
    pub fn parse(json: &str) -> Result<Self, String> {
        let facts: Self = serde_json::from_str(json)
            .map_err(|error| format!("one of its constants cannot be used: {error}"))?;
        facts.check()?;
        Ok(facts)
    }

    pub fn limits(&self) -> Limits {
        let cpu_ms = Limits::milliseconds(self.cpu_seconds).unwrap_or_default();
        Limits { cpu_ms, memory_mib: self.memory_mib }
    }

    fn check(&self) -> Result<(), String> {
        let Self { name, seats, sizes, test, .. } = self;
        check_word("its name", name)?;
        seats.iter().try_for_each(|seat| check_word("the seat", seat))?;
        let has_size = |part: &Part| part.size.is_none_or(|size| sizes.contains(&size));
        let demands = [
            (seats[0] != seats[1], "its two seats must have different names".into()),
            (sizes.len() <= MOST_SIZES, format!("it may have up to {MOST_SIZES} sizes")),
            (
                sizes
                    .iter()
                    .enumerate()
                    .all(|(nth, size)| *size >= 0 && !sizes[..nth].contains(size)),
                "its sizes must all differ, and none may be negative".into(),
            ),
            (
                Limits::milliseconds(self.cpu_seconds).is_ok(),
                "its time limit must be 0.001 to 1000000 seconds".into(),
            ),
            (
                Limits::MEMORY_MIB.contains(&self.memory_mib.into()),
                format!(
                    "its memory limit must be {} to {} MiB",
                    Limits::MEMORY_MIB.start(),
                    Limits::MEMORY_MIB.end()
                ),
            ),
            (
                (1..=MOST_ACTIONS).contains(&self.most_actions),
                format!("the most actions in a game must be 1 to {MOST_ACTIONS}"),
            ),
            (test.len() <= MOST_PARTS, format!("its test may have up to {MOST_PARTS} parts")),
            (test.iter().all(has_size), "its test has a size that is none of its sizes".into()),
            (
                test.iter().all(|part| part.win_percent <= 100),
                "its test asks for more than 100 percent".into(),
            ),
        ];
        if let Some((_, demand)) = demands.into_iter().find(|(is_met, _)| !is_met) {
            return Err(demand);
        }
        self.files.iter().try_for_each(|(path, _)| check_path(path))
    }
}

/// These words go into commands, columns and the names of files.
fn check_word(what: &str, word: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    if word.starts_with(|c: char| c.is_ascii_alphanumeric())
        && word.len() <= LONGEST_WORD
        && word.chars().all(is_plain)
    {
        return Ok(());
    }
    Err(format!(
        "{what} {:?} must be one word of up to {LONGEST_WORD} letters, digits, `_` and `-`",
        &*Label::name(word)
    ))
}

fn check_path(path: &str) -> Result<(), String> {
    let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    if is_inside && !path.is_empty() {
        return Ok(());
    }
    Err(format!("its file {:?} must have a path inside an entry's folder", &*Label::name(path)))
}
