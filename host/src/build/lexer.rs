//! Tells code from comments and literals, which C, C++, Java and Kotlin all write alike.

/// `text` with its lines, but with no comment and nothing between its quotes.
pub fn code_of(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let skipped = if rest.starts_with("//") {
            rest.find(['\n', '\r'])
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map(|length| length + "/**/".len())
        } else if let '"' | '\'' = first {
            literal_length(rest, first)
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let (gone, after) = rest.split_at(skipped.unwrap_or(rest.len()));
        code.push(' ');
        code.extend(gone.matches('\n'));
        rest = after;
    }
    code
}

/// The names in some code. One with dots, such as a package's, stays whole.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.');
    code.split(is_gap).filter(|word| !word.is_empty())
}

/// A literal that is never closed ends with its line.
fn literal_length(text: &str, quote: char) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote || letter == '\n' {
            return Some(at + 1);
        }
        if letter == '\\' {
            letters.next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_left_and_each_word_keeps_its_line() {
        let text = "a/* b\né */c // d\n\"e \\\" /* f\" g.h '\"' i 'j\nk /*/ l";
        let code = code_of(text);
        let lines: Vec<Vec<_>> = code.lines().map(|line| words(line).collect()).collect();
        assert_eq!(lines, [&["a"][..], &["c"], &["g.h", "i"], &["k"]]);
    }
}
