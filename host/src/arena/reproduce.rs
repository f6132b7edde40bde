//! The command that plays a game again.

use serde::{Deserialize, Serialize};

use super::{Arena, Entry, Isolation};
use crate::entry::Source;
use crate::model::{Forfeit, Limits, Record, Revision, Seed, Start};
use crate::os::shell_word;

/// All that decides a game besides its start.
#[derive(Clone, Copy, Debug)]
pub struct Rerun<'a> {
    /// How a command line names the entry in each seat.
    pub sources: [&'a Source; 2],
    /// Their revisions, if the command is to refuse files that have changed since.
    pub revisions: Option<[&'a Revision; 2]>,
    /// Where a course's own game was, in case this command has not been told.
    pub stored_game: Option<&'a Source>,
    /// The limits of the game.
    pub limits: Limits,
    /// Where its flags had the entries run.
    pub isolation: Isolation,
}

impl<'a> Rerun<'a> {
    /// For an author's games. The command plays the files as they are then, to try a fix.
    pub fn of(arena: &Arena, entries: [&'a Entry; 2]) -> Self {
        let sources = entries.map(|entry| &entry.profile.source);
        Self::new(sources, arena.limits, arena.isolation_asked_for())
    }

    /// The same for entries that are not at hand.
    pub fn new(sources: [&'a Source; 2], limits: Limits, isolation: Isolation) -> Self {
        Self { sources, revisions: None, stored_game: None, limits, isolation }
    }

    /// For games that count. The command plays these very revisions, or says that it cannot.
    pub fn exactly(arena: &Arena, entries: [&'a Entry; 2]) -> Self {
        let revisions = Some(entries.map(|entry| &entry.profile.revision));
        Self { revisions, ..Self::of(arena, entries) }
    }

    /// A `joust match` line for a shell.
    pub fn command(&self, start: &Start) -> String {
        self.line("match", self.sources.map(Source::as_bytes), &[], start)
    }

    /// The same for a student, whose copy of a course's own game is not where the staff's is.
    pub fn command_for_students(&self, start: &Start) -> String {
        let arguments = self.arguments(self.sources.map(Source::as_bytes), &[], start);
        format!("joust match {} {arguments}", start.game())
    }

    /// The line for the last of `games` games from `first` on, through which the entries kept their state.
    pub fn series(&self, first: &Start, games: usize) -> String {
        let flags = ["--keep-state", "--games", &games.to_string()];
        self.line("match", self.sources.map(Source::as_bytes), &flags, first)
    }

    /// A `joust play` line, which names the entries by their sides.
    pub fn at_the_terminal(&self, start: &Start) -> String {
        let [first, second] = [0, 1].map(|seat| {
            [b"--", start.game().seats[seat].as_bytes(), b"=", self.sources[seat].as_bytes()]
                .concat()
        });
        self.line("play", [&first, &second], &[], start)
    }

    /// The report for a game, if it was forfeited.
    pub fn report(&self, record: &Record) -> Option<FaultReport> {
        Some(self.report_fault(record.outcome.fault.as_ref()?, &record.start))
    }

    /// The report for a fault in the game from `start`.
    pub fn report_fault(&self, fault: &Forfeit, start: &Start) -> FaultReport {
        FaultReport { fault: fault.clone(), seed: start.seed(), reproduce: self.command(start) }
    }

    fn line(
        &self,
        command: &str,
        entries: [&[u8]; 2],
        first_flags: &[&str],
        start: &Start,
    ) -> String {
        let arguments = self.arguments(entries, first_flags, start);
        let game = match self.stored_game.filter(|_| start.game().path().is_none()) {
            Some(stored) => shell_word(stored.as_bytes()),
            None => start.game().argument(),
        };
        format!("joust {command} {game} {arguments}")
    }

    /// All that comes after the game.
    fn arguments(&self, entries: [&[u8]; 2], first_flags: &[&str], start: &Start) -> String {
        let (limits, usual) = (self.limits, start.game().limits);
        let mut flags: Vec<String> = first_flags.iter().map(ToString::to_string).collect();
        flags.extend(["--seed".into(), start.seed().to_string()]);
        flags.extend(start.flags());
        if limits.cpu_ms != usual.cpu_ms {
            flags.extend(["--cpu-limit".into(), limits.cpu().as_secs_f64().to_string()]);
        }
        if limits.memory_mib != usual.memory_mib {
            flags.extend(["--memory-limit".into(), limits.memory_mib.to_string()]);
        }
        match self.isolation {
            Isolation::Confined => {}
            Isolation::Unconfined => flags.push("--unconfined".into()),
            Isolation::InProcess => flags.push("--in-process".into()),
        }
        let mut flags: Vec<_> = flags.into_iter().map(String::into_bytes).collect();
        // Where both were built, it was by one command.
        let building = self.sources.map(Source::build_arguments);
        flags.extend(building.into_iter().max_by_key(Vec::len).unwrap_or_default());
        if let Some([first, second]) = self.revisions {
            flags.extend(["--revisions".into(), first.short().into(), second.short().into()]);
        }
        let words = entries.into_iter().chain(flags.iter().map(Vec::as_slice)).map(shell_word);
        words.collect::<Vec<_>>().join(" ")
    }
}

/// A forfeit with the way to see it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultReport {
    /// What happened.
    #[serde(flatten)]
    pub fault: Forfeit,
    /// The game's seed.
    pub seed: Seed,
    /// The command that plays the game again.
    pub reproduce: String,
}

impl std::fmt::Display for FaultReport {
    /// A line, and then indented ones.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}\n    reproduce: {}", self.fault, self.fault.trace, self.reproduce)
    }
}
