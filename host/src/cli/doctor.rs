use std::fmt::{self, Display};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::check::Mark;
use super::console::Console;
use super::options::LimitOptions;
use crate::games::{GameName, with_game};
use crate::model::{Course, Limits};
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
    passed: bool,
    findings: Vec<Finding>,
}

impl Doctor {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let budgets =
            GameName::value_variants().iter().map(|game| with_game!(game, G => G::DEFAULT_BUDGET));
        let most =
            budgets.max_by_key(|budget| budget.cpu_time).map_or_else(Limits::default, Into::into);
        let findings = Launcher::new(true, Capture::default())
            .and_then(|launcher| launcher.findings(self.limits.or(most)))
            .unwrap_or_else(|error| vec![Finding::of_start(&error)]);
        let examination = Examination {
            joust: env!("CARGO_PKG_VERSION"),
            kernel: os::kernel(),
            libc: os::libc_version(),
            cpp_runtime: os::Library::system("libstdc++.so.6").is_ok(),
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
        writeln!(f, "C++ runtime  {cpp}\n")?;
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
