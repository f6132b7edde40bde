//! What a game gives to entries in Python.

use include_dir::Dir;

/// A game's Python.
pub struct PythonKit {
    /// Its modules. Those in `joust` are what entries import, and `_joust/driver.py` reads its views
    /// and calls an entry.
    pub modules: &'static Dir<'static>,
    /// The classes that an entry extends. If there are none, an entry is a function.
    pub bases: &'static [&'static str],
    /// The path and the text of the entry that `joust new` writes, and then of its test.
    pub starter: [(&'static str, &'static str); 2],
}
