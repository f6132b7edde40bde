//! What is kept of one game's printing: its first turns and its last.

use std::collections::VecDeque;

use super::journal::Printing;
use crate::model::Printout;

/// What a turn's entry costs in a file, beside its text.
const OVERHEAD_BYTES: usize = 24;

#[derive(Debug)]
pub struct Transcript {
    room: usize,
    first: Vec<Printout>,
    first_bytes: usize,
    last: VecDeque<Printout>,
    last_bytes: usize,
    printed: u64,
}

impl Transcript {
    /// A transcript that keeps about `room` bytes.
    pub fn new(room: usize) -> Self {
        Self {
            room,
            first: Vec::new(),
            first_bytes: 0,
            last: VecDeque::new(),
            last_bytes: 0,
            printed: 0,
        }
    }

    pub fn add(&mut self, turn: u32, printing: &Printing) {
        self.printed += if printing.is_dying_words { 0 } else { printing.bytes };
        if printing.bytes == 0 || self.room == 0 {
            return;
        }
        let mut printout =
            self.reopen(turn).unwrap_or(Printout { turn, text: String::new(), cut: false });
        if !printout.cut {
            printout.text += &String::from_utf8_lossy(&printing.kept);
            let longest = printout.text.floor_char_boundary(Printing::MOST_KEPT.min(self.room / 4));
            printout.cut =
                longest < printout.text.len() || printing.bytes > printing.kept.len() as u64;
            printout.text.truncate(longest);
        }
        if self.last.is_empty() && self.first_bytes + cost(&printout) <= self.room / 2 {
            self.first_bytes += cost(&printout);
            self.first.push(printout);
            return;
        }
        self.last_bytes += cost(&printout);
        self.last.push_back(printout);
        while let Some(oldest) = self.last.pop_front_if(|_| self.last_bytes > self.room / 2) {
            self.last_bytes -= cost(&oldest);
        }
    }

    /// How many bytes were printed, and what was kept. The transcript is empty afterwards.
    pub fn take(&mut self) -> (u64, Vec<Printout>) {
        let Self { mut first, last, printed, .. } = std::mem::replace(self, Self::new(self.room));
        first.extend(last);
        (printed, first)
    }

    /// Takes out the latest printout if it is of `turn`, which can have several calls.
    fn reopen(&mut self, turn: u32) -> Option<Printout> {
        let from_last = self.last.pop_back_if(|latest| latest.turn == turn);
        from_last.inspect(|latest| self.last_bytes -= cost(latest)).or_else(|| {
            self.first
                .pop_if(|latest| latest.turn == turn)
                .inspect(|latest| self.first_bytes -= cost(latest))
        })
    }
}

fn cost(printout: &Printout) -> usize {
    // A control character takes six bytes in JSON.
    let escapes = printout.text.bytes().filter(|&byte| byte < b' ' && byte != b'\n').count();
    printout.text.len() + 5 * escapes + OVERHEAD_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printing(text: &str) -> Printing {
        Printing { kept: text.into(), bytes: text.len() as u64, ..Printing::default() }
    }

    #[test]
    fn calls_of_one_turn_are_joined() {
        let mut transcript = Transcript::new(1000);
        transcript.add(0, &printing("a"));
        transcript.add(0, &printing("b"));
        assert_eq!(
            transcript.take(),
            (2, vec![Printout { turn: 0, text: "ab".into(), cut: false }])
        );
    }

    #[test]
    fn the_middle_of_a_long_game_is_dropped() {
        let mut transcript = Transcript::new(400);
        (0..100).for_each(|turn| transcript.add(turn, &printing(&"x".repeat(70))));
        let (printed, kept) = transcript.take();
        assert_eq!(printed, 7000);
        assert_eq!(kept.iter().map(|printout| printout.turn).collect::<Vec<_>>(), [0, 1, 98, 99]);
    }
}
