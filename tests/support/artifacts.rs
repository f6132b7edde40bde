//! `cargo test` builds no cdylib, so the workspace is built once here, in the caller's profile.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{json_lines, root};

static ARTIFACTS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args([
        "build",
        "--workspace",
        "--message-format=json-render-diagnostics",
    ]);
    if cfg!(debug_assertions) {
        // Naming a test gives every crate the features that `cargo test` built it with.
        cargo.args(["--lib", "--bins", "--test", "allocations"]);
    } else {
        cargo.arg("--release");
    }
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = json_lines(&String::from_utf8(output.stdout).unwrap());
    let linked = messages
        .iter()
        .filter(|message| matches!(message["target"]["kind"][0].as_str(), Some("bin" | "cdylib")));
    linked
        .filter_map(|message| {
            Some((
                message["target"]["name"].as_str()?.into(),
                message["filenames"][0].as_str()?.into(),
            ))
        })
        .collect()
});

/// The `joust` binary.
pub fn binary() -> &'static Path {
    library("joust")
}

/// The file that the workspace's target of this name builds.
pub fn library(name: &str) -> &'static Path {
    ARTIFACTS.get(name).unwrap_or_else(|| panic!("the workspace builds no {name}"))
}
