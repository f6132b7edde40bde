//! The referee, with a game that has nothing but rules.

use serde::{Deserialize, Serialize};

use super::*;
use crate::model::{CallNames, EntryId, Notice, Participant, Seed, Start};

/// Each takes one or two sticks in turn and is told what is left. Whoever takes the last wins.
struct Sticks {
    left: u32,
    turns: u32,
    winner: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pile(u32);

impl Start for Pile {
    fn seed(&self) -> Seed {
        Seed(0)
    }

    fn with_seed(&self, _: Seed) -> Self {
        self.clone()
    }

    fn size(&self) -> Option<i32> {
        None
    }

    fn flags(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Rules for Sticks {
    type Start = Pile;

    const CALLS: CallNames =
        CallNames { begin: "begin", act: "take", notices: &["hear"], end: "end" };
    const RULES_VERSION: u32 = 1;
    const MOST_ACTIONS: usize = 10;
    const PASS: Option<Code> = None;

    fn new(pile: &Pile) -> Self {
        Self { left: pile.0, turns: 0, winner: None }
    }

    fn to_act(&self) -> Option<Seat> {
        if self.winner.is_some() { None } else { Some(Seat::BOTH[self.turns as usize % 2]) }
    }

    fn act(&mut self, code: u32) -> Result<Option<Notice>, String> {
        if !(1..=self.left.min(2)).contains(&code) {
            return Err(format!("cannot take {code}"));
        }
        self.left -= code;
        if self.left == 0 {
            self.winner = self.to_act();
        }
        Ok(Some(Notice { kind: 0, value: self.left as i32 }))
    }

    fn advance(&mut self) {
        self.turns += 1;
    }

    fn turns(&self) -> u32 {
        self.turns
    }

    fn forfeit(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    fn scores(&self) -> [i32; 2] {
        Seat::BOTH.map(|seat| (self.winner == Some(seat)).into())
    }
}

/// Takes one stick, and then reports a failure in the notice of that, a turn late as a worker does.
#[derive(Default)]
struct FailsLate {
    has_acted: bool,
}

impl Player<Sticks> for FailsLate {
    fn act(&mut self, _: &Sticks, _: Seat) -> Answer<u32> {
        if std::mem::replace(&mut self.has_acted, true) {
            return Err(Fault::panic(Call::Notice(0), "late", "").into());
        }
        Ok(1)
    }

    fn report(&mut self) -> Participant {
        Participant::default()
    }
}

fn taking(codes: &[Code]) -> Scripted {
    Scripted::new(Participant::named(&EntryId::new("taker")), codes.into(), true)
}

fn played(first: &mut dyn Player<Sticks>, second: &[Code]) -> Record<Sticks> {
    let record = play(&Pile(5), [first, &mut taking(second)], false).unwrap();
    assert!(record.verify().is_ok());
    record
}

#[test]
fn a_game_ends_by_its_rules() {
    let Record { outcome, actions, .. } = played(&mut taking(&[2, 2]), &[1]);
    assert_eq!(
        (outcome.winner, outcome.fault, actions.codes),
        (Some(Seat::First), None, vec![2, 1, 2])
    );
}

#[test]
fn an_illegal_action_forfeits_and_is_not_recorded() {
    let Record { outcome, actions, .. } = played(&mut taking(&[2]), &[3]);
    assert_eq!(outcome.fault.unwrap().to_string(), "illegal move in take at turn 1: cannot take 3");
    assert_eq!((outcome.winner, actions.codes), (Some(Seat::First), vec![2]));
}

#[test]
fn a_failure_in_a_notice_takes_back_what_was_played_since() {
    let Record { outcome, actions, .. } = played(&mut FailsLate::default(), &[2]);
    assert_eq!(outcome.fault.unwrap().to_string(), "panic in hear at turn 0: panicked: late");
    assert_eq!((outcome.winner, actions.codes), (Some(Seat::Second), vec![1]));
}
