//! Keeps text from entries and files from acting on a terminal.

use std::fmt;
use std::ops::Deref;
use std::path::Path;

use serde::{Deserialize, Serialize};

const LONGEST_LABEL: usize = 500;
const LONGEST_NAME: usize = 60;

/// One line of bounded length without control characters, wherever it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Label(String);

impl Label {
    /// `text`, made safe.
    pub fn new(text: &str) -> Self {
        Self::at_most(LONGEST_LABEL, text)
    }

    /// A path, for a message.
    pub fn of_path(path: &Path) -> Self {
        Self::new(&path.to_string_lossy())
    }

    /// A display name, which is shorter and has no spaces around it.
    pub fn name(text: &str) -> Self {
        Self::at_most(LONGEST_NAME, text.trim())
    }

    /// `text`, made safe and cut to `longest` characters.
    pub fn at_most(longest: usize, text: &str) -> Self {
        let cut = text.chars().nth(longest).is_some();
        let kept = text.chars().take(longest - usize::from(cut));
        let safe = kept.map(|c| if matches!(c, '\n' | '\r' | '\t') { ' ' } else { harmless(c) });
        Self(safe.chain(cut.then_some('…')).collect())
    }
}

/// `text` with its lines and tabs, and every other control character replaced.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\n' | '\t') { c } else { harmless(c) }).collect()
}

/// A count with its noun: "1 game", "2 games", "3 entries", "4 days".
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    match (
        count.to_string().as_str(),
        noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])),
    ) {
        ("1", _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ies"),
        (count, None) => format!("{count} {noun}s"),
    }
}

/// Whether a terminal shows the character, and does nothing else.
pub fn is_harmless(c: char) -> bool {
    harmless(c) == c
}

fn harmless(c: char) -> char {
    let breaks_or_reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || breaks_or_reorders { char::REPLACEMENT_CHARACTER } else { c }
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        let is_plain =
            text.len() <= LONGEST_LABEL && text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_plain { Self(text) } else { Self::new(&text) }
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_one_harmless_line() {
        assert_eq!(&*Label::new("a\x1b[2J\nb\u{202e}\u{9b}"), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
        let stored: Label = serde_json::from_str(r#""x\u001by""#).unwrap();
        assert_eq!(&*stored, "x\u{fffd}y");
    }

    #[test]
    fn a_long_name_is_cut_once() {
        let name = Label::name(&"é".repeat(1000));
        assert_eq!(*name, format!("{}…", "é".repeat(59)));
        assert_eq!(Label::name(&name), name);
    }
}
