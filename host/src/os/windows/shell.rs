//! Quoting for PowerShell.

use crate::support::text::is_harmless;

/// Harmless text that PowerShell reads as one word of exactly this text.
pub fn shell_word(word: &[u8]) -> String {
    let text = String::from_utf8_lossy(word);
    // A word such as `-a.b` would be split after its first part.
    let marks = if text.starts_with('-') { "-" } else { r"-_./\:=" };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
    if !text.is_empty() && text != "--" && text.chars().all(is_plain) {
        return text.into();
    }
    // It takes every curly quote for a straight one.
    let is_literal = |c: char| is_harmless(c) && !('\u{2018}'..='\u{201e}').contains(&c);
    if text.chars().all(is_literal) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '$' | '`' => format!("`{c}"),
        c if is_literal(c) => c.into(),
        c => format!("$([char]{})", u32::from(c)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
