//! Command lines for people to paste.

use super::shell_word;

/// Words as one line that the system's shell splits into the same words.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| shell_word(word.as_bytes())).collect::<Vec<_>>().join(" ")
}
