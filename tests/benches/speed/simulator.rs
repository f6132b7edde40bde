//! What looking ahead costs an entry, in each language.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use joust_plugin_api::mineopoly::{Action, JavaRandom, Simulator};
use joust_tests::{Ran, Scratch, binary, root};

use crate::measure::{Target, medians, report};

const TIMES: u32 = 2000;

pub fn clone_and_step() {
    let mut rng = JavaRandom::new(1);
    let actions: Vec<_> = (0..2000).map(|_| Action::ALL[rng.next_int(9) as usize]).collect();
    for size in [14, 32] {
        let start = Simulator::new(size, 1);
        let nanos = |work: &dyn Fn()| {
            let started = Instant::now();
            (0..TIMES).for_each(|_| work());
            1e9 * started.elapsed().as_secs_f64() / f64::from(TIMES)
        };
        let clone = || drop(black_box(black_box(&start).clone()));
        let game = || {
            let mut game = start.clone();
            for &action in &actions {
                game.step(action);
            }
            drop(black_box(game));
        };
        let [clone, step] =
            medians(9, [&|| nanos(&clone), &|| nanos(&game) / actions.len() as f64]);
        let from = format!("{clone:.0} ns against {step:.1} ns");
        let measure = format!("A clone of a simulator of size {size}, in steps");
        report(&measure, clone / step, &Target::AtMost(50.0), &from);
    }
}

/// This part needs a JDK.
pub fn in_java() {
    let scratch = Scratch::default();
    for (package, class) in [("util", "Idle"), ("competition", "Dreamer")] {
        let source = std::fs::read(root().join(format!("tests/java/fixtures/{class}.java")));
        scratch
            .write(format!("dreamer/src/mineopoly_three/{package}/{class}.java"), source.unwrap());
    }
    in_a_game(&scratch, "Java", 1.0);

    let source = std::fs::read(root().join("tests/java/fixtures/Lister.java"));
    scratch.write("lister/src/assignment1/Lister.java", source.unwrap());
    let [engine, board] = medians(
        5,
        [&|| micros_a_list(&scratch, "steps"), &|| micros_a_list(&scratch, "board_steps")],
    );
    let measure = "A position's successors in Java on the engine, over those on the course's board";
    let from = format!("{engine:.1} µs against {board:.1} µs of the entry's time");
    report(measure, engine / board, &Target::AtMost(2.0), &from);
}

/// This part needs Python.
pub fn in_python() {
    let scratch = Scratch::default();
    let source = std::fs::read(root().join("tests/python/fixtures/dreamer.py"));
    scratch.write("dreamer/entry.py", source.unwrap());
    in_a_game(&scratch, "Python", 2.0);

    let source = std::fs::read(root().join("tests/python/fixtures/lister.py"));
    scratch.write("lister/entry.py", source.unwrap());
    let [list, turn] =
        medians(5, [&|| micros_a_list(&scratch, "steps"), &|| micros_a_turn(&scratch, 14, 0.0)]);
    let measure = "A position's successors in Python, over a real turn of Mine-opoly";
    let from = format!("{list:.1} µs against {turn:.1} µs of the entry's time");
    report(measure, list / turn, &Target::AtMost(2.0), &from);

    in_a_unit_test(&scratch);
}

/// What the entry `lister` is charged for all the positions that follow one of Three Musketeers.
fn micros_a_list(scratch: &Scratch, parameter: &str) -> f64 {
    const STEPS: f64 = 2000.0;
    let [busy, idle] = [STEPS, 0.0].map(|steps| {
        let flags = "--seed 1 --cpu-limit 60 --save g.json";
        scratch.json(&format!("match musketeers lister:{parameter}={steps} random {flags}"));
        let record = scratch.saved("g.json");
        assert!(record["outcome"]["fault"].is_null(), "{record}");
        let own_turns = (record["outcome"]["turns"].as_f64().unwrap() / 2.0).ceil();
        record["players"][0]["cpu_us"].as_f64().unwrap() / own_turns
    });
    (busy - idle) / STEPS
}

/// The starter's games of Connect Four against `random`, by the clock.
fn in_a_unit_test(scratch: &Scratch) {
    const GAMES: u32 = 500;
    scratch.copy_library("connect_four", "four.so");
    scratch.joust("new four.so dropper --lang python").exits(0);
    let millis_a_game = |work: &dyn Fn() -> Ran| {
        let started = Instant::now();
        work().exits(0);
        1e3 * started.elapsed().as_secs_f64() / f64::from(GAMES)
    };
    let simulated = || {
        let code = format!(
            "from agent import agent; from joust.simulator import Simulator\n\
             for seed in range({GAMES}): Simulator('../four.so', seed).play(agent, 'random')"
        );
        let mut python = Command::new(std::env::var_os("JOUST_PYTHON").unwrap_or("python3".into()));
        Ran::from(
            python.current_dir(scratch.path("dropper")).env("JOUST", binary()).args(["-c", &code]),
        )
    };
    let real = || {
        scratch.joust(&format!("match four.so dropper random --seed 0 --games {GAMES} --jobs 1"))
    };
    let [simulated, real] = medians(3, [&|| millis_a_game(&simulated), &|| millis_a_game(&real)]);
    let measure = "A game of Connect Four in a unit test in Python, over a real one";
    report(
        measure,
        simulated / real,
        &Target::AtMost(2.0),
        &format!("{simulated:.1} ms against {real:.1} ms"),
    );
}

fn micros_a_turn(scratch: &Scratch, size: i32, steps: f64) -> f64 {
    let flags = format!("--size {size} --seed 1 --cpu-limit 60 --save g.json");
    scratch.json(&format!("match mineopoly dreamer:steps={steps} random {flags}"));
    let record = scratch.saved("g.json");
    assert_eq!(record["outcome"]["turns"], 1000);
    record["players"][0]["cpu_us"].as_f64().unwrap() / 1000.0
}

/// In each of its 1000 turns, the entry `dreamer` copies a game, takes as many steps as its
/// parameter says, and looks at the view after each.
fn in_a_game(scratch: &Scratch, language: &str, most_turns: f64) {
    const STEPS: f64 = 50.0;
    for size in [14, 32] {
        let turn = |steps| micros_a_turn(scratch, size, steps);
        let [dreaming, idle] = medians(5, [&|| turn(STEPS), &|| turn(0.0)]);
        let step = (dreaming - idle) / STEPS;
        let measure = format!("A simulated turn in {language} on size {size}, over a real one");
        let from = format!("{step:.1} µs against {idle:.1} µs of the entry's time");
        report(&measure, step / idle, &Target::AtMost(most_turns), &from);
    }
}
