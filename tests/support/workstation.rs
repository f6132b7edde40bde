//! An author's machine: a shell outside the checkout, with compilers and a copy of `joust`.

use std::process::Command;
use std::{env, fs};

use crate::{Ran, Scratch, binary, shared_builds};

/// A home folder, with `joust` in its `bin`.
pub struct Workstation {
    /// Where its shells start.
    pub home: Scratch,
}

impl Default for Workstation {
    fn default() -> Self {
        let home = Scratch::default();
        fs::create_dir(home.path("bin")).unwrap();
        // A file that this process wrote could still be open in another thread's child, and not start.
        Ran::from(Command::new("cp").arg(binary()).arg(home.path("bin"))).exits(0);
        Self { home }
    }
}

impl Workstation {
    /// Types `line` into a shell in `folder`. To try an installed `joust`, give its whole `PATH` as `STUDENT_PATH`.
    pub fn shell(&self, folder: &str, line: &str) -> Ran {
        let others = env::var_os("PATH").unwrap();
        let path = [self.home.path("bin")].into_iter().chain(env::split_paths(&others));
        let path = env::var_os("STUDENT_PATH").unwrap_or_else(|| env::join_paths(path).unwrap());
        let mut shell = Command::new("/bin/sh");
        shell.args(["-ec", line]).env("PATH", path).env_remove("JOUST");
        shell.env("CARGO_NET_OFFLINE", "true");
        Ran::from(sharing_dependencies(shell.current_dir(self.home.path(folder))))
    }
}

/// Makes Cargo compile the dependencies of all entries once, and leave each library in `target`.
pub fn sharing_dependencies(command: &mut Command) -> &mut Command {
    command.envs(shared_builds()).env("CARGO_TARGET_DIR", "target")
}
