//! What is kept of one game's printing: its first turns and its last, and both ends of each.

use std::collections::VecDeque;

use super::journal::Printing;
use crate::model::{Participant, Printout};

/// What a turn's entry costs in a file, beside its text.
const OVERHEAD_BYTES: usize = 24;

/// What stands for the middle of a long turn.
const ELLIPSIS: &str = "\n[...]\n";

#[derive(Debug, Default)]
pub struct Transcript {
    room: usize,
    from_turn: u32,
    /// The latest turn, which may have more calls.
    turn: u32,
    open: Printing,
    first: Vec<Printout>,
    first_bytes: usize,
    last: VecDeque<Printout>,
    last_bytes: usize,
    /// The turns that were dropped before `first`, and between that and `last`.
    gaps: [Option<[u32; 2]>; 2],
    printed: u64,
}

impl Transcript {
    /// A transcript that keeps about `room` bytes, and none from before `from_turn`.
    pub fn new(room: usize, from_turn: u32) -> Self {
        Self { room, from_turn, ..Self::default() }
    }

    pub fn add(&mut self, turn: u32, printing: &Printing) {
        if !printing.is_dying_words {
            self.printed += printing.bytes;
        }
        if printing.bytes == 0 || self.room == 0 {
            return;
        }
        if turn != self.turn {
            self.close_turn();
            self.turn = turn;
        }
        self.open.append(printing);
    }

    /// Moves all that was printed and kept into `participant`.
    pub fn hand_to(&mut self, participant: &mut Participant) {
        self.close_turn();
        let whole = std::mem::replace(self, Self::new(self.room, self.from_turn));
        participant.printed = whole.printed;
        participant.output = whole.first.into_iter().chain(whole.last).collect();
        participant.gaps = whole.gaps.into_iter().flatten().collect();
    }

    fn close_turn(&mut self) {
        let (turn, printing) = (self.turn, std::mem::take(&mut self.open));
        if printing.bytes == 0 {
            return;
        }
        if turn < self.from_turn {
            return widen(&mut self.gaps[0], turn);
        }
        let printout = printout(turn, &printing, Printing::MOST_KEPT.min(self.room / 4));
        if self.last.is_empty() && self.first_bytes + cost(&printout) <= self.room / 2 {
            self.first_bytes += cost(&printout);
            return self.first.push(printout);
        }
        self.last_bytes += cost(&printout);
        while self.last_bytes > self.room / 2
            && let Some(oldest) = self.last.pop_front()
        {
            self.last_bytes -= cost(&oldest);
            widen(&mut self.gaps[1], oldest.turn);
        }
        self.last.push_back(printout);
    }
}

fn widen(gap: &mut Option<[u32; 2]>, turn: u32) {
    gap.get_or_insert([turn; 2])[1] = turn;
}

fn printout(turn: u32, Printing { head, tail, bytes, .. }: &Printing, longest: usize) -> Printout {
    let text = String::from_utf8_lossy;
    if *bytes <= longest as u64 {
        return Printout { turn, text: text(head).into(), cut: false };
    }
    let start = &head[..head.len().min(longest / 2)];
    let end = &tail[tail.len().saturating_sub(longest / 2)..];
    Printout { turn, text: format!("{}{ELLIPSIS}{}", text(start), text(end)), cut: true }
}

fn cost(printout: &Printout) -> usize {
    // A control character takes six bytes in JSON.
    let escapes = printout.text.bytes().filter(|&byte| byte < b' ' && byte != b'\n').count();
    printout.text.len() + 5 * escapes + OVERHEAD_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(
        mut transcript: Transcript,
        turns: impl IntoIterator<Item = (u32, String)>,
    ) -> Participant {
        for (turn, text) in turns {
            let (head, bytes) = (text.clone().into(), text.len() as u64);
            transcript
                .add(turn, &Printing { head, tail: text.into(), bytes, is_dying_words: false });
        }
        let mut participant = Participant::default();
        transcript.hand_to(&mut participant);
        participant
    }

    fn turns(participant: &Participant) -> Vec<u32> {
        participant.output.iter().map(|printout| printout.turn).collect()
    }

    #[test]
    fn calls_of_one_turn_are_joined_and_both_ends_are_kept() {
        let calls = ["a", "b"].map(|text| (0, text.into()));
        let short = kept(Transcript::new(1000, 0), calls);
        assert_eq!(short.output, [Printout { turn: 0, text: "ab".into(), cut: false }]);
        let calls = ["start", &"x".repeat(50), "finis"].map(|text| (7, text.into()));
        let long = kept(Transcript::new(40, 0), calls);
        assert_eq!(
            long.output,
            [Printout { turn: 7, text: "start\n[...]\nfinis".into(), cut: true }]
        );
    }

    #[test]
    fn the_turns_that_are_dropped_are_named() {
        let game = || (0..100).map(|turn| (turn, "x".repeat(70)));
        let whole = kept(Transcript::new(400, 0), game());
        assert_eq!((whole.printed, turns(&whole)), (7000, vec![0, 1, 98, 99]));
        assert_eq!(whole.gaps, [[2, 97]]);
        let later = kept(Transcript::new(400, 50), game());
        assert_eq!((turns(&later), later.gaps), (vec![50, 51, 98, 99], vec![[0, 49], [52, 97]]));
    }
}
