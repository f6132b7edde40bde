//! The command that plays a game again.

use serde::Serialize;

use super::Entry;
use crate::games::Game;
use crate::model::{Forfeit, Limits, Record, Seed, Start};
use crate::support::text;

/// A `joust match` line for a shell. `sources` name the entry in each seat as a command line does.
pub fn command<G: Game>(start: &G::Start, sources: [&str; 2], limits: Limits) -> String {
    line::<G>("match", sources, start, limits)
}

/// The line for any command that takes the flags of `match`, with `words` after the game's name.
pub fn line<G: Game>(command: &str, words: [&str; 2], start: &G::Start, limits: Limits) -> String {
    let usual = Limits::from(G::DEFAULT_BUDGET);
    let mut flags = vec!["--seed".to_owned(), start.seed().to_string()];
    flags.extend(start.flags());
    if limits.cpu_ms != usual.cpu_ms {
        flags.extend(["--cpu-limit".into(), limits.cpu().as_secs_f64().to_string()]);
    }
    if limits.memory_mib != usual.memory_mib {
        flags.extend(["--memory-limit".into(), limits.memory_mib.to_string()]);
    }
    let game = G::NAME.to_string();
    text::shell_line(
        ["joust", command, &game].into_iter().chain(words).chain(flags.iter().map(String::as_str)),
    )
}

/// A forfeit with the way to see it again.
#[derive(Clone, Debug, Serialize)]
pub struct FaultReport {
    /// What happened.
    #[serde(flatten)]
    pub fault: Forfeit,
    /// The game's seed.
    pub seed: Seed,
    /// The command that plays the game again.
    pub reproduce: String,
}

impl FaultReport {
    /// The report for a game that `entries` have just played, if it was forfeited.
    pub fn of<G: Game>(
        record: &Record<G>,
        entries: [&Entry<G>; 2],
        limits: Limits,
    ) -> Option<Self> {
        let fault = record.outcome.fault.as_ref()?;
        Some(Self::new::<G>(
            fault,
            &record.start,
            entries.map(|entry| &*entry.profile.source),
            limits,
        ))
    }

    /// The report for a fault in the game that `sources` played from `start`.
    pub fn new<G: Game>(
        fault: &Forfeit,
        start: &G::Start,
        sources: [&str; 2],
        limits: Limits,
    ) -> Self {
        Self {
            fault: fault.clone(),
            seed: start.seed(),
            reproduce: command::<G>(start, sources, limits),
        }
    }
}

impl std::fmt::Display for FaultReport {
    /// Two lines, the second indented.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\n    reproduce: {}", self.fault, self.reproduce)
    }
}
