//! One library, damaged in many places.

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
