//! Expected output, kept in `tests/snapshots`.

use std::{env, fs};

use crate::root;

/// Asserts that `text` is what `tests/snapshots/NAME.txt` holds. `name` may have folders in it.
///
/// With `UPDATE_SNAPSHOTS=1` it writes the file instead, for `git diff` to show.
#[track_caller]
pub fn assert_snapshot(name: &str, text: &str) {
    let path = root().join(format!("tests/snapshots/{name}.txt"));
    if env::var_os("UPDATE_SNAPSHOTS").is_some_and(|value| value == "1") {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap_or_default();
    let line = 1 + text.lines().zip(expected.lines()).take_while(|(now, then)| now == then).count();
    assert!(
        text == expected,
        "{} differs from line {line} on. If that is meant, run the test with UPDATE_SNAPSHOTS=1.\n\
         --- expected\n{expected}--- found\n{text}",
        path.display()
    );
}
