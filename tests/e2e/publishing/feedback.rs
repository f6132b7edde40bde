use joust_tests::Scratch;

use super::{CLASS, FLAGS, assert_has, collect_class, files, words};

#[test]
fn each_student_has_one_page_with_all_that_is_theirs_and_nothing_of_another_s() {
    let scratch = Scratch::default();
    let collection = collect_class(&scratch, ["Sir Digs", "Lady Falls", "Typo", "Ghost"]);
    scratch.json(&format!("run mineopoly class --staff miner {FLAGS} --out run"));
    scratch.joust("grade mineopoly class --games 2 --seed 7700 --out grades").exits(1);
    std::fs::remove_dir_all(scratch.path("class")).unwrap();
    scratch.json("report run --feedback private --grades grades");

    let pages = files(&scratch, "private");
    assert_eq!(pages.len(), 4);
    let [idler, faller, typist, absent] = CLASS.map(|id| {
        let page = &pages[&format!("{id}/index.html")];
        assert!(!page.replace(id, "").contains("zq-"), "{id}");
        page
    });
    let commit = |id: &str| {
        let mut rows = collection["entries"].as_array().unwrap().iter();
        rows.find(|row| row["entry"] == id).unwrap()["commit"].as_str().unwrap()
    };
    assert_has(idler, &["printed by zq-idler"]);
    assert_has(
        &words(idler),
        &[
            "Sir Digs",
            commit("zq-idler"),
            "built by zq-idler",
            "0 of 100",
            "7700 7701",
            "lost 2 games",
        ],
    );
    assert_has(&words(idler), &["joust match mineopoly . random --seed 7700 --size 14"]);
    assert_has(
        &words(faller),
        &[
            "panic: 4",
            "zq-faller saw gems/turn fall",
            "Lost by forfeit against Sir Digs",
            "watch 4 here",
        ],
    );
    assert_has(&words(typist), &["Typo", "did not play: it does not compile", commit("zq-typist")]);
    assert_eq!(words(faller).matches("turn 3: panicked").count(), 4 + 1, "each part, and the run");
    assert!(!typist.contains("<b>zq-typist"));
    assert_has(&words(absent), &["Ghost", "Your entry did not play", "0 of 100"]);

    scratch.json("report run --feedback private --named");
    let faller = scratch.read("private/zq-faller/index.html");
    assert_has(&faller, &["The robot of zq-idler", "printed by zq-faller"]);
    assert!(!faller.contains("printed by zq-idler") && !faller.contains("Lady Falls"));
}

#[test]
fn a_page_says_which_losses_it_leaves_out() {
    let scratch = Scratch::default();
    scratch.rogue("in/idle.so", "play idle_from 0");
    scratch.json("run mineopoly in miner --sizes 10 --rounds 15 --seed 1 --out run");
    scratch.json("report run --feedback private");
    let page = scratch.read("private/idle/index.html");
    assert_has(&words(&page), &["lost 30 games. You can watch 24 here", "leaves out the other 6"]);
    assert_eq!(page.matches("data-page=\"").count(), 24);
    assert_has(
        &words(&scratch.read("private/miner/index.html")),
        &["lost no game", "Extra credit: 10.00"],
    );
}

#[test]
fn the_folders_follow_the_class_and_spare_other_files() {
    let scratch = Scratch::default();
    scratch.rogue("a/x.so", "turn panic");
    scratch.rogue("b/x.so", "turn panic");
    scratch.json(&format!("run mineopoly a b miner random --disqualify random {FLAGS} --out run"));
    scratch.joust("grade mineopoly a b miner blocker --games 1 --out grades").exits(1);
    let ran = scratch.joust("report run --feedback private --grades grades --named").exits(0);
    assert_has(&ran.err, &["random has no grade", "blocker has a grade but is not in the run"]);
    let pages = files(&scratch, "private");
    assert!(pages.len() == 4 && pages.keys().all(|name| name.matches('/').count() == 1));
    assert_has(&words(&pages["random/index.html"]), &["is disqualified", "against Miner"]);

    scratch.write("private/random/letter.txt", "");
    scratch.write("private/miner/.joust-draft-Killed", &pages["miner/index.html"][..99]);
    scratch.json("run mineopoly miner blocker --out run");
    scratch.json("report run --feedback private");
    let names: Vec<_> = files(&scratch, "private").into_keys().collect();
    assert_eq!(names, ["blocker/index.html", "miner/index.html", "random/letter.txt"]);

    scratch.write("private/miner/index.html", "mine");
    scratch.joust("report run --feedback private").refuses("this is not a page that Joust wrote");
    scratch.joust("report run --feedback other --grades run").refuses("no grades are stored here");
}

#[test]
fn a_project_that_is_built_by_the_run_has_its_log_and_a_stale_grade_says_so() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", "#error one\n#error the second\nint joust_mineopoly_v1;\n");
    scratch.rogue("s02.so", "turn panic");
    scratch.joust("grade mineopoly in/s01 s02.so --games 1 --out grades").exits(1);
    scratch.rogue("s02.so", "turn exit");
    scratch.json(&format!("run mineopoly in/s01 s02.so random {FLAGS} --out run"));
    scratch.json("merge run --out copy");
    scratch.json("report copy --feedback private --grades grades");
    assert_has(&words(&scratch.read("private/s01/index.html")), &["Build log", "the second"]);
    assert_has(
        &words(&scratch.read("private/s02/index.html")),
        &["another version", "no extra credit"],
    );
    scratch.write("s02.so", "");
    scratch.json(&format!("run mineopoly s02.so miner random {FLAGS} --out later"));
    scratch.json("report later --feedback private --grades grades");
    assert_has(&words(&scratch.read("private/s02/index.html")), &["grade of another version"]);
}
