//! How libraries are made, on any system.

/// The C and C++ compilers that Joust looks for.
#[derive(Clone, Copy, Debug)]
pub struct Compilers {
    /// The one for C.
    pub c: Wanted,
    /// The one for C++.
    pub cpp: Wanted,
    /// The flags with which either links a library, and reports a missing function.
    pub linking: &'static [&'static str],
    /// Why Joust builds no Rust here, if it does not.
    pub why_no_rust: Option<&'static str>,
}

/// A program to look for on the `PATH`.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Its name.
    pub name: &'static str,
    /// What to do if it is missing.
    pub remedy: &'static str,
}
