use std::collections::BTreeSet;

use joust_tests::Scratch;
use serde_json::{Value, json};

use super::{CLASS, FLAGS, assert_has, collect_class, everything, files, words};

fn aliases(scratch: &Scratch, folder: &str) -> Value {
    scratch.json(&format!("report {folder} --anonymous"))["aliases"].take()
}

#[test]
fn an_anonymous_site_keeps_nothing_of_a_student_or_of_the_named_site_before_it() {
    let scratch = Scratch::default();
    let collection = collect_class(&scratch, ["Sir Digs", "", "", ""]);
    scratch.json(&format!("run mineopoly class --staff miner {FLAGS} --out run"));
    scratch.json("report run --html site --named");
    assert_has(&everything(&scratch, "site"), &CLASS);
    let mut secrets: Vec<String> =
        ["zq-", "zq", "Person", "robot of", "repos", "entry.c", "gems/turn"]
            .map(String::from)
            .into();
    for row in collection["entries"].as_array().unwrap() {
        let hashes = [&row["commit"], &row["artifact"]["revision"]];
        secrets.extend(hashes.iter().filter_map(|hash| Some(hash.as_str()?[..7].into())));
    }
    let games = scratch.joust("games run --json").exits(0).json_lines();
    secrets.extend(games.iter().map(|game| game["id"].as_str().unwrap().into()));
    assert_eq!(secrets.len(), 7 + 3 + 2 + 6);

    let report = scratch.json("report run --html site --csv key.csv");
    let site = everything(&scratch, "site");
    for secret in secrets {
        assert!(!site.contains(&secret), "{secret}");
    }
    let [idler, faller, typist, absent] = CLASS.map(|id| report["aliases"][id].as_str().unwrap());
    assert_eq!((idler, &report["aliases"]["miner"]), ("Sir Digs", &json!("miner")));
    assert_has(&words(&scratch.read("site/index.html")), &[idler, faller, typist, absent, "Miner"]);
    assert_has(&site, &["entries/sir-digs.html", "panic in turn_action at turn 3: the details"]);
    let key = scratch.read("key.csv");
    assert!(
        key.lines().any(|row| row.contains("\"zq-idler\"") && row.ends_with("\"Sir Digs\"")),
        "{key}"
    );
    scratch.joust("report run --anonymous").says(&format!("zq-absent  {absent}"));

    collect_class(&scratch, ["Twin", "twin", "", ""]);
    scratch.json("run mineopoly class --out run");
    scratch.joust("report run --html site --anonymous").refuses("zq-faller and zq-idler one alias");
    collect_class(&scratch, ["ZQ-Absent", "", "", ""]);
    scratch.json("run mineopoly class --out run");
    scratch.joust("report run --html site --anonymous").refuses("which is an id");
    assert_eq!(everything(&scratch, "site"), site);

    collect_class(&scratch, [faller, "", "", ""]);
    scratch.json("run mineopoly class --out run");
    let now = aliases(&scratch, "run");
    assert_eq!([now["zq-idler"] == faller, now["zq-faller"] == faller], [true, false]);
}

#[test]
fn no_order_on_the_site_depends_on_the_ids() {
    let scratch = Scratch::default();
    let site_with = |folder: &str, ids: [&str; 6]| {
        let scripts = ["play idle_from 0", "play idle_from 0", "turn panic", "play nothing"];
        for (id, script) in ids.iter().zip(scripts) {
            scratch.rogue(&format!("{folder}/in/{id}.so"), script);
        }
        for id in &ids[4..] {
            scratch.write(format!("{folder}/in/{id}.so"), "");
        }
        scratch.json(&format!("run mineopoly {folder}/in {FLAGS} --out {folder}/run"));
        let names = ["Cat", "Ant", "Fox", "Bee", "Elk", "Doe"].map(Value::from);
        let aliases: serde_json::Map<_, _> = ids.map(String::from).into_iter().zip(names).collect();
        let file = json!({"format": "joust-aliases", "version": 1, "game": "mineopoly", "rules": 1, "aliases": aliases});
        scratch.write(format!("{folder}/run/aliases.json"), file.to_string());
        scratch.json(&format!("report {folder}/run --anonymous --html {folder}/site"));
        files(&scratch, &format!("{folder}/site"))
    };
    let site = site_with("one", ["a", "b", "c", "d", "e", "f"]);
    assert!(site.contains_key("entries/cat.html") && site.len() > 8);
    assert!(site == site_with("other", ["z", "y", "x", "w", "v", "u"]));
}

#[test]
fn aliases_are_distinct_and_last_and_follow_from_nothing_that_is_public() {
    let scratch = Scratch::default();
    for number in 0..40 {
        scratch.write(format!("in/s{number:02}.so"), "");
    }
    let night = |entries: &str, folder: &str| {
        scratch.json(&format!("run mineopoly random blocker {entries} {FLAGS} --out {folder}"));
        aliases(&scratch, folder)
    };
    let first = night("in", "run");
    let distinct: BTreeSet<_> = first.as_object().unwrap().values().map(Value::as_str).collect();
    assert_eq!(distinct.len(), 42);
    assert_ne!(night("in", "twin"), first);
    assert_eq!(night("miner in/s07.so", "run")["s07"], first["s07"]);
    assert_eq!(night("in", "run"), first);
    scratch.json("merge run --out copy");
    assert_eq!(aliases(&scratch, "copy"), first);

    let stored = scratch.read("run/aliases.json");
    scratch.write("copy/aliases.json", stored.replace(first["s01"].as_str().unwrap(), " "));
    assert!(aliases(&scratch, "copy")["s01"].as_str().unwrap().len() > 5);
    let twice = stored.replace(first["s01"].as_str().unwrap(), first["s02"].as_str().unwrap());
    for (contents, cause) in [
        (stored[..stored.len() / 2].to_owned(), "restore it, or delete it and lose every alias"),
        (stored.replace("\"version\": 1", "\"version\": 2"), "update Joust"),
        (twice, "two entries are called"),
    ] {
        scratch.write("run/aliases.json", &contents);
        scratch.joust("report run --anonymous --html site").refuses(cause);
        assert!(scratch.read("run/aliases.json") == contents && !scratch.path("site").exists());
    }
}

#[test]
fn only_a_run_of_built_ins_and_staff_has_names_unasked_and_only_until_it_has_had_aliases() {
    let scratch = Scratch::default();
    scratch.rogue("tutor.so", "play nothing");
    scratch.json(&format!("run mineopoly random miner --staff tutor.so {FLAGS} --out run"));
    assert_eq!(scratch.json("report run --html site")["aliases"], Value::Null);
    assert!(scratch.path("site/entries/miner.html").exists());

    let given = aliases(&scratch, "run");
    assert_eq!(scratch.json("report run --html site")["aliases"], given);
    assert!(!everything(&scratch, "site").contains("Miner"));
    scratch.json("report run --html site --named");
    assert!(scratch.path("site/entries/miner.html").exists());
    scratch.joust("report run --named").refuses("--html");
    scratch.joust("report run --html site --named --anonymous").refuses("cannot be used with");
}

#[test]
fn a_copy_of_a_page_with_names_is_pointed_out() {
    let scratch = Scratch::default();
    scratch.json(&format!("run mineopoly random miner {FLAGS} --out run"));
    scratch.json("report run --html site");
    scratch.write("site/old.html", scratch.read("site/index.html"));
    let ran = scratch.joust("report run --html site --anonymous").exits(0);
    assert_has(&ran.err, &["site/old.html; make sure that no student is named"]);
}

#[test]
fn an_alias_that_is_taken_out_of_the_roster_gives_way_to_a_random_one() {
    let scratch = Scratch::default();
    collect_class(&scratch, ["Sir Digs", "Lady Falls", "", ""]);
    let night = || {
        scratch.json("collect mineopoly --roster roster.csv --url repos/{id} --out class");
        scratch.json(&format!("run mineopoly class {FLAGS} --out run"));
        scratch.json("report run --html site")["aliases"].take()
    };
    let mut expected = night();
    scratch.write("roster.csv", scratch.read("roster.csv").replace("Sir Digs", ""));
    let later = night();
    assert!(!everything(&scratch, "site").contains("Digs"));
    expected["zq-idler"] = later["zq-idler"].clone();
    assert_eq!([later, night()], [expected.clone(), expected]);
}
