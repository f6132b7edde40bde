//! Nothing that the host inherits or suffers changes what an entry is charged with.

use std::process::Command;

use joust_tests::{Ran, Scratch, assert_holds, binary};
use nix::sys::signal::{Signal, kill};
use serde_json::Value;

use super::{c_turn, cpp_turn};
use crate::processes::{faults, start, workers_of};

const GAME: &str = "match mineopoly c.so random --size 10 --seed 1 --json";
const RUN: &str = "run mineopoly c.so random --sizes 10 --rounds 1 --out run";

/// A limit, and an entry that goes beyond it but keeps to its own.
const LIMITS: [(&str, &str); 4] = [
    ("v 250000", "*(volatile char *)malloc(300 << 20) = 1;"),
    ("d 250000", "*(volatile char *)malloc(300 << 20) = 1;"),
    ("s 8192", "volatile char frame[12 << 20]; frame[0] = 1;"),
    ("t 1", "while (clock() < 1100000);"),
];

fn once(scratch: &Scratch, deed: &str) {
    c_turn(scratch, &format!("static int turn; if (!turn++) {{ {deed} }} return 8;"), &[]);
}

#[test]
fn an_inherited_limit_is_lifted_or_stops_the_run() {
    for (limit, deed) in LIMITS {
        let scratch = Scratch::default();
        once(&scratch, deed);
        let soft = scratch.shell(&format!("ulimit -S{limit}; joust {GAME}")).exits(0);
        assert_eq!(soft.json()["fault"], Value::Null, "{limit}");

        // Only a privileged user can lift a hard one.
        let hard = scratch.shell(&format!("ulimit -{limit}; joust {RUN}"));
        // A run that stops at its self-test has no log.
        let stored =
            || std::fs::read_to_string(scratch.path("run/games.jsonl")).unwrap_or_default();
        if hard.status == Some(0) {
            assert!(stored().contains("\"game\","), "{limit}");
        } else {
            hard.refuses(&format!("ulimit -{limit}"));
            assert!(!stored().contains("\"game\","), "{limit}");
            scratch.shell(&format!("ulimit -{limit}; joust doctor")).exits(2).says("ulimit");
        }
        assert!(!stored().contains("\"kind\""), "{limit}");
    }
}

#[test]
fn a_small_limit_on_files_does_not_make_printing_fail() {
    let scratch = Scratch::default();
    once(&scratch, r#"assert(printf("%900000d\n", 1) > 0);"#);
    let ran = scratch.shell(&format!("ulimit -f 400; joust {GAME}")).exits(0);
    assert_eq!(ran.json()["fault"], Value::Null);
}

#[test]
fn a_host_that_is_short_of_something_rejects_nobody() {
    let scratch = Scratch::default();
    scratch.c_entry("entries/c.so", &[]);
    let run = |error: &str| {
        scratch.compile(
            "short_of.c",
            "short.so",
            &["-shared", "-fPIC", &format!("-DFILES={error}")],
        );
        let mut run = scratch.command("run mineopoly entries random miner --rounds 1 --sizes 10");
        Ran::from(run.env("LD_PRELOAD", scratch.path("short.so")))
    };
    for error in ["EMFILE", "ENFILE", "ENOMEM", "EIO"] {
        run(error).refuses("cannot read entries/c.so").refuses("No entry is to blame");
    }
    run("EACCES").exits(0).says("c is held: it cannot be read");
}

#[test]
fn a_signal_from_outside_stops_the_command_or_does_nothing() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "initialize think 300000");
    let signalled = |signal, line| {
        let host = start(&scratch, line);
        for worker in workers_of(&host) {
            kill(worker, signal).ok();
        }
        host
    };
    for signal in [Signal::SIGABRT, Signal::SIGSEGV, Signal::SIGSYS] {
        let host = signalled(signal, "match mineopoly random rogue.so --json");
        assert_eq!(faults(host), [Value::Null], "{signal}");
    }
    scratch.rogue("rogue.so", "initialize sleep");
    for signal in [Signal::SIGQUIT, Signal::SIGALRM, Signal::SIGUSR1, Signal::SIGXCPU] {
        let host = signalled(signal, "match mineopoly random rogue.so --cpu-limit 1000");
        let output = host.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(signal.as_str()), "{signal}: {said}");
    }
}

#[test]
fn ignored_and_blocked_signals_are_not_inherited() {
    let scratch = Scratch::default();
    once(&scratch, "perror(0); abort();");
    for flag in ["--ignore-signal", "--block-signal"] {
        let mut env = Command::new("env");
        env.current_dir(scratch.path("")).arg(flag).arg(binary()).args(GAME.split(' '));
        assert_holds(&Ran::from(&mut env).exits(0).json()["fault"]["message"], "SIGABRT");
    }
}

#[test]
fn the_cpp_runtime_is_found_as_the_host_finds_it_or_its_lack_stops_the_run() {
    let scratch = Scratch::default();
    let body = r#"return std::getenv("LD_LIBRARY_PATH") ? 99 : std::stoi(std::string("8"));"#;
    cpp_turn(&scratch, &["string", "cstdlib"], body);
    let with_folder = |line| Ran::from(scratch.command(line).env("LD_LIBRARY_PATH", "runtime"));
    assert_eq!(with_folder(GAME).exits(0).json()["fault"], Value::Null);

    // The loader looks there first, so the runtime is now as good as missing.
    scratch.write("runtime/libstdc++.so.6", "no library");
    with_folder(RUN).refuses("needs libstdc++.so.6").refuses("Install the C++ runtime");
    with_folder("doctor").exits(0).says("no libstdc++");
}

#[test]
fn an_entry_that_leaves_the_advised_room_survives_an_opponent_that_sweeps_the_caches() {
    let scratch = Scratch::default();
    let sweep = "static volatile char cache[8 << 20]; for (int at = 0; at < 8 << 20; at += 64) cache[at]++;";
    c_turn(&scratch, &format!("{sweep} return 8;"), &["-O2"]);
    scratch.rogue("rogue.so", "initialize think 200000");
    let game = scratch.json("match mineopoly rogue.so c.so --size 10 --seed 1 --cpu-limit 0.3");
    assert_eq!(game["winner"], 0, "{game}");
}

#[test]
fn the_doctor_names_the_system_and_what_was_tried() {
    let scratch = Scratch::default();
    scratch.joust("doctor").exits(0).says("glibc 2.").says("ok    an entry can be loaded");
    let examination = scratch.json("doctor");
    assert_holds(&examination["kernel"], "Linux");
    assert!(examination["passed"] == true && examination["findings"].as_array().unwrap().len() > 5);
}

#[test]
fn a_c_library_that_makes_a_new_call_fails_the_self_test() {
    let scratch = Scratch::default();
    scratch.c_entry("c.so", &[]);
    // Every worker links libgcc_s before libc, so a stand-in for it can replace `getrandom`.
    scratch.write("newer.c", "long syscall(long, ...); long getrandom() { return syscall(999); }");
    let compile = "mkdir newer; echo 'GCC_3.0 {};GCC_3.3 {};GCC_4.2.0 {};' > versions
        cp \"$(cc -print-file-name=libgcc_s.so.1)\" newer/libreal.so
        sed -i 's/libgcc_s.so.1/libreal.so\\x00\\x00\\x00/' newer/libreal.so
        cc -shared -fPIC newer.c -o newer/libgcc_s.so.1 -Wl,--version-script=versions,--no-as-needed -Lnewer -lreal";
    scratch.shell(compile).exits(0);
    let newer = |line| Ran::from(scratch.command(line).env("LD_LIBRARY_PATH", "newer"));
    newer(RUN).refuses("failed its self-test").refuses("draw seeded random numbers").refuses("999");
    assert!(!scratch.path("run/games.jsonl").exists());
    newer("doctor").exits(2).says("FAIL  an entry cannot draw seeded random numbers");
}

#[test]
fn the_environment_can_stand_for_unconfined_and_check_says_what_that_hides() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "play by_system_random");
    let check = |value| {
        Ran::from(
            scratch.command("check mineopoly rogue.so --seed 1").env("JOUST_UNCONFINED", value),
        )
    };
    let unconfined = check("1").exits(0).says("warn  keeps to the sandbox's rules: not checked");
    unconfined.says("warn  plays the same game twice").says("read the warnings");
    assert!(!check("0").exits(0).out.contains("warn"));
}

#[test]
fn check_names_random_device() {
    let scratch = Scratch::default();
    cpp_turn(&scratch, &["random"], "static std::random_device device; return device() % 4;");
    let checked = scratch.joust("check mineopoly c.so --seed 1");
    // Where the processor has no randomness of its own, the runtime asks the system, which repeats.
    assert!(
        checked.out.contains("It uses std::random_device")
            || checked.out.contains("same way again")
    );
}
