//! Turns bytes into text. They are UTF-8, unless a byte-order mark says that they are UTF-16.

use std::borrow::Cow;

use encoding_rs::UTF_8;

/// The text of a file, without its byte-order mark and with LF line ends.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_no_text =
        |line: &str| line.contains('\0') || (is_malformed && line.contains('\u{fffd}'));
    match text.lines().position(is_no_text) {
        Some(index) => {
            Err(format!("line {}: this is not UTF-8 or UTF-16 with a byte-order mark", index + 1))
        }
        None => Ok(text),
    }
}

/// The text with its own line ends, and with U+FFFD for whatever is no text.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// What follows the byte-order mark of UTF-8, for a reader that needs the bytes as they are.
pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
