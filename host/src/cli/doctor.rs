use std::fmt::{self, Display};

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::check::Mark;
use super::console::Console;
use super::options::LimitOptions;
use crate::build::{BuildSettings, Compiler};
use crate::games;
use crate::languages;
use crate::os;
use crate::support::text::printable;
use crate::worker::{Capture, Finding, Launcher};

/// Say whether entries can play fairly on this machine
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  joust doctor      paste this into any report of a problem")]
pub struct Doctor {
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Serialize)]
struct Examination {
    joust: &'static str,
    kernel: String,
    libc: String,
    /// Whether the C++ runtime loads, which only C++ entries need.
    cpp_runtime: bool,
    /// The version of Landlock, which only builds need.
    landlock: Option<u32>,
    /// Why there is none.
    landlock_problem: Option<String>,
    compilers: Vec<Compiler>,
    passed: bool,
    findings: Vec<Finding>,
}

impl Doctor {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let limits = games::all().iter().map(|game| game.limits);
        let most = limits.max_by_key(|limits| limits.cpu_ms).unwrap_or_default();
        let findings = Launcher::new(true, Capture::default())
            .and_then(|launcher| launcher.findings(self.limits.or(most)))
            .unwrap_or_else(|error| vec![Finding::of_start(&error)]);
        let examination = Examination {
            joust: env!("CARGO_PKG_VERSION"),
            kernel: os::kernel(),
            libc: os::libc_version(),
            cpp_runtime: os::Library::system("libstdc++.so.6").is_ok(),
            landlock: os::jail_support().ok(),
            landlock_problem: os::jail_support().err(),
            compilers: languages::builder(BuildSettings::default()).compilers(),
            passed: findings.iter().all(|finding| finding.problem.is_none()),
            findings,
        };
        console.show(&examination)?;
        console.flush()?;
        ensure!(examination.passed, "entries cannot play fairly in the sandbox here");
        Ok(())
    }
}

impl Display for Examination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cpp = if self.cpp_runtime {
            "libstdc++ loads"
        } else {
            "no libstdc++, which C++ entries need"
        };
        writeln!(f, "Joust        {}", self.joust)?;
        writeln!(f, "Kernel       {}", self.kernel)?;
        writeln!(f, "C library    {}", self.libc)?;
        writeln!(f, "C++ runtime  {cpp}")?;
        if let Some(version) = self.landlock {
            writeln!(f, "Landlock     version {version}")?;
        }
        if let Some(why) = &self.landlock_problem {
            writeln!(f, "Landlock     none, so builds cannot be confined: {why}")?;
        }
        for Compiler { language, version, problem } in &self.compilers {
            let text = version.as_deref().or(problem.as_deref()).unwrap_or_default();
            writeln!(f, "{language:<12} {}", printable(text))?;
        }
        writeln!(f)?;
        for Finding { title, problem, .. } in &self.findings {
            match problem {
                None => writeln!(f, "{}  an entry can {title}", Mark::Passed)?,
                Some(why) => {
                    writeln!(f, "{}  an entry cannot {title}: {}", Mark::Failed, printable(why))?;
                }
            }
        }
        Ok(())
    }
}
