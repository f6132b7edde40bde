//! Finds the Rust toolchain.

use std::path::{Path, PathBuf};

use crate::build::tools::{self, Tool};
use crate::languages::c;
use crate::os;

const REMEDY: &str = "install Rust from https://rustup.rs";
/// What the API needs.
const OLDEST: &str = env!("CARGO_PKG_RUST_VERSION");

#[derive(Debug)]
pub struct Toolchain {
    /// The compiler itself, and not rustup's stand-in.
    pub rustc: Tool,
    pub cargo: PathBuf,
    pub linker: Tool,
    /// The target that it compiles for.
    pub host: String,
    pub version: String,
}

impl Toolchain {
    pub fn find() -> Result<Self, String> {
        os::COMPILERS.why_no_rust.map_or(Ok(()), Err)?;
        let mut rustc = Tool::find("rustc", REMEDY)?;
        if release(&rustc.version).is_some_and(|found| Some(found) < release(OLDEST)) {
            return Err(format!("{} is older than {OLDEST}; run `rustup update`", rustc.version));
        }
        let facts = tools::ask(&rustc.path, &["--print=sysroot", "--print=host-tuple"])?;
        let (sysroot, host) = facts.split_once('\n').unwrap_or_default();
        let own = |name: &str| {
            Some(Path::new(sysroot).join("bin").join(name)).filter(|path| path.is_file())
        };
        rustc.path = own("rustc").unwrap_or(rustc.path);
        let cargo = own("cargo").or_else(|| tools::on_path("cargo"));
        let cargo = cargo.ok_or_else(|| format!("`cargo` is not on the PATH; {REMEDY}"))?;
        let version = format!("{} for {host}", rustc.version);
        Ok(Self { rustc, cargo, linker: c::find_cc()?, host: host.into(), version })
    }
}

/// The first two numbers of a version such as `rustc 1.95.0 (…)`.
fn release(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.trim_start_matches("rustc ").split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
