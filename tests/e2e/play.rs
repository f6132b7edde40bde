//! Whole games through `joust play`.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use joust_tests::{Ran, Scratch};
use serde_json::json;

const TWO_HUMANS: &str = "play musketeers --musketeers human --guards human";
const START: &str = "MUSKETEER\nO O O O X\nO O O O O\nO O X O O\nO O O O O\nX O O O O\n";
const AFTER_C3_C4: &str = "GUARD\nO O O O X\nO O O O O\nO O _ O O\nO O X O O\nX O O O O\n";

/// From the start, these bring the musketeers into column C.
const WHOLE_GAME: &str = "E1 D1\ne2e1\nd1-c1\n  E1\tD1 \r\n\nA5 B5\na4, a5\nB5 -> C5";

/// Runs `joust` on lines that are written with `;` between them, and expects it to succeed.
#[track_caller]
fn typing(scratch: &Scratch, command: &str, lines: &str) -> Ran {
    scratch.joust_with_input(command, &lines.replace(';', "\n")).exits(0)
}

#[test]
fn two_humans_play_a_whole_game_however_they_type() {
    let ran = typing(&Scratch::default(), TWO_HUMANS, &format!("\u{feff}{WHOLE_GAME}"));
    assert!(!ran.out.contains('\x1b'), "a pipe gets no colour");
    ran.says("  | A B C D E\n--+----------\n1 | O O O O X\n")
        .says("5 | O _ X O O   < B5-C5\n")
        .says("The guards (human) win after 7 moves: the musketeers are in one column.");
}

#[test]
fn wrong_input_gets_its_reason_and_another_try() {
    let wrong = "A1 A2;C3 C5;F1 F2;undo;C3;B2;help;C3 C4;A1;A1 A2;undo";
    typing(&Scratch::default(), TWO_HUMANS, &format!("{wrong};{WHOLE_GAME}"))
        .says("A1-A2 is illegal: the musketeers have no piece on A1.")
        .says("C3-C5 is illegal: a piece moves one cell")
        .says("\"F1 F2\" is no move or command")
        .says("There is nothing to undo.")
        .says("C3 can go to B3, C2, C4, D3.")
        .says("the musketeers have no piece on B2")
        .says("save [FILE]")
        .says("A1 cannot move.")
        .says("A1-A2 is illegal: a guard moves onto an empty cell, and A2 is taken.")
        .says("Took back C3-C4.")
        .says("win after 7 moves");
}

#[test]
fn a_line_that_is_no_text_or_very_long_is_passed_over() {
    let scratch = Scratch::default();
    let long = format!("{}quit\n", " ".repeat(1 << 20));
    scratch.write("in", [b"\xff\xfe\n\x1b[2J\n", long.as_bytes(), WHOLE_GAME.as_bytes()].concat());
    let ran = Ran::from(scratch.command(TWO_HUMANS).stdin(File::open(scratch.path("in")).unwrap()));
    assert!(!ran.out.contains('\x1b'));
    ran.exits(0).says("not UTF-8").says("too long").says("win after 7 moves");
}

#[test]
fn quit_and_the_end_of_input_leave_cleanly() {
    let scratch = Scratch::default();
    for lines in ["", "C3 C4", "QUIT;save"] {
        typing(&scratch, "play musketeers --guards random", lines).says("left unfinished");
    }
    for lines in ["", "2", "quit;1;save"] {
        assert!(!typing(&scratch, "play musketeers", lines).out.contains("A B C D E"));
    }
    assert!(!scratch.path("board-1.txt").exists());
}

#[test]
fn without_flags_it_asks_for_the_mode_and_the_side() {
    let scratch = Scratch::default();
    typing(&scratch, "play musketeers", "1").says("Musketeers (X): human. Guards (O): human.");
    typing(&scratch, "play musketeers", "Random;m").says("(X): human. Guards (O): random. Seed");
    typing(&scratch, "play musketeers", "9;3;0;2")
        .says("Type a number from 1 to 4")
        .says("Type a number from 1 to 2")
        .says("The musketeers (greedy) play");
}

#[test]
fn undo_against_the_computer_returns_to_the_humans_last_turn() {
    let scratch = Scratch::default();
    typing(&scratch, "play musketeers --guards greedy", "C3 C4;undo;save a;undo")
        .says("Took back C3-C4 and ")
        .says("nothing to undo");
    assert_eq!(scratch.read("a"), START);

    let as_guards = "play musketeers --musketeers greedy --seed 1";
    typing(&scratch, as_guards, "undo;save a;y;C4 C3;save b;undo;save c").says("nothing to undo");
    assert_ne!(scratch.read("a"), scratch.read("b"));
    assert_eq!(scratch.read("a"), scratch.read("c"));
}

#[test]
fn a_saved_board_is_the_courses_and_plays_on() {
    let scratch = Scratch::default();
    typing(&scratch, TWO_HUMANS, "save no/such.txt;save .;C3 C4;SAVE \"My Game.txt\";save b")
        .says("Not saved: no/such.txt: cannot write it")
        .says("Not saved: .: cannot write it");
    assert_eq!(scratch.read("My Game.txt"), AFTER_C3_C4);
    typing(&scratch, &format!("{TWO_HUMANS} --board b"), "C2 C3;C4 C5;C3 C4;E1 E2;D1 E1;E2 E3")
        .says("guards> C2 C3")
        .says("3 | O O _ O X   < E2-E3");
}

#[test]
fn a_save_without_a_name_overwrites_nothing() {
    let scratch = Scratch::default();
    scratch.write("board-1.txt", "precious");
    typing(&scratch, TWO_HUMANS, "save;C3 C4;save").says("Saved the board as board-3.txt");
    let saved = [1, 2, 3].map(|number| scratch.read(&format!("board-{number}.txt")));
    assert_eq!(saved, ["precious", START, AFTER_C3_C4]);
}

#[test]
fn a_save_asks_before_it_replaces_a_file() {
    let scratch = Scratch::default();
    scratch.write("notes.txt", "precious");
    for answer in [";n", ";C3 C4", ""] {
        typing(&scratch, TWO_HUMANS, &format!("save notes.txt{answer}"))
            .says("notes.txt exists. Replace it?")
            .says("Not saved.");
        assert_eq!(scratch.read("notes.txt"), "precious");
    }
    typing(&scratch, TWO_HUMANS, "save notes.txt;Y").says("Saved the board as notes.txt");
    assert_eq!(scratch.read("notes.txt"), START);
}

#[test]
fn a_hint_keeps_a_win_and_owns_up_to_a_loss() {
    let scratch = Scratch::default();
    let from = |rows| format!("play musketeers --guards perfect --position musketeer/{rows}");
    typing(&scratch, &from("X____/_____/_____/X____/OX___"), "hint;A4 A5")
        .says("Thinking...\nPlay A4-A5: it keeps a win for the musketeers.")
        .says("The musketeers (human) win after 1 move: the guards have no move.");
    typing(&scratch, &from("X____/_____/X____/_____/OX___"), "hint")
        .says("Try B5-A5: the guards win under perfect play");
    typing(&scratch, &from("XXX__/_____/_____/_____/O____"), "hint")
        .says("The guards (perfect) win after 0 moves: the musketeers are in one row.");
}

#[test]
fn two_entries_play_the_game_that_match_plays() {
    let scratch = Scratch::default();
    let mut matched = scratch.json("match musketeers random greedy --seed -3");
    matched.as_object_mut().unwrap().retain(|field, _| field != "start" && field != "swapped");
    assert_eq!(
        scratch.json("play musketeers --musketeers random --guards greedy --seed -3"),
        matched
    );
    assert_eq!(
        typing(&scratch, &format!("{TWO_HUMANS} --seed 1 --json"), "C3 C4").json(),
        json!({"seed": "1", "turns": 1, "scores": [0, 0], "winner": null, "fault": null})
    );
}

#[test]
fn a_plugin_begins_again_after_an_undo_and_its_fault_can_be_reproduced() {
    let scratch = Scratch::default();
    scratch.copy_library("one_move_agent", "libonce.so");
    let ran = typing(&scratch, "play musketeers --guards libonce.so", "C3 C4;undo;C3 C2;A5 A4")
        .says("The musketeers (human) win by forfeit after 3 moves.")
        .says("guards (once): panic in choose_move at turn 3")
        .says("one move is all I have");

    let (_, command) = ran.out.split_once("reproduce: ").unwrap();
    scratch
        .shell(command)
        .exits(0)
        .says(&ran.out[ran.out.find("The musketeers (human)").unwrap()..]);
}

#[test]
fn a_humans_time_costs_the_plugin_nothing() {
    let scratch = Scratch::default();
    let mut command = scratch.command("play musketeers --guards random --cpu-limit 0.25");
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut shown = BufReader::new(game.stdout.take().unwrap());
    shown.skip_until(b'>').unwrap();
    std::thread::sleep(Duration::from_millis(750));
    game.stdin.take().unwrap().write_all(b"C3 C4\n").unwrap();
    let mut rest = String::new();
    shown.read_to_string(&mut rest).unwrap();
    assert!(game.wait().unwrap().success());
    assert!(rest.contains("The guards (random) play") && rest.contains("unfinished"), "{rest}");
}

#[test]
fn a_wrong_game_entry_or_board_is_refused() {
    let scratch = Scratch::default();
    scratch.write("bad.txt", "GUARD\nO O ? O O");
    scratch.joust("play mineopoly").refuses("possible values: musketeers");
    scratch.joust("play musketeers --guards miner").refuses("miner");
    scratch.joust("play musketeers --board bad.txt").refuses("bad.txt: line 2");
}
