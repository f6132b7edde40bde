//! An author's machine: a shell outside the checkout, with compilers and an installed `joust`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use joust_tests::{Ran, Scratch, binary, root, shared_builds};

/// The folder that `cargo install` fills. It reuses what the workspace has compiled, but has a
/// target folder of its own, so that it never replaces the binary that other tests are running.
static INSTALLED: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = shared("installed");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(root())
        .env("CARGO_BUILD_BUILD_DIR", binary().ancestors().nth(2).unwrap())
        .args(["install", "--path", "host", "--locked", "--offline", "--force"])
        .args(cfg!(debug_assertions).then_some("--debug"))
        .args([Path::new("--root"), &prefix, Path::new("--target-dir"), &prefix.join("target")]);
    Ran::from(&mut cargo).exits(0);
    prefix
});

/// A folder that outlasts the test, so that later ones need not compile its contents again.
fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// A home folder, with `joust` in its `bin`.
pub struct Desk {
    pub home: Scratch,
}

impl Desk {
    pub fn new() -> Self {
        let home = Scratch::default();
        fs::create_dir(home.path("bin")).unwrap();
        // A file that this process wrote could still be open in another thread's child, and not start.
        Ran::from(Command::new("cp").arg(INSTALLED.join("bin/joust")).arg(home.path("bin")))
            .exits(0);
        Self { home }
    }

    /// Types `line` into a shell in `folder`.
    pub fn shell(&self, folder: &str, line: &str) -> Ran {
        let others = env::var_os("PATH").unwrap();
        let path = [self.home.path("bin")].into_iter().chain(env::split_paths(&others));
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).env("PATH", env::join_paths(path).unwrap());
        shell.env("CARGO_NET_OFFLINE", "true");
        Ran::from(sharing_dependencies(shell.current_dir(self.home.path(folder))))
    }
}

/// Makes Cargo compile the dependencies of all entries once, and leave each library in `target`.
pub fn sharing_dependencies(command: &mut Command) -> &mut Command {
    command.envs(shared_builds()).env("CARGO_TARGET_DIR", "target")
}
