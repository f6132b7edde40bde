//! No bytes panic the readers of logs, replays and boards.

use joust::games::musketeers::read_board;
use joust::report::moment;
use joust::report::run::RunReport;
use joust::store::RunLog;
use joust::store::replay_file::Replay;
use joust::tournament::{Results, Standings};
use joust_tests::{Scratch, log_line, root};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

/// Where to cut, how much, and what to put there.
type Edit = (Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    const WORDS: &[&str] =
        &["", "0", "1", "9", "-1", "65536", "4294967295", "null", "\"", "\n", ",", "X", "\"\"\"\n"];
    let word = select(WORDS).prop_map(|word| word.as_bytes().to_vec());
    vec((any::<Index>(), 0..3_usize, prop_oneof![4 => word, 1 => vec(any::<u8>(), 0..4)]), 1..3)
}

/// With `at_digits`, only numbers are edited, which far more often leaves a file that parses.
fn edited(bytes: &[u8], edits: &[Edit], at_digits: bool) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (place, length, insert) in edits {
        let starts_number =
            |at: usize| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_alphanumeric();
        let places: Vec<_> =
            (1..bytes.len()).filter(|&at| !at_digits || starts_number(at)).collect();
        let at = *place.get(&places);
        bytes.splice(at..bytes.len().min(at + length), insert.iter().copied());
    }
    bytes
}

fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(root().join("tests/frozen/files").join(name)).unwrap()
}

/// Does all that commands do with a log, and gives its report if it opens.
fn use_log(scratch: &Scratch) -> Option<String> {
    let log = RunLog::open(&scratch.path("")).ok()?;
    let results = Results::open(&log).ok()?;
    for (_, game) in results.games.iter() {
        log.game_at(game.offset).ok();
    }
    Some(RunReport::new(&results, Standings::of(&results)).to_string())
}

fn use_replay(scratch: &Scratch) -> Option<String> {
    let replay = Replay::open(&scratch.path("file"), Some(1)).ok()?;
    let page = joust::web::replay_page(&replay, 0).unwrap();
    Some(moment::describe(&replay.record, None, None) + &page)
}

/// A replay of each of four kinds.
fn replay(kind: usize) -> Vec<u8> {
    match kind {
        0 => frozen("musketeers/replay.json"),
        1 => frozen("mineopoly/replay.json"),
        2 => b"10\r\n1\r\n0,4,5,2\r\n1,7,6,-1".to_vec(),
        _ => b"You won\n\"\"\"\n10\n1\n0,4,-1\n1,7,6\n\"\"\"\n".to_vec(),
    }
}

#[test]
fn the_replays_open_before_they_are_edited() {
    let scratch = Scratch::default();
    for kind in 0..4 {
        scratch.write("file", replay(kind));
        assert!(use_replay(&scratch).is_some(), "{kind}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_edit_of_a_log_panics_even_with_a_right_checksum(
        edits in edits(),
        line in 0..4_usize,
        (is_mineopoly, at_digits, is_sealed) in any::<(bool, bool, bool)>(),
    ) {
        let log = frozen(if is_mineopoly { "mineopoly/games.jsonl" } else { "musketeers/games.jsonl" });

        let mut lines: Vec<_> =
            log.split_inclusive(|&byte| byte == b'\n').take(5).map(<[u8]>::to_vec).collect();
        let scratch = Scratch::default();
        scratch.write("games.jsonl", lines.concat());
        prop_assert!(use_log(&scratch).is_some());

        let fields = &lines[line][..lines[line].len() - log_line(b"").len()];
        lines[line] = if is_sealed {
            log_line(&edited(fields, &edits, at_digits))
        } else {
            edited(&lines[line], &edits, at_digits)
        };
        scratch.write("games.jsonl", lines.concat());
        use_log(&scratch);
    }

    #[test]
    fn no_edit_of_a_replay_panics(edits in edits(), kind in 0..4_usize, at_digits: bool) {
        let scratch = Scratch::default();
        scratch.write("file", edited(&replay(kind), &edits, at_digits));
        use_replay(&scratch);
    }

    #[test]
    fn an_edited_board_is_refused_or_has_three_musketeers(edits in edits()) {
        let scratch = Scratch::default();
        let board = b"GUARD\nO O O O _\nO O O O X\nO O X O O\nO O O O O\nX O O O O\n";
        scratch.write("file", edited(board, &edits, false));
        if let Ok(position) = read_board(&scratch.path("file")) {
            prop_assert_eq!(position.musketeers().bits().count_ones(), 3);
        }
    }

    #[test]
    fn noise_is_refused(bytes in vec(any::<u8>(), 0..200)) {
        let scratch = Scratch::default();
        scratch.write("games.jsonl", bytes);
        let path = scratch.path("games.jsonl");
        prop_assert!(RunLog::open(&scratch.path("")).is_err());
        prop_assert!(Replay::open(&path, None).is_err() && read_board(&path).is_err());
    }
}
