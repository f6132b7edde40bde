//! The cost of a game, a turn, a second job and a log, with a worker for each game.

use std::process::Command;
use std::time::{Duration, Instant};

use joust::arena::{Arena, Isolation};
use joust::entry::Candidate;
use joust::games::mineopoly::Mineopoly;
use joust::model::{Game, Seed};
use joust::os::CorePin;
use joust::referee::Referee;
use joust::worker::Capture;
use joust_tests::{Scratch, library};

use crate::measure::Target::{AtLeast, AtMost};
use crate::measure::{medians, report, usage};

/// Two copies of the `random` cdylib, which always plays 1000 turns.
fn two_randoms() -> Scratch {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_random", "a.so");
    scratch.copy_library("mineopoly_random", "b.so");
    scratch
}

pub fn against_the_floor() {
    let scratch = two_randoms();
    scratch.compile("floor.c", "floor", &["-O2"]);
    let per_game = |games: u32, flag: &str| {
        let line = format!(
            "match mineopoly a.so b.so --size 32 --seed 1 --jobs 1 --json --games {games} {flag}"
        );
        usage(&scratch.command(&line)).cpu_seconds / f64::from(games)
    };
    let floor = || usage(Command::new(scratch.path("floor")).arg("100")).cpu_seconds / 100.0;
    let [floor, sandboxed, in_process] = medians(
        7,
        [&floor, &|| per_game(100, "--bout-size 1"), &|| per_game(10_000, "--in-process")],
    );
    let from = format!("{:.2} ms against {:.2} ms", 1e3 * sandboxed, 1e3 * floor);
    report("A sandboxed game, in floors", sandboxed / floor, &AtMost(1.3), &from);
    report(
        "In-process games per floor",
        floor / in_process,
        &AtLeast(60.0),
        &format!("{:.1} µs a game", 1e6 * in_process),
    );
}

pub fn turn_by_size() {
    for (mode, isolation, games) in
        [("sandboxed", Isolation::Confined, 20), ("in-process", Isolation::InProcess, 500)]
    {
        let arena = Arena::new(
            &Mineopoly,
            Mineopoly.description().limits,
            isolation,
            Capture::default(),
            1,
        )
        .unwrap();
        let [candidate] = Candidate::each(&Mineopoly, [library("mineopoly_random")]).unwrap();
        let entry = arena.admit(&candidate, Duration::MAX).unwrap();
        // All three processes share a core, so the time that passes is the CPU of them all.
        let seconds_for_turns = |size, seed| {
            let [mut red, mut blue] = [(); 2].map(|()| entry.player(arena.limits()));
            let mut players = [&mut *red as _, &mut *blue as _];
            let mut referee = Referee::new(&Mineopoly::start(Seed(seed), size).unwrap());
            referee.begin(&mut players).unwrap();
            let started = Instant::now();
            while let Some(seat) = referee.to_act() {
                referee.step(seat, players[seat]).unwrap();
            }
            started.elapsed().as_secs_f64()
        };
        let per_turn = |size| {
            let on_one_core = || {
                CorePin::default().refresh();
                (0..games).map(|seed| seconds_for_turns(size, seed)).sum::<f64>()
                    / games as f64
                    / 1000.0
            };
            std::thread::scope(|scope| scope.spawn(on_one_core).join().unwrap())
        };
        let [small, large] = medians(7, [&|| per_turn(14), &|| per_turn(128)]);
        let from = format!("{:.0} ns against {:.0} ns", 1e9 * large, 1e9 * small);
        report(
            &format!("A turn on size 128 over size 14, {mode}"),
            large / small,
            &AtMost(1.3),
            &from,
        );
    }
}

pub fn jobs() {
    let scratch = two_randoms();
    let seconds = |jobs: u32| {
        usage(&scratch.command(&format!(
            "run mineopoly a.so b.so --sizes 32 --rounds 300 --bout-size 1 --jobs {jobs}"
        )))
        .wall_seconds
    };
    let two_at_once = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| seconds(1));
            seconds(1).max(other.join().unwrap())
        })
    };
    let [one, two, side_by_side] = medians(7, [&|| seconds(1), &|| seconds(2), &two_at_once]);
    report(
        "Games per second, `--jobs 2` over `--jobs 1`",
        one / two,
        &AtLeast(1.8),
        &format!("{:.0} against {:.0}", 600.0 / two, 600.0 / one),
    );
    report(
        "Games per second, two runs at once over one",
        2.0 * one / side_by_side,
        &AtLeast(1.8),
        &format!("{:.0} together", 1200.0 / side_by_side),
    );
}

pub fn storing() {
    let scratch = two_randoms();
    let cpu = |flag: &str| {
        usage(&scratch.command(&format!(
            "run mineopoly a.so b.so --sizes 32 --rounds 50 --bout-size 1 --jobs 1 {flag}"
        )))
        .cpu_seconds
    };
    let stored = || {
        let seconds = cpu("--out run");
        std::fs::remove_dir_all(scratch.path("run")).unwrap();
        seconds
    };
    let [without, with] = medians(9, [&|| cpu(""), &stored]);
    report(
        "A run with `--out` over one without",
        with / without,
        &AtMost(1.05),
        &format!("{:.2} ms against {:.2} ms a game", 10.0 * with, 10.0 * without),
    );
}
