//! Links a release build for x86-64 Linux with `worker.ld`, which makes starting a worker cheaper.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=worker.ld");
    // The script is measured and tested on this target alone.
    if setting("PROFILE") != "release" || setting("TARGET") != "x86_64-unknown-linux-gnu" {
        return Ok(());
    }
    let argument = format!("-T{}/worker.ld", setting("CARGO_MANIFEST_DIR"));
    if linker_accepts(&argument)? {
        println!("cargo::rustc-link-arg-bins={argument}");
    } else {
        println!("cargo::warning=this linker refuses worker.ld, so workers start a little slower");
    }
    Ok(())
}

/// Links an empty program as Cargo will link Joust. lld and GNU ld take the script, but gold does not.
fn linker_accepts(argument: &str) -> io::Result<bool> {
    let source = Path::new(&setting("OUT_DIR")).join("empty.rs");
    fs::write(&source, "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.arg(&source).args(["--out-dir", &setting("OUT_DIR"), "--target", &setting("TARGET")]);
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    Ok(rustc.arg(format!("-Clink-arg={argument}")).output()?.status.success())
}

/// A variable that Cargo sets for build scripts.
fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
