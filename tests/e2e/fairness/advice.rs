//! The kind of a fault is the true one, and the advice for an unfit file works when followed.

use joust_tests::{Scratch, assert_holds};
use serde_json::Value;

use super::{c_turn, cpp_turn, played};

#[test]
fn following_the_advice_for_a_library_that_does_not_load_makes_it_play() {
    let scratch = Scratch::default();
    let uses_data = "data[getpid() % 8] = 1; return 8;";
    for (mistake, advice, mended) in [
        (&["-DBESIDE=char data[600 << 20];"][..], "memory limit", "-DBESIDE=char data[400 << 20];"),
        (
            &["-DBESIDE=char data[8];", "-fsanitize=address"],
            "without -fsanitize",
            "-DBESIDE=char data[8];",
        ),
        (
            &["-DBESIDE=__thread char data[8192];", "-ftls-model=initial-exec"],
            "without -ftls-model=initial-exec",
            "-DBESIDE=__thread char data[8192];",
        ),
        (
            &["-DBESIDE=extern char data[8];"],
            "undefined symbol: data); define that",
            "-DBESIDE=char data[8];",
        ),
    ] {
        c_turn(&scratch, uses_data, mistake);
        scratch.joust("match mineopoly c.so random").refuses(advice);
        c_turn(&scratch, uses_data, &[mended]);
        assert_eq!(scratch.game_of("c.so", "")["fault"], Value::Null, "{mended}");
    }
}

#[test]
fn a_library_from_a_newer_system_is_told_where_to_build() {
    let scratch = Scratch::default();
    c_turn(&scratch, "puts(\"\"); return 8;", &["-s"]);
    let mut bytes = std::fs::read(scratch.path("c.so")).unwrap();
    let version = bytes.windows(7).position(|window| window == b"GLIBC_2").unwrap();
    bytes[version + 6] = b'9';
    scratch.write("c.so", bytes);
    let ran = scratch.joust("match mineopoly c.so random");
    ran.refuses("built on a newer system, and needs GLIBC_9.").refuses("build it on this machine");
}

#[test]
fn only_a_lack_of_memory_is_called_one() {
    let scratch = Scratch::default();
    let refused = "static int turn; if (turn++ == 0) assert(!malloc(1 << 30));";
    for (beside, body, kind, words) in [
        ("__thread char data[600 << 20];", "data[1] = 1;", "out_of_memory", "512 MiB"),
        ("", "*(volatile char *)malloc(1 << 30) = 1;", "out_of_memory", "512 MiB"),
        // The heap leaves the stack no room to grow.
        ("", "while (malloc(1 << 20)); memset(alloca(4 << 20), 1, 1);", "out_of_memory", "512 MiB"),
        ("", &format!("{refused} assert(turn < 100);"), "crash", "Assertion `turn < 100' failed"),
        ("", &format!("{refused} if (turn == 100) abort();"), "crash", "aborted (SIGABRT)"),
        ("", &format!("{refused} assert(0);"), "crash", "Assertion `0' failed"),
        ("", &format!("{refused} if (turn == 9) *(volatile char *)0 = 1;"), "crash", "got NULL"),
    ] {
        c_turn(&scratch, &format!("{body} return 8;"), &[&format!("-DBESIDE={beside}")]);
        let (fault, _) = played(&scratch, "c.so", "");
        assert_eq!(fault["kind"], kind, "{body}: {fault}");
        assert_holds(&fault["message"], words);
    }
}

#[test]
fn one_huge_write_is_only_printing() {
    let scratch = Scratch::default();
    let write = "assert(fwrite(calloc(300, 1 << 20), 1 << 20, 300, stdout) == 300);";
    c_turn(&scratch, &format!("static int turn; if (!turn++) {write} return 8;"), &[]);
    assert_eq!(scratch.game_of("c.so", "--cpu-limit 20")["fault"], Value::Null);
}

#[test]
fn an_uncaught_exception_gives_its_type_and_its_what() {
    let scratch = Scratch::default();
    cpp_turn(&scratch, &["vector"], "return std::vector<int>(2).at(7);");
    let (fault, printed) = played(&scratch, "c.so", "");
    assert_holds(&fault["message"], "std::out_of_range: vector::_M_range_check: __n (which is 7)");
    assert!(!printed.contains("Rust"), "{printed}");
}

/// The kernel would not run such an entry until a core is free, which the entry does not pay for.
#[test]
fn every_short_sleep_is_charged_in_full() {
    let scratch = Scratch::default();
    c_turn(&scratch, "usleep(100); return 8;", &[]);
    let game = scratch.json("match mineopoly c.so random --save game.json");
    let charged = scratch.saved("game.json")["players"][0]["cpu_us"].as_u64().unwrap();
    assert!(game["turns"] == 1000 && charged >= 100 * 1000, "{charged}");

    for nap in ["usleep(1)", "sched_yield()", "poll(0, 0, 1)"] {
        c_turn(&scratch, &format!("for (;;) {nap};"), &[]);
        let fault = scratch.game_of("c.so", "--cpu-limit 0.1 --save game.json")["fault"].take();
        let charged = scratch.saved("game.json")["players"][0]["cpu_us"].as_u64().unwrap();
        assert!(fault["kind"] == "timeout" && charged >= 100_000, "{nap}: {charged}");
    }
}
