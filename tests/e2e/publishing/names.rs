use joust_tests::Scratch;

use super::{FLAGS, assert_has, collect_class, everything, words};

#[test]
fn names_are_whole_distinct_and_without_folders() {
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
    scratch.json("report run --html site --named");
    assert_has(&scratch.read("site/index.html"), &[">s03</a>", ">no …/name.txt</a>"]);
    assert_has(
        &words(&scratch.read("site/entries/s02.html")),
        &["against starter (s01)", "panic in turn_action at turn 3: the details are not published"],
    );
    let site = everything(&scratch, "site");
    assert!(!site.contains("/home") && !site.contains("secret") && !site.contains('\u{200b}'));
}

#[test]
fn even_with_names_what_went_wrong_is_only_in_the_feedback() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    scratch.rogue("in/shy.so", "name panic");
    scratch.rogue("in/zq-banned.so", "play nothing");
    let run =
        scratch.json(&format!("run mineopoly class in --disqualify zq-banned {FLAGS} --out run"));
    scratch.json("report run --html public/site --feedback private --named");
    scratch.json("finals run --rounds 1 --out finals --named");
    scratch.shell("cp -r finals/bracket public").exits(0);

    let mut rows = run["standings"].as_array().unwrap().iter();
    let panic = rows.find(|row| row["entry"] == "shy").unwrap()["name"].as_str().unwrap();
    let (public, private) = (everything(&scratch, "public"), everything(&scratch, "private"));
    for detail in ["does not compile", "gems/turn", "disqualified", "took it out", panic] {
        assert!(private.contains(detail) && !public.contains(detail), "{detail}");
    }
    assert_has(
        &words(&scratch.read("public/site/index.html")),
        &["The robot of zq-faller", "says why. zq-absent zq-banned zq-typist"],
    );
}

#[test]
fn a_worst_loss_that_is_also_the_closest_game_says_both() {
    let scratch = Scratch::default();
    scratch.rogue("idle.so", "play idle_from 0");
    scratch.json(&format!("run mineopoly idle.so miner {FLAGS} --out run"));
    let log = scratch.read("run/games.jsonl");
    scratch.write("run/games.jsonl", &log[..log.len() - 9]);
    scratch.json("report run --html site --named");
    assert_has(
        &words(&scratch.read("site/entries/idle.html")),
        &["Closest game · Worst loss Lost 0 to"],
    );
}
