//! The referee, with a game that is too small to get in the way.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "toy_game/sticks.rs"]
mod sticks;

use joust::model::{
    Board, Call, Code, EntryId, Fault, Game, Match, Participant, Record, Seat, Seed,
};
use joust::referee::{Answer, Player, Scripted, play};

use self::sticks::Sticks;

/// Takes one stick, and then reports a failure in the notice of that, a turn late as a worker does.
#[derive(Default)]
struct FailsLate {
    has_acted: bool,
}

impl Player for FailsLate {
    fn act(&mut self, _: &dyn Match, _: Seat) -> Answer<u32> {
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
    Scripted::new(Participant::named(&EntryId::new("taker")), codes.into(), None)
}

fn played(first: &mut dyn Player, second: &[Code]) -> Record {
    let start = Sticks.chosen_start(Seed(0), Board { size: Some(5), position: None }).unwrap();
    let record = play(&start, [first, &mut taking(second)], false).unwrap();
    assert!(record.verify().is_ok());
    record
}

#[test]
fn a_game_ends_by_its_rules() {
    let Record { outcome, actions, .. } = played(&mut taking(&[2, 2]), &[1]);
    assert_eq!((outcome.winner, outcome.fault, actions), (Some(Seat::First), None, vec![2, 1, 2]));
}

#[test]
fn an_illegal_action_forfeits_and_is_not_recorded() {
    let Record { outcome, actions, .. } = played(&mut taking(&[2]), &[3]);
    assert_eq!(outcome.fault.unwrap().to_string(), "illegal move in take at turn 1: cannot take 3");
    assert_eq!((outcome.winner, actions), (Some(Seat::First), vec![2]));
}

#[test]
fn a_failure_in_a_notice_takes_back_what_was_played_since() {
    let Record { outcome, actions, .. } = played(&mut FailsLate::default(), &[2]);
    assert_eq!(outcome.fault.unwrap().to_string(), "panic in hear at turn 0: panicked: late");
    assert_eq!((outcome.winner, actions), (Some(Seat::Second), vec![1]));
}
