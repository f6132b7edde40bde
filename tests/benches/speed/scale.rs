//! A course's size: a million stored games, and 200 entries.

use joust::arena::{Arena, Entry, Isolation};
use joust::entry::Candidate;
use joust::games::mineopoly::Mineopoly;
use joust::model::{Game, Participant, Record, Seed};
use joust::referee;
use joust::store::{LogWriter, Roster, Settings};
use joust::tournament::{Schedule, Slot};
use joust::worker::Capture;
use joust_tests::Scratch;

use crate::measure::Target::AtMost;
use crate::measure::{medians, report, usage};

/// Their 10,011 pairs play 100,110 games in 5 rounds.
const ENTRIES: usize = 142;

pub fn long_logs() {
    let [short, long] = [5, 50].map(stored_run);
    for (what, line) in
        [("Resuming", "run mineopoly in --out run --json"), ("Reporting", "report run --json")]
    {
        let used = |scratch: &Scratch| usage(&scratch.command(line));
        let [short_cpu, long_cpu] =
            medians(7, [&|| used(&short).cpu_seconds, &|| used(&long).cpu_seconds]);
        let from = format!("{long_cpu:.1} s against {short_cpu:.2} s");
        let measure = format!("{what} a million games over 100,000");
        report(&measure, long_cpu / short_cpu, &AtMost(12.0), &from);
        report(
            &format!("{what} a million games, in MB"),
            used(&long).peak_mb,
            &AtMost(300.0),
            &format!("{:.0} MB for 100,000", used(&short).peak_mb),
        );
    }
}

/// A folder with the entries and their run.
fn stored_run(rounds: u32) -> Scratch {
    let scratch = Scratch::default();
    scratch.c_entry("entry.so", &[]);
    for number in 0..ENTRIES {
        scratch.write(format!("in/e{number}.so"), std::fs::read(scratch.path("entry.so")).unwrap());
    }
    write_log(&scratch, rounds);
    scratch
}

/// A finished run on size 20, in which every game is a copy of `miner` against itself from the same start.
fn write_log(scratch: &Scratch, rounds: u32) {
    let limits = Mineopoly.description().limits;
    let arena = Arena::new(&Mineopoly, limits, Isolation::Confined, Capture::default(), 1).unwrap();
    let candidates = Candidate::all(&Mineopoly, &[scratch.path("in")]).unwrap();
    let (entries, rejected) = arena.admit_all(&candidates).unwrap();
    let entries = entries.into_iter().map(|entry| entry.profile).collect();
    let settings = Settings { seed: Seed(1), sizes: vec![20], limits, shard: None };
    let schedule = Schedule::new(
        &Mineopoly,
        settings,
        Roster { rounds, entries, rejected, ..Roster::default() },
    )
    .unwrap();

    let mut log = LogWriter::lock(&scratch.path("run")).unwrap();
    log.begin(&Mineopoly, &schedule.settings, &schedule.roster).unwrap();
    let miner = Entry::house(&Mineopoly, "miner").unwrap();
    for number in 0..schedule.games_per_pair() {
        let [mut red, mut blue] = [(); 2].map(|()| miner.player(limits));
        let start = schedule.start(Slot { pair: [0, 1], number });
        let played = referee::play(start, [&mut *red, &mut *blue], false).unwrap();
        for slot in schedule.pairs().map(|pair| Slot { pair, number }) {
            let players = schedule.profiles(slot).map(|profile| Participant::named(&profile.entry));
            let actions = played.actions.clone();
            let record = Record {
                start: played.start.clone(),
                players,
                outcome: played.outcome.clone(),
                actions,
            };
            log.append(&schedule.stored(slot, record)).unwrap();
        }
    }
}

/// A default run of a tenth of a class, scaled up to the whole by its number of games.
pub fn whole_course() {
    const SAMPLE: usize = 20;
    const CLASS: usize = 200;
    let games = |entries: usize| 20 * entries * (entries - 1);
    let scratch = Scratch::default();
    scratch.rogue("in/libbroken.so", "turn segfault");
    let bundled = ["random", "blocker", "champion"];
    for id in bundled {
        scratch.copy_library(&format!("mineopoly_{id}"), &format!("in/lib{id}.so"));
    }
    for number in 0..SAMPLE - 1 - bundled.len() {
        scratch.rogue(&format!("in/libstudent{number}.so"), &format!("play idle_percent {number}"));
    }
    let used = usage(&scratch.command("run mineopoly in --seed 1 --out run"));
    assert_eq!(scratch.json("report run")["games"], games(SAMPLE));
    let (seconds, cpu, memory) = (used.wall_seconds, used.cpu_seconds, used.peak_mb);
    let minutes = seconds / 60.0 * games(CLASS) as f64 / games(SAMPLE) as f64;
    println!(
        "| A default run of {CLASS} entries, scaled up, in minutes | {minutes:.0} | | {SAMPLE} entries \
         in {seconds:.1} s, with {cpu:.1} s of CPU and {memory:.0} MB |"
    );
}
