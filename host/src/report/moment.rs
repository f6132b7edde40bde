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
    let output = Output::of(record).lines.into_iter().filter(|line| line.printout.turn == now);
    lines.extend(output.map(|line| line.to_string()));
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
}

#[derive(Serialize)]
struct Printed<'a> {
    seat: Seat,
    #[serde(skip)]
    who: String,
    #[serde(flatten)]
    printout: &'a Printout,
}

impl<'a> Output<'a> {
    /// The printing in `record`.
    pub fn of<G: Game>(record: &'a Record<G>) -> Self {
        let of_seat = |seat: Seat| {
            record.players[seat].output.iter().map(move |printout| Printed {
                seat,
                who: seated(record, seat),
                printout,
            })
        };
        let mut lines: Vec<_> = Seat::BOTH.into_iter().flat_map(of_seat).collect();
        lines.sort_by_key(|line| line.printout.turn);
        Self { lines }
    }
}

impl Display for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lines.is_empty() {
            return writeln!(f, "No printing was captured in this game.");
        }
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Printout { turn, text, cut } = self.printout;
        write!(f, "turn {turn}, {} printed:", self.who)?;
        text.lines()
            .chain(cut.then_some("(and more)"))
            .try_for_each(|line| write!(f, "\n  | {}", printable(line)))
    }
}
