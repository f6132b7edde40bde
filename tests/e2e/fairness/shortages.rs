//! A machine that is short of threads, descriptors or memory plays on or stops, and blames nobody.

use std::process::Command;

use joust_tests::{Ran, Scratch, binary};

/// Allows `line` more and more threads. Until it has enough it must stop with status 2.
fn with_ever_more_threads(scratch: &Scratch, line: &str) -> Ran {
    for threads in 0..100 {
        let flags = ["-shared", "-fPIC", &format!("-DTHREADS={threads}"), "-ldl"];
        scratch.compile("few_threads.c", "few.so", &flags);
        let ran = Ran::from(scratch.command(line).env("LD_PRELOAD", scratch.path("few.so")));
        if ran.status == Some(0) {
            assert!(threads > 0, "nothing was refused");
            return ran;
        }
        ran.refuses("temporarily unavailable");
    }
    panic!("{line} never had enough threads")
}

#[test]
fn a_refused_thread_stops_a_run() {
    let line = "run mineopoly miner random --sizes 10 --rounds 1 --seed 1 --jobs 2 --json";
    let scratch = Scratch::default();
    let standings = |ran: Ran| ran.json()["standings"][0]["wins"].take();
    assert_eq!(standings(with_ever_more_threads(&scratch, line)), 2);
}

#[test]
fn a_host_without_room_for_a_library_does_not_reject_it() {
    let scratch = Scratch::default();
    scratch.c_entry("in/big.so", &["-DBESIDE=char table[1 << 30];"]);
    let line = "ulimit -v 1000000; joust grade mineopoly in --games 1 --jobs 1 --in-process";
    scratch.shell(line).refuses("not enough memory to load in/big.so");
}

#[test]
fn no_fault_counts_while_the_kernel_refuses_memory() {
    let scratch = Scratch::default();
    scratch.write("policy", "2\n");
    let play = |script: &str, committed_kib: u32| {
        scratch.rogue("rogue.so", script);
        scratch
            .write("table", format!("CommitLimit: 4000000 kB\nCommitted_AS: {committed_kib} kB\n"));
        let script = "mount --bind policy /proc/sys/vm/overcommit_memory && mount --bind table /proc/meminfo &&
            exec \"$0\" match mineopoly rogue.so random --size 10";
        let mut unshare = Command::new("unshare");
        Ran::from(
            unshare.current_dir(scratch.path("")).args(["-Urm", "sh", "-c", script]).arg(binary()),
        )
    };
    for script in ["turn hog", "turn hold_or_panic 600"] {
        play(script, 3_900_000).refuses("could grant only 97 MiB").refuses("No entry is to blame");
        play(script, 100_000).exits(0).says("forfeit");
    }
    play("turn hold 1", 3_900_000).exits(0);
}
