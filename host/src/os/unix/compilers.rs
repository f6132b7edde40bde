//! The system's own compilers.

use crate::os::compilers::{Compilers, Wanted};

/// What makes libraries here.
pub const COMPILERS: Compilers = Compilers {
    c: Wanted {
        name: "cc",
        remedy: "install a C compiler (apt install build-essential, dnf install gcc, or xcode-select --install)",
    },
    cpp: Wanted {
        name: "c++",
        remedy: "install a C++ compiler (apt install g++, dnf install gcc-c++, or xcode-select --install)",
    },
    // Apple's linker reports a missing function without being told.
    linking: if cfg!(target_os = "macos") {
        &["-shared", "-lm"]
    } else {
        &["-shared", "-lm", "-Wl,-z,defs"]
    },
    why_no_rust: None,
};
