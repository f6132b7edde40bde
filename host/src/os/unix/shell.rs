//! Quoting for a POSIX shell.

use crate::support::text::is_harmless;

/// Harmless text that a POSIX shell reads as one word of exactly these bytes.
pub fn shell_word(word: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(word)
        && text.chars().all(is_harmless)
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into_owned();
    }
    if let Some(start) = word.strip_suffix(b"\n") {
        // A substitution drops the line ends at its end, so those can only be written out.
        let length = start.iter().rposition(|&byte| byte != b'\n').map_or(0, |last| last + 1);
        return format!("{}'{}'", shell_word(&word[..length]), "\n".repeat(word.len() - length));
    }
    let escaped = word.iter().map(|&byte| {
        if byte.is_ascii_alphanumeric() || b"/._=".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("\\{byte:03o}")
        }
    });
    format!("\"$(printf '{}')\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::os::shell_line;

    #[test]
    fn a_shell_line_quotes_its_words() {
        assert_eq!(shell_line(["joust", "a b; rm.so", "-7"]), "joust 'a b; rm.so' -7");
        assert_eq!(shell_word(b"caf\xe9\n%'.so"), r#""$(printf 'caf\351\012\045\047.so')""#);
        assert_eq!(shell_word(b"a\n\n"), "a'\n\n'");
    }
}
