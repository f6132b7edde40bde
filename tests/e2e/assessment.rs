//! `grade`, `check`, `compare`, and the other aids for authors.

use joust_tests::{Scratch, assert_holds};
use serde_json::{Value, json};

#[test]
fn a_grade_counts_games_that_reach_the_target_and_ignores_the_other_entries() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/libgood.so");
    scratch.rogue("in/lazy.so", "play idle_from 200");
    scratch.rogue("in/quitter.so", "end_round exit");
    scratch.rogue("in/hangs.so", "play hang_on_size 20");
    scratch.write("in/broken.so", "");
    let flags = "--games 10 --seed 5 --cpu-limit 0.2 --json";
    let grades = scratch
        .joust(&format!("grade mineopoly in {flags} --csv grades.csv --gradescope out"))
        .exits(1)
        .json_lines();
    let summary = |grade: &Value| {
        let results: Value = serde_json::from_str(
            &scratch.read(&format!("out/{}/results.json", grade["entry"].as_str().unwrap())),
        )
        .unwrap();
        assert_eq!(results["tests"].as_array().unwrap().len(), 4);
        let reached: Vec<_> = (0..4).map(|size| &grade["sizes"][size]["reached"]).collect();
        json!([grade["entry"], grade["passed"], reached, results["score"]])
    };
    let expected = json!([
        ["broken", false, [0, 0, 0, 0], 0.0],
        ["good", true, [10, 10, 10, 10], 100.0],
        ["hangs", false, [10, 0, 10, 10], 75.0],
        ["lazy", false, [10, 0, 0, 0], 25.0],
        ["quitter", false, [0, 0, 0, 0], 0.0],
    ]);
    assert_eq!(grades.iter().map(summary).collect::<Value>(), expected);
    assert_eq!(
        json!([grades[2]["sizes"][1]["failed_seeds"], grades[2]["sizes"][1]["unplayed"]]),
        json!([["5", "6", "7"], 7])
    );
    assert_eq!(scratch.read("grades.csv").lines().count(), 6);
    for mode in ["--jobs 1", "--in-process"] {
        assert_eq!(
            scratch.joust(&format!("grade mineopoly in/libgood.so {flags} {mode}")).exits(0).json(),
            grades[1]
        );
    }
    let games = scratch
        .joust("match mineopoly miner random --size 20 --games 10 --seed 5 --json")
        .json_lines();
    assert_eq!(
        grades[1]["sizes"][1]["mean_turns"],
        games.iter().filter_map(|game| game["turns"].as_f64()).sum::<f64>() / 10.0
    );
}

#[test]
fn an_exit_on_one_size_scores_zero_on_all() {
    let scratch = Scratch::default();
    scratch.rogue("quitter.so", "play exit_on_size 32");
    let grade = scratch
        .joust("grade mineopoly quitter.so --games 2 --gradescope out --json")
        .exits(1)
        .json();
    assert_eq!([&grade["sizes"][0]["passed"], &grade["sizes"][3]["passed"]], [true, false]);
    assert_eq!(
        serde_json::from_str::<Value>(&scratch.read("out/quitter/results.json")).unwrap()["score"],
        0.0
    );
}

#[test]
fn neither_a_file_name_nor_a_closed_pipe_stops_grading() {
    let scratch = Scratch::default();
    for name in ["\x01".repeat(200), "a".into()] {
        scratch.write(format!("in/{name}.so"), "");
    }
    scratch.write("in/lib...so", "");
    let (_, no_reader) = std::io::pipe().unwrap();
    joust_tests::Ran::from(
        scratch.command("grade mineopoly in --gradescope out").stdout(no_reader),
    )
    .exits(1);
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 3);
}

#[test]
fn a_musketeers_grade_passes_whoever_has_no_fault() {
    let scratch = Scratch::default();
    let grade = scratch.json("grade musketeers random --games 20 --seed 1");
    let trials: Value = (0..4)
        .map(|nth| json!([grade["opponents"][nth]["opponent"], grade["opponents"][nth]["side"]]))
        .collect();
    assert_eq!(
        trials,
        json!([
            ["random", "musketeers"],
            ["random", "guards"],
            ["greedy", "musketeers"],
            ["greedy", "guards"]
        ])
    );
    scratch.rogue_for("musketeers", "rogue.so", "turn panic");
    scratch
        .joust("grade musketeers rogue.so --games 5")
        .exits(1)
        .says("without a fault")
        .says("reproduce: joust match");
}

#[test]
fn check_fails_the_step_that_is_wrong() {
    let scratch = Scratch::default();
    let failed = |entry: &str| -> Vec<Value> {
        let checked =
            scratch.joust(&format!("check mineopoly {entry} --seed 1 --cpu-limit 0.5 --json"));
        let steps = checked.json()["steps"].as_array().unwrap().clone();
        let failed: Vec<_> = steps.into_iter().filter(|step| step["passed"] == false).collect();
        checked.exits((!failed.is_empty()).into());
        failed
    };
    assert_eq!(failed("miner"), [Value::Null; 0]);
    for (script, step, words) in [
        ("load read_file x", "loads", "tried to open a file"),
        ("name panic", "name", "out of ideas"),
        ("turn panic", "plays", "out of ideas"),
        ("turn hog", "limits", "512 MiB"),
        ("turn say psst", "silent", "\"psst\" at turn 3"),
    ] {
        scratch.rogue("rogue.so", script);
        let failure = failed("rogue.so")
            .into_iter()
            .find(|failure| failure["step"] == step)
            .unwrap_or_default();
        assert_holds(&failure["detail"], words);
        assert_holds(&failure["reproduce"], "joust match mineopoly");
    }
    scratch.copy_library("musketeers_random", "other.so");
    assert_eq!(failed("other.so")[0]["step"], "game_and_abi");
    scratch.rogue("rogue.so", "turn allocate 100");
    scratch
        .joust("check mineopoly rogue.so --seed 1")
        .exits(0)
        .says(" MiB of 512 MiB")
        .says("and 10");
}

#[test]
fn check_only_warns_of_an_entry_that_reads_the_clock() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "play by_the_clock");
    let checked = scratch.json("check mineopoly rogue.so --seed 1");
    let step = checked["steps"].as_array().unwrap().last().unwrap();
    assert_eq!(
        json!([checked["passed"], step["step"], step["warning"]]),
        json!([true, "repeatable", true])
    );
    assert_holds(&step["detail"], "differ from turn");
    assert_holds(&step["reproduce"], "joust match mineopoly");
}

#[test]
fn check_builds_an_edited_project_and_warns_of_its_old_library() {
    let scratch = Scratch::default();
    scratch.joust("new musketeers athos --lang c").exits(0);
    let libraries = ["athos/libathos.so", "athos/target/release/libathos.so"];
    let check = |entry: &str| scratch.joust(&format!("check musketeers {entry} --seed 1")).exits(0);
    for library in libraries {
        scratch.copy_library("musketeers_random", library);
        assert!(!check(library).out.contains("warn"));
    }
    check("athos").says("\"athos\"");

    scratch
        .write("athos/entry.c", scratch.read("athos/entry.c").replace("\"athos\"", "\"edited\""));
    check("athos").says("\"edited\"");
    for library in libraries {
        check(library)
            .says("entry.c has changed since the library was built")
            .says("read the warnings");
    }
}

#[test]
fn a_new_entry_breaks_no_workspace_above_it() {
    for (workspace, folder) in [
        ("[workspace]\nmembers = [\"*\"] # all\n", "."),
        ("[workspace]\r\nexclude = []\r\nmembers = [\"other\", \"./bots/*\"]", "bots"),
    ] {
        let scratch = Scratch::default();
        scratch.write("Cargo.toml", workspace);
        scratch.write("other/Cargo.toml", "[package]\nname = \"other\"\nedition = \"2024\"");
        scratch.write("other/src/lib.rs", "");
        for entry in ["athos", "porthos"] {
            let ran = scratch.joust(&format!("new musketeers {folder}/{entry}")).exits(0);
            assert!(ran.err.contains("`exclude`"), "{}", ran.err);
        }
        let tree = "cargo tree --offline";
        let script = format!("{tree} && cd {folder}/athos && {tree} --locked");
        scratch.shell(&script).exits(0).says("other v").says("athos v");
        assert!(
            workspace.lines().last().is_some_and(|line| scratch.read("Cargo.toml").contains(line))
        );
    }
    let scratch = Scratch::default();
    let unusual = "workspace.members = [\"*\"]";
    scratch.write("Cargo.toml", unusual);
    assert!(scratch.joust("new musketeers athos").exits(0).err.contains("yourself"));
    assert_eq!(scratch.read("Cargo.toml"), unusual);
}

#[test]
fn a_capped_comparison_is_undecided_and_says_which_way_it_leans() {
    let scratch = Scratch::default();
    for (entries, lean) in [
        ("miner random", "undecided: it leans to miner, by 6 to 0"),
        ("random miner", "undecided: it leans to miner, by 6 to 0"),
        ("miner miner", "undecided: it leans neither way"),
    ] {
        let line = format!("compare mineopoly {entries} --sizes 10 --max-pairs 3 --seed 1");
        assert!(!scratch.joust(&line).exits(0).says(lean).out.contains("No difference"));
    }
}

#[test]
fn a_rematch_finds_the_first_turn_that_differs() {
    let scratch = Scratch::default();
    scratch.rogue("mine.so", "play idle_from 1000");
    scratch.copy_library("mineopoly_blocker", "theirs.so");
    scratch.json("match mineopoly theirs.so mine.so --size 14 --seed 2 --save game.json");
    std::fs::remove_file(scratch.path("theirs.so")).unwrap();
    scratch
        .joust("replay game.json --with mine.so")
        .exits(0)
        .says("mine (blue) plays exactly as it did");
    for (script, turn, now) in
        [("play idle_from 9", 9, json!("nothing")), ("turn panic", 3, Value::Null)]
    {
        scratch.rogue("mine.so", script);
        let difference = scratch.json("replay game.json --with mine.so")["first_difference"].take();
        assert_eq!(json!([difference["turn"], difference["now"]]), json!([turn, now]));
    }
    scratch.joust("replay game.json --with random").refuses("--seat 0 for theirs");

    scratch.json("match musketeers greedy random --seed 2 --save game.json");
    scratch.joust("replay game.json --with random").exits(0).says("plays exactly as it did");
    scratch.joust("replay game.json --with random --seat 0").exits(0).says("first differs at turn");
}

#[test]
fn keep_state_reuses_an_entry_until_it_fails() {
    let scratch = Scratch::default();
    let games = |flags: &str| {
        scratch
            .joust(&format!(
                "match mineopoly rogue.so random --size 14 --seed 1 --games 3 --json {flags}"
            ))
            .exits(0)
            .json_lines()
    };
    let winners = |flags| games(flags).iter().map(|game| game["winner"].clone()).collect::<Value>();
    scratch.rogue("rogue.so", "play idle_after_a_round");
    assert_eq!(winners(""), json!([0, 0, 0]));
    assert_eq!(winners("--keep-state"), json!([0, null, null]));
    assert_eq!(winners("--keep-state --in-process"), json!([0, null, null]));
    scratch.rogue("rogue.so", "drop panic");
    assert_eq!(winners("--keep-state"), json!([0, 0, 1]));
    assert_holds(
        &games("--keep-state")[2]["fault"]["reproduce"],
        "--keep-state --games 3 --seed 1",
    );
    scratch.rogue("rogue.so", "turn segfault");
    assert_eq!(
        games("--keep-state").iter().map(|game| game["turns"].clone()).collect::<Value>(),
        json!([3, 3, 3])
    );
}
