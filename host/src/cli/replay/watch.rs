//! `replay --watch`: a saved game as an animation in the terminal.

use std::time::Duration;

use anyhow::Result;

use crate::cli::console::Console;
use crate::model::{Record, Window};
use crate::report::moment;

const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// Plays the game from turn `from` on, at `speed` turns a second.
pub fn animate(
    record: &Record,
    from: u32,
    speed: Option<u32>,
    console: &mut Console,
) -> Result<()> {
    let turns = record.outcome.turns;
    let pause = Duration::from_secs(1) / speed.unwrap_or((turns / 30).clamp(2, 30));
    for turn in (from..turns).map(Some).chain([None]) {
        // The window may be resized at any time.
        let frame = moment::describe(record, turn, window(console));
        if !console.is_terminal {
            console.line(frame)?;
            continue;
        }
        console.control(HOME)?;
        for line in frame.lines() {
            // Clearing after a line that fills the window would take its last character.
            console.control(CLEAR_LINE)?;
            console.line(line)?;
        }
        console.control(CLEAR_BELOW)?;
        std::thread::sleep(pause);
    }
    Ok(())
}

/// The size that `COLUMNS` and `LINES` give, or else the terminal's.
fn window(console: &Console) -> Option<Window> {
    let variable = |name| std::env::var(name).ok()?.parse().ok();
    if let (Some(columns), Some(rows)) = (variable("COLUMNS"), variable("LINES")) {
        return Some(Window { columns, rows });
    }
    let (width, height) = terminal_size::terminal_size().filter(|_| console.is_terminal)?;
    Some(Window { columns: width.0.into(), rows: height.0.into() })
}
