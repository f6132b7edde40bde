use joust_tests::Scratch;

use super::{FLAGS, assert_has, everything, words};

#[test]
fn names_and_messages_are_whole_distinct_and_without_folders() {
    let scratch = Scratch::default();
    for (id, name, more) in [
        ("s01", "starter", "-w"),
        ("s02", "starter", "-DFAILS"),
        ("s03", "\u{200b}", "-w"),
        ("s04", "no /home/secret/name.txt", "-w"),
    ] {
        let [who, name] = [format!("-DWHO=\"{id}\""), format!("-DNAME=\"{name}\"")];
        scratch.compile(
            "telltale.c",
            &format!("in/{id}.so"),
            &["-shared", "-fPIC", &who, &name, more],
        );
    }
    scratch.json(&format!("run mineopoly in {FLAGS} --out run"));
    scratch.json("report run --html site");
    assert_has(&scratch.read("site/index.html"), &[">s03</a>", ">no …/name.txt</a>"]);
    assert_has(
        &words(&scratch.read("site/entries/s02.html")),
        &["against starter (s01)", "…/entry.c:7:1: s02 saw gems/turn fall, so score/charge is NaN"],
    );
    let site = everything(&scratch, "site");
    assert!(!site.contains("/home") && !site.contains("secret") && !site.contains('\u{200b}'));
}

#[test]
fn a_worst_loss_that_is_also_the_closest_game_says_both() {
    let scratch = Scratch::default();
    scratch.rogue("idle.so", "play idle_from 0");
    scratch.json(&format!("run mineopoly idle.so miner {FLAGS} --out run"));
    let log = scratch.read("run/games.jsonl");
    scratch.write("run/games.jsonl", &log[..log.len() - 9]);
    scratch.json("report run --html site");
    assert_has(
        &words(&scratch.read("site/entries/idle.html")),
        &["Closest game · Worst loss Lost 0 to"],
    );
}
