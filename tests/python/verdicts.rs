//! What becomes of an entry that fails.

use joust_tests::{Scratch, assert_holds};
use serde_json::{Value, json};

use crate::projects::{act, agent, game, printed, rogue};

const HELPERS: &str = "
def down(n): return down(n) + 1
@functools.lru_cache
def cached(n): return cached(n + 1)
class Mute(Exception):
    def __str__(self): raise self
def hoard(make):
    kept = None
    while True: kept = (kept, make())";

#[test]
fn each_failure_has_its_verdict() {
    let cases = [
        ("[][0]", "panic", "raised IndexError at entry.py:2: list index out of range"),
        ("raise KeyboardInterrupt('né\\0')", "panic", "raised KeyboardInterrupt at entry.py:3: né"),
        ("raise Mute()", "panic", "raised Mute at entry.py:4"),
        ("random.choice([])", "panic", "raised IndexError at entry.py:5"),
        ("import yaml", "panic", "no module yaml among the entry's own files"),
        ("input()", "panic", "EOFError"),
        ("down(0)", "stack_overflow", "RecursionError at entry.py:"),
        ("sys.setrecursionlimit(10**8); cached(0)", "stack_overflow", "endless recursion"),
        ("bytearray(100 << 20)", "out_of_memory", "its 64 MiB of memory at entry.py:10"),
        ("hoard(list)", "out_of_memory", "its 64 MiB of memory"),
        ("sys.exit(3)", "exit", "sys.exit at entry.py:12"),
        ("exit()", "exit", "sys.exit"),
        ("os._exit(4)", "exit", "status 4"),
        ("any(False for _ in itertools.count())", "timeout", "used more than its 0.5 s of CPU"),
        ("sum(itertools.count())", "timeout", "used more than its 0.5 s of CPU"),
        ("time.sleep(100)", "timeout", "slept or waited"),
        ("queue.Queue().get()", "timeout", "slept or waited"),
        ("ctypes.string_at(8)", "crash", "SIGSEGV"),
        ("os.abort()", "crash", "SIGABRT"),
        ("os.write(4, b'x')", "protocol", "not its own"),
        ("os.write(4, bytes(99))", "protocol", "not its own"),
        ("os.close(3)", "protocol", "not its own"),
    ];
    let scratch = Scratch::default();
    let imports = "ctypes, functools, itertools, os, queue, random, sys, time";
    rogue(&scratch, imports, &cases.map(|case| case.0), HELPERS);
    for (index, (code, kind, message)) in cases.into_iter().enumerate() {
        let seconds = if kind == "timeout" { "0.5" } else { "20" };
        let flags = format!("--memory-limit 64 --cpu-limit {seconds}");
        let mut record = act(&scratch, index, &flags);
        // A traceback is not the entry's printing, for which it could be disqualified.
        let bytes = record["players"][0]["printed"].as_u64().unwrap_or(0);
        assert_eq!(bytes, 0, "{code}: {}", printed(&record));
        let fault = record["outcome"]["fault"].take();
        let place = json!([fault["kind"], fault["seat"], fault["call"]]);
        assert_eq!(place, json!([kind, 0, "turn_action"]), "{code}: {fault}");
        assert_holds(&fault["message"], message);
    }
}

#[test]
fn the_traceback_is_the_students_own() {
    let scratch = Scratch::default();
    scratch.write("rogue/lib/paths.py", "def pick(ways):\n    return ways[7]\n");
    let act_of = ["print('so far', end=''); paths.pick([])", "print('so far'); spin()"];
    rogue(&scratch, "lib.paths as paths", &act_of, "def spin():\n    while True: pass");
    for flags in ["", "--unconfined"] {
        let record = act(&scratch, 0, flags);
        assert_holds(&record["outcome"]["fault"]["message"], "at lib/paths.py:2");
        let text = printed(&record);
        let start = "so farTraceback (most recent call last):\n  File \"entry.py\", line 11, in turn_action";
        let end = "  File \"lib/paths.py\", line 2, in pick\n    return ways[7]\nIndexError: list index out of range\n";
        assert!(text.starts_with(start) && text.ends_with(end), "{text}");
    }
    let text = printed(&act(&scratch, 1, "--cpu-limit 0.3"));
    assert!(text.starts_with("so far\n") && text.contains("in spin"), "{text}");
}

#[test]
fn a_failure_outside_a_turn_names_its_call() {
    let scratch = Scratch::default();
    for (members, call) in [
        ("depth = 1 / 0", "load"),
        ("def __init__(self): 1 / 0", "create"),
        ("def initialize(self, setup): 1 / 0", "initialize"),
        ("def end_game(self, winner): 1 / 0", "end_game"),
    ] {
        scratch.write("bot.py", agent("Bot", members));
        let fault = game(&scratch, "musketeers bot.py random")["outcome"]["fault"].take();
        assert_eq!([&fault["kind"], &fault["call"]], ["panic", call]);
        assert_holds(&fault["message"], "ZeroDivisionError at bot.py:5");
    }
    scratch.write("bot.py", agent("Bot", "def name(self): raise ValueError('shy')"));
    let record = game(&scratch, "musketeers bot.py random");
    assert_eq!(record["players"][0]["name"], "shy");
    assert_eq!(record["outcome"]["fault"], Value::Null);
}

#[test]
fn what_is_no_legal_action_is_an_illegal_move() {
    let scratch = Scratch::default();
    for (chosen, message) in [
        ("None", "returned None, which is not a Move"),
        ("'E1-E2'", "returned 'E1-E2', which is not a Move"),
        ("Move(Cell(4, 0), Cell(5, 0))", "between two cells of the board"),
        ("Move.parse('E1-E5')", "E1-E5 is illegal"),
    ] {
        let method = format!("def choose_move(self, position, rng): return {chosen}");
        let source = format!("from joust.musketeers import Cell, Move\n{}", agent("Bot", &method));
        scratch.write("bot.py", source);
        let fault = game(&scratch, "musketeers bot.py random")["outcome"]["fault"].take();
        assert_eq!(fault["kind"], "illegal_move");
        assert_holds(&fault["message"], message);
    }
}

#[test]
fn printing_is_kept_by_turn_however_the_worker_ends() {
    let scratch = Scratch::default();
    let acts = [
        "print('é', end=''); print(1, file=sys.stderr)",
        "print('é1\\n', end=''); os._exit(0)",
        "print('é1'); sys.stdout.close(); sys.stderr = None; sys.exit()",
    ];
    rogue(&scratch, "os, sys", &acts, "");
    for index in 0..acts.len() {
        let output = act(&scratch, index, "")["players"][0]["output"].take();
        assert_eq!(output[0]["turn"], 2);
        assert!(output[0]["text"].as_str().unwrap().starts_with("é1\n"), "{output}");
    }
}

#[test]
fn starting_and_importing_are_not_charged() {
    let scratch = Scratch::default();
    let members = "def name(self): return str(joust.time_left() > 0.9 and asyncio is not numpy)";
    scratch.write("bot.py", format!("import asyncio, joust, numpy\n{}", agent("Bot", members)));
    let record = game(&scratch, "musketeers bot.py random --cpu-limit 0.95 --memory-limit 8");
    assert_eq!(record["players"][0]["name"], "True");
    assert_eq!(record["outcome"]["fault"], Value::Null);
}

#[test]
fn what_an_endless_loop_prints_is_printing() {
    let scratch = Scratch::default();
    rogue(&scratch, "sys", &["print('here'); spin()"], "def spin():\n    while True: pass");
    let record = act(&scratch, 0, "--cpu-limit 0.5");
    assert!(record["players"][0]["printed"].as_u64().unwrap() > 0, "{record}");
}

#[test]
fn a_single_file_is_not_behind_its_neighbours() {
    let scratch = Scratch::default();
    scratch.write("class/first.py", agent("First", ""));
    scratch.write("class/second.py", agent("Second", ""));
    scratch.shell("touch -d yesterday class/first.py").exits(0);
    let checked = scratch.joust("check musketeers class/first.py").exits(0).out;
    assert!(!checked.contains("second.py") && !checked.contains("library"), "{checked}");
}
