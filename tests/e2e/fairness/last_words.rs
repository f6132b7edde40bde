//! What an entry printed before it failed is there to read.

use joust_tests::Scratch;

use super::{c_turn, cpp_turn, played};

#[test]
fn a_line_without_an_end_survives_every_way_to_fail() {
    let scratch = Scratch::default();
    for (deed, kind) in [
        ("*(volatile int *)0 = 1;", "crash"),
        ("abort();", "crash"),
        ("_exit(3);", "exit"),
        ("fork();", "forbidden_call"),
        ("for (;;);", "timeout"),
        ("pause();", "timeout"),
        ("return turn_action() + 1;", "stack_overflow"),
    ] {
        c_turn(&scratch, &format!("static int calls; if (!calls++) printf(\"here\"); {deed}"), &[]);
        let (fault, printed) = played(&scratch, "c.so", "--cpu-limit 0.1");
        assert_eq!((fault["kind"].as_str(), printed.as_str()), (Some(kind), "here"), "{deed}");
    }
    scratch.rogue("rogue.so", "turn say_and_abort here");
    assert_eq!(played(&scratch, "rogue.so", "").1, "here");
}

#[test]
fn unsynchronised_streams_are_kept_by_turn_and_count_as_printing() {
    let scratch = Scratch::default();
    let body = "static int turn; std::ios::sync_with_stdio(false); \
        if (turn < 2) std::cout << turn++; else if (getpid()) { std::clog << 2; abort(); } return 8;";
    cpp_turn(&scratch, &["iostream", "unistd.h"], body);
    assert_eq!(played(&scratch, "c.so", "").1, "012");
    assert_eq!(scratch.saved("game.json")["players"][0]["output"][1]["turn"], 1);
    let run = scratch.json("run mineopoly c.so random --rounds 1 --sizes 10 --no-printing");
    assert_eq!(run["disqualified"][0]["entry"], "c");
}

#[test]
fn a_long_turn_keeps_its_start_and_its_end() {
    let scratch = Scratch::default();
    c_turn(&scratch, r#"printf("start%7000d\n", 1); assert(1 == 2);"#, &[]);
    scratch.game_of("c.so", "--save game.json");
    scratch.json("run mineopoly c.so random --rounds 1 --sizes 10 --out run");
    let id = scratch.joust("games run --json").json_lines()[0]["id"].take();
    for saved in ["game.json".into(), format!("run --game {}", id.as_str().unwrap())] {
        let shown = scratch.joust(&format!("replay {saved} --output")).exits(0);
        shown.says("| start").says("[...]").says("Assertion `1 == 2' failed.");
    }
}

#[test]
fn turns_that_were_not_kept_are_named_and_can_be_had() {
    let scratch = Scratch::default();
    c_turn(&scratch, r#"static int turn; printf("%300d\n", turn++); return 8;"#, &[]);
    scratch.game_of("c.so", "--save game.json");
    let gap = scratch.json("replay game.json --output")["gaps"][0].take();
    let first = gap["first_turn"].as_u64().unwrap();
    assert!(first < 500 && gap["last_turn"].as_u64() > Some(500), "{gap}");
    for flags in ["--output", "--turn 500"] {
        let shown = scratch.joust(&format!("replay game.json {flags}")).exits(0);
        shown.says(&format!("turns {first} to ")).says(&format!("--output-from {first}"));
    }
    scratch.game_of("c.so", "--save game.json --output-from 500");
    scratch.joust("replay game.json --turn 500").exits(0).says("   500\n");
}

#[test]
fn a_game_in_process_says_that_it_keeps_no_printing() {
    let scratch = Scratch::default();
    let ran = scratch.joust("match mineopoly miner random --in-process --save game.json").exits(0);
    assert!(ran.err.contains("is not saved"), "{}", ran.err);
    scratch.joust("replay game.json --output").exits(0).says("played with --in-process");
}
