//! The command that plays a game again.

use crate::games::{Game, Start};
use crate::limits::Limits;
use crate::text;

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
