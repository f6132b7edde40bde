//! Each way to fail gets its verdict, and costs only that game.

use joust_tests::{Scratch, assert_holds};
use serde_json::json;

/// A deed, its kind of fault, and words of its message.
const FAILURES: [(&str, &str, &str); 10] = [
    ("panic", "panic", "failures.rs:10:20: out of ideas"),
    ("segfault", "crash", "(SIGSEGV)"),
    ("abort", "crash", "(SIGABRT)"),
    ("exit", "exit", "status 0"),
    ("recurse", "stack_overflow", "endless recursion"),
    ("hog", "out_of_memory", "512 MiB"),
    ("spin", "timeout", "0.2 s of CPU"),
    ("sleep", "timeout", "slept"),
    ("doze", "timeout", "slept"),
    ("deadlock", "timeout", "slept"),
];

#[test]
fn every_failure_has_its_verdict_in_a_constructor_and_in_a_turn() {
    let scratch = Scratch::default();
    for (deed, kind, words) in FAILURES {
        for (when, call, turn) in [("load", "load", 0), ("turn", "turn_action", 3)] {
            scratch.rogue("rogue.so", &format!("{when} {deed}"));
            let game = scratch.game_of("rogue.so", "--cpu-limit 0.2");
            let fault = &game["fault"];
            let seen = json!([
                fault["kind"],
                fault["call"],
                fault["turn"],
                fault["seat"],
                fault["seed"],
                game["scores"],
                game["winner"]
            ]);
            assert_eq!(
                seen,
                json!([kind, call, turn, 0, "1", [-1, 0], 1]),
                "{when} {deed}: {game}"
            );
            assert_holds(&fault["message"], words);
        }
    }
}

#[test]
fn a_failure_in_any_call_names_that_call() {
    let scratch = Scratch::default();
    for call in [
        "create",
        "name",
        "initialize",
        "on_receive_item",
        "on_sold_inventory",
        "end_round",
        "drop",
    ] {
        for (deed, kind) in
            [("panic", "panic"), ("exit", "exit"), ("spin", "timeout"), ("sleep", "timeout")]
        {
            scratch.rogue("rogue.so", &format!("{call} {deed}"));
            let fault = scratch.game_of("rogue.so", "--cpu-limit 0.2")["fault"].take();
            let expected = if (call, deed) == ("name", "panic") {
                json!([null, null])
            } else {
                json!([kind, call])
            };
            assert_eq!(json!([fault["kind"], fault["call"]]), expected, "{call} {deed}");
        }
    }
}

#[test]
fn a_late_notice_ends_the_game_where_an_immediate_one_does() {
    let scratch = Scratch::default();
    for call in ["on_receive_item", "on_sold_inventory"] {
        scratch.rogue("rogue.so", &format!("{call} panic"));
        for (seed, entries) in
            (0..6).zip(["rogue.so miner", "miner rogue.so", "rogue.so rogue.so"].iter().cycle())
        {
            let [late, immediate] = ["", "--in-process"].map(|flag| {
                let mut game = scratch.json(&format!(
                    "match mineopoly {entries} --size 14 --seed {seed} --save g.json {flag}"
                ));
                // That line repeats the flag.
                game["fault"]["reproduce"].take();
                (game, scratch.saved("g.json")["actions"].take(), scratch.json("replay g.json"))
            });
            assert_eq!(late.0["fault"]["call"], call);
            assert_eq!(late, immediate);
        }
    }
}

#[test]
fn a_false_claim_to_have_failed_in_a_notice_rewinds_nothing() {
    let scratch = Scratch::default();
    // The reply to the request for turn 50: a panic in the notice of a pick-up.
    let reply = r#"-DTURN=static int turn; if (turn++ == 50) { write(4, "\x34\0\3\0\5\0\0\0\0", 9); pause(); } return 8;"#;
    scratch.c_entry("c.so", &[reply]);
    let game = scratch.game_of("c.so", "");
    assert_eq!(
        json!([game["turns"], game["fault"]["kind"], game["fault"]["call"]]),
        json!([50, "panic", "turn_action"])
    );
}

#[test]
fn a_panic_in_name_becomes_the_name() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "name panic");
    let run = scratch.json("run mineopoly rogue.so random --rounds 1 --sizes 14");
    assert_eq!(
        [&run["standings"][0]["name"], &run["standings"][0]["wins"]],
        [&json!("out of ideas"), &json!(2)]
    );
}

#[test]
fn illegal_moves_forfeit_with_the_reason() {
    let scratch = Scratch::default();
    for code in ["9", "-1", "256"] {
        scratch.c_entry("c.so", &[&format!("-DTURN=return {code};")]);
        let fault = scratch.game_of("c.so", "")["fault"].take();
        assert_eq!(fault["kind"], "illegal_move");
        assert_holds(&fault["message"], &format!("{code} is no action"));
    }
    scratch.rogue_for("musketeers", "rogue.so", "play move C3-E5");
    let game = scratch.json("match musketeers rogue.so random");
    assert_eq!([&game["scores"], &game["fault"]["kind"]], [&json!([0, 1]), &json!("illegal_move")]);
    assert_holds(&game["fault"]["message"], "C3-E5 is illegal: a piece moves one cell");
}

#[test]
fn c_entries_get_the_same_verdicts() {
    let scratch = Scratch::default();
    for (turn, kind) in [
        ("for (;;) *(volatile char *)malloc(1 << 24) = 1;", "out_of_memory"),
        ("volatile char big[1 << 28]; big[0] = 1; return 8;", "stack_overflow"),
        ("volatile int zero = 0; return 7 / zero;", "crash"),
        ("_exit(1);", "exit"),
        ("raise(SIGKILL);", "forbidden_call"),
        ("raise(SIGSTOP);", "forbidden_call"),
        ("fork();", "forbidden_call"),
        (
            "syscall(9, 0, 4096, 3, 0x21 /* shared and anonymous */, -1, 0); return 8;",
            "forbidden_call",
        ),
        ("syscall(0x40000000 | 39);", "forbidden_call"),
    ] {
        scratch.c_entry("c.so", &[&format!("-DTURN={turn}")]);
        assert_eq!(scratch.game_of("c.so", "")["fault"]["kind"], kind, "{turn}");
    }
}

#[test]
fn an_exception_that_escapes_a_cpp_entry_is_named() {
    let scratch = Scratch::default();
    for (body, kind, words) in [
        ("throw 1;", "crash", "C++ exception"),
        ("for (;;) new char[1 << 24];", "out_of_memory", "512 MiB"),
    ] {
        scratch.write("thrower.cpp", format!("extern \"C\" int elsewhere() {{ {body} }}"));
        scratch.c_entry(
            "c.so",
            &[
                "-DTURN=return elsewhere();",
                scratch.path("thrower.cpp").to_str().unwrap(),
                "-lstdc++",
            ],
        );
        let fault = scratch.game_of("c.so", "")["fault"].take();
        assert_eq!([&fault["kind"], &fault["call"]], [kind, "turn_action"], "{fault}");
        assert_holds(&fault["message"], words);
    }
}

#[test]
fn the_command_in_a_verdict_reproduces_it() {
    let scratch = Scratch::default();
    scratch.rogue_for("musketeers", "entries/it's $(x).so", "turn panic");
    scratch.json("run musketeers entries random --rounds 3 --seed -4 --cpu-limit 3 --out run");
    let forfeits = scratch.joust("games run --fault panic --json").exits(0).json_lines();
    assert!(forfeits.len() >= 4);
    for game in forfeits {
        let again =
            scratch.shell(&format!("{} --json", game["fault"]["reproduce"].as_str().unwrap()));
        assert_eq!(again.exits(0).json()["fault"], game["fault"]);
    }
}

#[test]
fn a_folder_with_one_of_each_fault_finishes() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "entries/libgood.so");
    for (deed, ..) in &FAILURES[..8] {
        scratch.rogue(&format!("entries/lib{deed}.so"), &format!("turn {deed}"));
    }
    let run = scratch.json("run mineopoly entries random --rounds 1 --sizes 14 --cpu-limit 0.2");
    assert_eq!(
        [&run["games"], &run["standings"][0]["entry"], &run["standings"][0]["wins"]],
        [&json!(90), &json!("good"), &json!(18)]
    );
    for row in run["standings"].as_array().unwrap() {
        let kind =
            FAILURES.iter().find(|(deed, ..)| row["entry"] == *deed).map(|&(_, kind, _)| kind);
        // A rogue forfeits both games against the two honest entries, and one against each other rogue.
        assert_eq!(
            row["forfeits_by_kind"],
            kind.map_or(json!({}), |kind| json!({ kind: 11 })),
            "{row}"
        );
    }
}
