//! Matches that are long enough to be played in bouts.

use serde_json::Value;

use crate::Scratch;

/// How many games are [`played`].
pub const GAMES: usize = 20;

/// With this seed, a script's `rarely` comes in some of the games, but not in the first.
pub const RARELY_LATER: u32 = 1;

/// With this one it comes in the first, so `mostly` does not.
pub const RARELY_FIRST: u32 = 6;

/// The records of a match, without their CPU times, and the log.
pub fn played(scratch: &Scratch, entries: &str, flags: &str) -> (Vec<Value>, String) {
    // Unless time is the point, there is so much that even a busy machine plans one whole bout.
    let time = if flags.contains("--cpu-limit") { "" } else { "--cpu-limit 60" };
    let line = format!(
        "match mineopoly {entries} --size 14 --games {GAMES} --save g.json -vv {time} {flags}"
    );
    let log = scratch.joust(&line).exits(0).err;
    let record = |game| without_times(scratch.saved(&format!("g-{game}.json")));
    ((0..GAMES).map(record).collect(), log)
}

/// A record without its CPU times.
pub fn without_times(mut record: Value) -> Value {
    for seat in 0..2 {
        record["players"][seat]["cpu_us"].take();
    }
    record
}

/// The kind of each fault in these records.
pub fn faults(games: &[Value]) -> Vec<&Value> {
    let kinds = games.iter().map(|game| &game["outcome"]["fault"]["kind"]);
    kinds.filter(|kind| !kind.is_null()).collect()
}

/// Plays `script` against `miner` in bouts and alone, checks that nothing differs, and gives the
/// games and the log of the bouts.
#[track_caller]
pub fn same_either_way(scratch: &Scratch, script: &str, flags: &str) -> (Vec<Value>, String) {
    scratch.rogue("rogue.so", script);
    let (alone, log) = played(scratch, "rogue.so miner", &format!("{flags} --bout-size 1"));
    assert!(!log.contains("bout of"), "{log}");
    let (together, log) = played(scratch, "rogue.so miner", &format!("{flags} --jobs 1"));
    for (alone, together) in alone.iter().zip(&together) {
        assert_eq!(alone, together, "{script}");
    }
    assert!(log.contains("a bout of") && !log.contains("miner broke"), "{script}: {log}");
    (together, log)
}
