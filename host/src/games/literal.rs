//! A game's state as source code, for the tests that `replay --test` writes.

use crate::model::SourceLanguage;

/// Text without quotes or backslashes, laid out as it is: a string, or in Java one for each line.
pub(super) fn lines_literal(text: &impl ToString, language: SourceLanguage) -> String {
    let lines = |between| text.to_string().trim_end().replace('\n', between);
    match language {
        SourceLanguage::Rust => format!("\"\n    {}\"", lines("\n    ")),
        // A text block could not hold the largest board.
        SourceLanguage::Java => format!("\n    \"{}\"\n", lines("\",\n    \"")),
        SourceLanguage::Python => format!("\"\"\"\n    {}\n\"\"\"", lines("\n    ")),
    }
}

/// Any text, as a string in one line.
pub(super) fn string_literal(text: &str, language: SourceLanguage) -> String {
    match language {
        SourceLanguage::Rust => format!("{text:?}"),
        SourceLanguage::Java | SourceLanguage::Python => serde_json::Value::from(text).to_string(),
    }
}
