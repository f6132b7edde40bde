//! What looking ahead costs an entry, in each language.

use std::hint::black_box;
use std::time::Instant;

use joust_plugin_api::mineopoly::{Action, JavaRandom, Simulator};
use joust_tests::{Scratch, root};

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
}

/// This part needs Python.
pub fn in_python() {
    let scratch = Scratch::default();
    let source = std::fs::read(root().join("tests/python/fixtures/dreamer.py"));
    scratch.write("dreamer/entry.py", source.unwrap());
    in_a_game(&scratch, "Python", 2.0);
}

/// In each of its 1000 turns, the entry `dreamer` copies a game, takes as many steps as its
/// parameter says, and looks at the view after each.
fn in_a_game(scratch: &Scratch, language: &str, most_turns: f64) {
    const STEPS: f64 = 50.0;
    for size in [14, 32] {
        let micros_a_turn = |steps: f64| {
            let flags = format!("--size {size} --seed 1 --cpu-limit 60 --save g.json");
            scratch.json(&format!("match mineopoly dreamer:steps={steps} random {flags}"));
            let record = scratch.saved("g.json");
            assert_eq!(record["outcome"]["turns"], 1000);
            record["players"][0]["cpu_us"].as_f64().unwrap() / 1000.0
        };
        let [dreaming, idle] = medians(5, [&|| micros_a_turn(STEPS), &|| micros_a_turn(0.0)]);
        let step = (dreaming - idle) / STEPS;
        let measure = format!("A simulated turn in {language} on size {size}, over a real one");
        let from = format!("{step:.1} µs against {idle:.1} µs of the entry's time");
        report(&measure, step / idle, &Target::AtMost(most_turns), &from);
    }
}
