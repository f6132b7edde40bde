//! `joust solve`, and board files as people save them.

use joust_tests::{Scratch, data, json_lines, utf16};
use serde_json::{Value, json};

/// B5-A5 would put the musketeers in one column.
const BOARD: &str = "MUSKETEER\nX _ _ _ _\n_ _ _ _ _\n_ _ _ _ _\nX _ _ _ _\nO X _ _ _\n";

fn solution(file: &str) -> Value {
    json!({"file": file, "over": false, "winner": "musketeers",
           "moves": ["A4-A5", "B5-A5"], "winning_moves": ["A4-A5"]})
}

#[test]
fn one_call_solves_the_late_reference_positions_in_order() {
    let scratch = Scratch::default();
    let mut expected =
        json_lines(&std::fs::read_to_string(data("musketeers/positions.jsonl")).unwrap());
    expected.retain(|case| case["board"].as_str().unwrap().matches('O').count() <= 8);
    assert_eq!(expected.len(), 188);
    let mut command = String::from("solve --json");
    for (number, case) in expected.iter_mut().enumerate() {
        let board = case.as_object_mut().unwrap().remove("board").unwrap();
        scratch.write(number.to_string(), board.as_str().unwrap());
        case["file"] = number.to_string().into();
        command = format!("{command} {number}");
    }
    assert_eq!(scratch.joust(&command).exits(0).json_lines(), expected);
}

#[test]
fn a_won_a_lost_and_a_finished_board_are_told_in_words() {
    let scratch = Scratch::default();
    scratch.write("won", BOARD);
    scratch.write("lost", "MUSKETEER\nX____\n_____\nX____\n_____\nOX___");
    scratch.write("over", "GUARD\nXXX__\n_____\n_____\n_____\nO____");
    assert_eq!(
        scratch.joust("solve won lost over").exits(0).out,
        "won: the musketeers win with A4-A5\n\
         lost: the guards win, whatever the musketeers play\n\
         over: the game is over, and the guards have won\n"
    );
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let scratch = Scratch::default();
    scratch.write("a.txt", BOARD);
    scratch.write("bad.txt", "GUARD");
    scratch.write("b.txt", BOARD);
    let ran = scratch.joust("solve a.txt bad.txt missing.txt b.txt --json");
    assert_eq!(ran.json_lines(), [solution("a.txt"), solution("b.txt")]);
    ran.refuses("bad.txt: line 1").refuses("missing.txt: No such file").refuses("2 of the 4 files");
}

#[test]
fn a_board_opens_however_it_was_saved() {
    let scratch = Scratch::default();
    let windows = format!("\u{feff}{}", BOARD.replace('\n', "\r\n"));
    let variants = [
        BOARD.trim_end().into(),
        BOARD.replace('\n', "\r\n").into(),
        BOARD.replace('\n', "\r").into(),
        BOARD.to_lowercase().into(),
        BOARD.replace(' ', "\t").into(),
        BOARD.replace(' ', "\u{a0}").into(),
        BOARD.replace(' ', "").into(),
        format!("\n \n{}", BOARD.replace('\n', " \t\n\n  ")).into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into(),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        scratch.write("board.txt", bytes);
        assert_eq!(scratch.json("solve board.txt"), solution("board.txt"), "variant {number}");
    }
}

#[test]
fn a_wrong_board_gets_its_line_and_cause() {
    let scratch = Scratch::default();
    let torn = utf16(&format!("\u{feff}{BOARD}"), u16::to_le_bytes)[..47].to_vec();
    let cases: [(Vec<u8>, &str); 12] = [
        (" \n".into(), "it is empty"),
        (BOARD.replace("MUSKETEER\n", "").into(), "line 1: expected the side to move"),
        (BOARD.replace("O X", "0 X").into(), "line 6: '0' is no piece"),
        (BOARD.replace("O X", "\x1b X").into(), "line 6: '\\u{1b}' is no piece"),
        (BOARD.replace("O X", "X").into(), "line 6: the row has 4 cells"),
        (BOARD.replace("O X", "X X").into(), "lines 2 to 6: the board has 4 musketeers"),
        ("GUARD\nXXOOO\n\nOOOOX\n".into(), "line 4: the board ends after 2 of its 5 rows"),
        (BOARD.repeat(2).into(), "line 7: there is more text"),
        (b"GUARD\rXXOOO\r\xd8".into(), "line 3: this is not UTF-8"),
        (
            utf16(BOARD, u16::to_le_bytes),
            "line 1: this is not UTF-8 or UTF-16 with a byte-order mark",
        ),
        (torn, "line 3: this is not UTF-8 or UTF-16"),
        (vec![b' '; 5 << 20], "it is over 4 MiB"),
    ];
    for (bytes, cause) in cases {
        scratch.write("wrong.txt", bytes);
        assert_eq!(
            scratch.joust("solve wrong.txt").refuses(&format!("wrong.txt: {cause}")).out,
            ""
        );
    }
}
