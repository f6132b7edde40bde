//! A course's size: a million stored games, and 200 entries.

use joust::arena::{Arena, Entry, Isolation};
use joust::entry::{Candidate, Prefer};
use joust::games::mineopoly::Mineopoly;
use joust::model::{Course, Participant, Record, Seed};
use joust::referee;
use joust::store::{LogWriter, Roster, Settings};
use joust::tournament::{Schedule, Slot};
use joust::worker::Capture;
use joust_tests::Scratch;

use crate::measure::Target::AtMost;
use crate::measure::{report, usage};

/// Their 10,011 pairs play 100,110 games in 5 rounds.
const ENTRIES: usize = 142;

pub fn long_logs() {
    let scratch = Scratch::default();
    scratch.c_entry("entry.so", &[]);
    for number in 0..ENTRIES {
        scratch.write(format!("in/e{number}.so"), std::fs::read(scratch.path("entry.so")).unwrap());
    }
    let [short, long] = [5, 50].map(|rounds| {
        write_log(&scratch, rounds);
        let used = ["run mineopoly in --out run --json", "report run --json"]
            .map(|line| usage(&scratch.command(line)));
        std::fs::remove_dir_all(scratch.path("run")).unwrap();
        used
    });
    for (what, (short, long)) in ["Resuming", "Reporting"].iter().zip(short.iter().zip(long)) {
        let from = format!("{:.1} s against {:.2} s", long.cpu_seconds, short.cpu_seconds);
        report(
            &format!("{what} a million games over 100,000"),
            long.cpu_seconds / short.cpu_seconds,
            &AtMost(12.0),
            &from,
        );
        report(
            &format!("{what} a million games, in MB"),
            long.peak_mb,
            &AtMost(300.0),
            &format!("{:.0} MB for 100,000", short.peak_mb),
        );
    }
}

/// A finished run on size 20, in which every game is a copy of `miner` against itself from the same start.
fn write_log(scratch: &Scratch, rounds: u32) {
    let limits = Mineopoly::DEFAULT_BUDGET.into();
    let arena = Arena::new(limits, Isolation::Confined, Capture::default(), 1).unwrap();
    let candidates = Candidate::all::<Mineopoly>(&[scratch.path("in")], Prefer::Libraries).unwrap();
    let (entries, rejected) = arena.admit_all::<Mineopoly>(&candidates).unwrap();
    let entries = entries.into_iter().map(|entry| entry.profile).collect();
    let settings = Settings { seed: Seed(1), sizes: vec![20], limits, shard: None };
    let schedule = Schedule::<Mineopoly>::new(
        settings,
        Roster { rounds, no_printing: false, entries, rejected },
    )
    .unwrap();

    let mut log = LogWriter::lock(&scratch.path("run")).unwrap();
    log.begin::<Mineopoly>(&schedule.settings, &schedule.roster).unwrap();
    let miner = Entry::house("miner").unwrap();
    for number in 0..schedule.games_per_pair() {
        let [mut red, mut blue] = [(); 2].map(|()| miner.player(limits));
        let start = schedule.start(Slot { pair: [0, 1], number });
        let played = referee::play::<Mineopoly>(start, [&mut *red, &mut *blue], false).unwrap();
        for slot in schedule.pairs().map(|pair| Slot { pair, number }) {
            let players = schedule.profiles(slot).map(|profile| Participant::named(&profile.entry));
            let actions = played.actions.codes.clone().into();
            let record =
                Record { start: played.start, players, outcome: played.outcome.clone(), actions };
            log.append(&schedule.stored(slot, record)).unwrap();
        }
    }
}

pub fn whole_course() {
    let scratch = Scratch::default();
    let broken = [
        "turn spin",
        "turn sleep",
        "turn panic",
        "turn segfault",
        "load read_file x",
        "on_sold_inventory exit",
    ];
    let bundled = ["random", "miner", "blocker", "champion"];
    for (number, script) in broken.iter().enumerate() {
        scratch.rogue(&format!("in/libbroken{number}.so"), script);
    }
    for id in bundled {
        scratch.copy_library(&format!("mineopoly_{id}"), &format!("in/lib{id}.so"));
    }
    scratch.write("in/libempty.so", "");
    scratch.copy_library("musketeers_random", "in/libmisplaced.so");
    // Leading zeros make libraries of equal strength distinct.
    for number in 0..200 - broken.len() - bundled.len() {
        let script = format!("play idle_percent {}{}", "0".repeat(number / 60), number % 60);
        scratch.rogue(&format!("in/libstudent{number}.so"), &script);
    }
    let used = usage(&scratch.command("run mineopoly in --rounds 1 --sizes 14 --seed 1 --out run"));
    let report = scratch.json("report run");
    assert_eq!([&report["games"], &report["missing"]], [39_800, 0]);
    let (seconds, cpu, memory) = (used.wall_seconds, used.cpu_seconds, used.peak_mb);
    println!(
        "| 200 libraries, 39,800 games, in seconds | {seconds:.0} | | {cpu:.0} s of CPU, {memory:.0} MB |"
    );
}
