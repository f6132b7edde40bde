//! A saved game at one turn, for a terminal.

use std::fmt::{self, Display};

use serde::Serialize;

use super::game::{result_line, seated};
use crate::games::Game;
use crate::model::{Printout, Record, Seat, Start};
use crate::support::text::printable;

/// The board after `turn` complete turns, what happened next, and at the end the result.
pub fn describe<G: Game>(record: &Record<G>, turn: Option<u32>) -> String {
    let game = record.game_at(turn);
    let (now, last) = (game.turns(), record.outcome.turns);
    let [first, second] = Seat::BOTH.map(|seat| seated(record, seat));
    let mut lines = vec![format!(
        "{}, seed {}: {first} v {second}, turn {now} of {last}\n",
        G::TITLE,
        record.start.seed()
    )];
    lines.push(game.draw());
    if turn == Some(now) {
        let next = record.playback().filter(|ply| ply.turn == now);
        lines.extend(next.map(|ply| {
            format!("Next, {}: {}", seated(record, ply.seat), G::describe_action(ply.code))
        }));
    }
    let output = Output::of(record);
    let printed = output.lines.iter().filter(|line| line.printout.turn == now);
    lines.extend(printed.map(ToString::to_string));
    let gaps = output.gaps.iter().filter(|gap| (gap.first_turn..=gap.last_turn).contains(&now));
    lines.extend(gaps.map(ToString::to_string));
    if now == last {
        lines.push(match &record.outcome.fault {
            Some(fault) => {
                format!("{}.\n    {}: {fault}", result_line(record), seated(record, fault.seat))
            }
            None => format!("{}: {}.", result_line(record), game.describe_end()),
        });
    }
    lines.join("\n") + "\n"
}

/// All that was kept of both entries' printing, in the order of the turns.
#[derive(Serialize)]
pub struct Output<'a> {
    #[serde(rename = "output")]
    lines: Vec<Printed<'a>>,
    gaps: Vec<Gap>,
    /// Whether printing was captured at all.
    captured: bool,
}

#[derive(Serialize)]
struct Printed<'a> {
    seat: Seat,
    #[serde(skip)]
    who: String,
    #[serde(flatten)]
    printout: &'a Printout,
}

/// Turns in which an entry printed, of which nothing was kept.
#[derive(Serialize)]
struct Gap {
    seat: Seat,
    #[serde(skip)]
    who: String,
    first_turn: u32,
    last_turn: u32,
}

impl<'a> Output<'a> {
    /// The printing in `record`.
    pub fn of<G: Game>(record: &'a Record<G>) -> Self {
        let (mut lines, mut gaps) = (Vec::new(), Vec::new());
        for seat in Seat::BOTH {
            let (player, who) = (&record.players[seat], seated(record, seat));
            for printout in &player.output {
                lines.push(Printed { seat, who: who.clone(), printout });
            }
            for &[first_turn, last_turn] in &player.gaps {
                gaps.push(Gap { seat, who: who.clone(), first_turn, last_turn });
            }
        }
        lines.sort_by_key(|line| line.printout.turn);
        Self { lines, gaps, captured: !record.players.iter().any(|player| player.in_process) }
    }
}

impl Display for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.captured {
            return writeln!(f, "No printing was captured: the game was played with --in-process.");
        }
        let lines = self.lines.iter().map(|line| (line.printout.turn, line.to_string()));
        let gaps = self.gaps.iter().map(|gap| (gap.first_turn, gap.to_string()));
        let mut all: Vec<_> = lines.chain(gaps).collect();
        if all.is_empty() {
            return writeln!(f, "No printing was captured in this game.");
        }
        all.sort_by_key(|&(turn, _)| turn);
        all.iter().try_for_each(|(_, text)| writeln!(f, "{text}"))
    }
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Printout { turn, text, cut } = self.printout;
        let in_part = if *cut { " (not all of it was kept)" } else { "" };
        write!(f, "turn {turn}, {} printed{in_part}:", self.who)?;
        text.lines().try_for_each(|line| write!(f, "\n  | {}", printable(line)))
    }
}

impl Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { who, first_turn, last_turn, .. } = self;
        write!(
            f,
            "turns {first_turn} to {last_turn}: what {who} printed was not kept. To read it, play \
             the game again with --save FILE --output-from {first_turn}"
        )
    }
}
