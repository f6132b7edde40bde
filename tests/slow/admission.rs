//! Folders of very many libraries.

use std::fs;

use joust_tests::Scratch;

#[test]
fn no_damage_to_a_library_stops_the_host() {
    let scratch = Scratch::default();
    // An illegal move ends each game at its first action, by when any damage has shown.
    scratch.c_entry("whole.so", &["-DTURN=return 99;"]);
    let whole = fs::read(scratch.path("whole.so")).unwrap();
    let offsets = (0..1500).step_by(13).chain((whole.len() - 1800..whole.len()).step_by(29));
    for (number, at) in offsets.enumerate() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0xff >> (number % 4);
        scratch.write(format!("in/{number}.so"), damaged);
    }
    let ran = scratch.joust("grade mineopoly in --games 1 --cpu-limit 0.2 --json").exits(1);
    assert_eq!(ran.json_lines().len(), fs::read_dir(scratch.path("in")).unwrap().count());
}

#[test]
fn more_entries_than_descriptors_all_play() {
    let scratch = Scratch::default();
    scratch.c_entry("idle.so", &[]);
    scratch.c_entry("wrong.so", &["-DTURN=return 99;"]);
    for number in 0..60 {
        // An idle entry's games go to the turn limit, so there are few of those.
        let library = if number % 15 == 0 { "idle.so" } else { "wrong.so" };
        scratch.write(format!("in/c{number}.so"), std::fs::read(scratch.path(library)).unwrap());
    }
    scratch.copy_library("mineopoly_miner", "in/miner.so");
    let line = "joust grade mineopoly in --games 3 --seed 1 --jobs 2 --json";
    let [free, limited] =
        ["", "ulimit -n 48;"].map(|limit| scratch.shell(&format!("{limit} {line}")));
    assert_eq!(limited.status, free.status, "{}", limited.err);
    assert_eq!(limited.json_lines(), free.json_lines());
    assert!(limited.out.contains("illegal_move") && limited.out.contains("miner"));
}
