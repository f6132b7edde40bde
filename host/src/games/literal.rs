//! A game's state as source code, for the tests that `replay --test` writes.

/// A Rust expression that parses `text`, laid out as it is.
pub(super) fn parsed_literal(text: &impl ToString) -> String {
    format!(
        "\"\n    {}\"\n.parse()\n.unwrap()",
        text.to_string().trim_end().replace('\n', "\n    ")
    )
}
