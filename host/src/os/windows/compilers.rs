//! GCC for Windows, whose flags are those of a Unix.

use crate::os::compilers::{Compilers, Wanted};

const REMEDY: &str =
    "install GCC 10 or later, as MSYS2 and WinLibs have it, and add it to the PATH";

/// What makes libraries here.
pub const COMPILERS: Compilers = Compilers {
    c: Wanted { name: "gcc", remedy: REMEDY },
    cpp: Wanted { name: "g++", remedy: REMEDY },
    // GCC's own DLLs are no part of Windows, and the wrong ones are often on the PATH.
    linking: &["-shared", "-lm", "-static"],
    why_no_rust: Some(
        "on Windows, Joust builds no project in Rust; build it with `cargo build --release`, and name its .dll file",
    ),
};
