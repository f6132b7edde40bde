//! Every command works with a loaded game.

use joust_tests::{Workstation, assert_hides, assert_holds, column, library};
use serde_json::json;

use super::with_games;

#[test]
fn an_entry_is_checked_graded_and_compared() {
    let scratch = with_games();
    scratch.joust("check four.so greedy.so").exits(0).says("greedy is ready");
    let grade = |entry| scratch.joust(&format!("grade four.so {entry} --games 40 --seed 1"));
    grade("greedy.so").exits(0).says("yellow against random");
    grade("digest.so").exits(1);
    scratch.joust("compare four.so greedy.so random --seed 1").exits(0).says("greedy is stronger");
}

#[test]
fn a_run_is_published_and_ends_in_finals() {
    let scratch = with_games();
    let run = scratch.json("run four.so greedy.so digest.so random --rounds 4 --seed 1 --out run");
    assert_eq!(
        (&run["game"], &run["standings"][0]["entry"]),
        (&json!("connect_four"), &json!("greedy"))
    );
    scratch.joust("report run --rules four.so --html site --feedback feedback").exits(0);
    assert!(scratch.read("site/index.html").contains("Connect Four"));
    assert!(scratch.read("feedback/digest/index.html").contains("column "));
    assert_hides(&scratch.path("site"), &["four.so"]);
    scratch.joust("finals run --rules four.so --out finals").exits(0).says("greedy");
    assert!(scratch.path("finals/bracket/index.html").exists());
}

#[test]
fn a_stored_fault_is_played_again_under_the_games_path() {
    let scratch = with_games();
    scratch.json("run four.so digest.so:answer=7 random --rounds 1 --out run");
    let fault = scratch.json("report run")["standings"][1]["first_fault"].take();
    let again = scratch.shell(&format!("{} --json", fault["reproduce"].as_str().unwrap()));
    assert_eq!(again.exits(0).json()["fault"]["message"], fault["message"]);
}

#[test]
fn a_courses_test_is_only_for_its_own_game() {
    let scratch = with_games();
    let grade = |game: &str| {
        scratch.write("term/test.toml", format!("game = '{game}'\ngrades.games = 1"));
        scratch.joust("grade four.so greedy.so --course term/test.toml --win-rate 0")
    };
    let four = std::fs::read(library("connect_four")).unwrap();
    scratch.write("term/copy.so", &four);
    scratch.write("term/four.so", [four, vec![0]].concat());
    for game in ["../four.so", "copy.so", "staff/four.so", "staff/connect_four"] {
        grade(game).exits(0);
    }
    grade("four.so").refuses("a course of connect_four (revision ");
    grade("../bids.so").refuses("a course of sealed_bids");
    grade("staff/nim.py").refuses("a course of staff/nim.py");
    grade("musketeers").refuses("a course of musketeers");
}

#[test]
fn a_game_has_only_its_own_sizes() {
    let scratch = with_games();
    assert_eq!(scratch.json("match bids.so random random")["turns"], 10);
    assert_eq!(scratch.json("match bids.so random random --size 7")["turns"], 14);
    scratch.joust("match bids.so random random --size 6").refuses("has no size 6, only 5, 7");
    scratch.joust("run four.so --sizes 5").refuses("Connect Four has no sizes");
    scratch.joust("run bids.so digest.so random --rounds 1 --out run").exits(0);
    let games = scratch.joust("games run --json").exits(0).json_lines();
    let mut sizes: Vec<_> = games.iter().map(|game| game["size"].as_u64().unwrap()).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [5, 5, 7, 7]);
}

#[test]
fn an_entrys_faults_are_its_own_and_can_be_seen_again() {
    let scratch = with_games();
    let illegal = scratch.json("match four.so digest.so:answer=7 random --seed 1 --save game.json");
    assert_eq!([&illegal["scores"], &illegal["fault"]["call"]], [&json!([0, 1]), &json!("act")]);
    assert_holds(
        &illegal["fault"]["message"],
        "7 is none of the legal actions, which are 0 1 2 3 4 5 6",
    );
    let reproduce = illegal["fault"]["reproduce"].as_str().unwrap();
    assert_eq!(scratch.shell(&format!("{reproduce} --json")).exits(0).json(), illegal);
    let test = scratch.joust("replay game.json --rules four.so --test").exits(0);
    test.says("fn red_at_turn_0_of_seed_1()").says("let legal_actions = [0, 1, 2, 3, 4, 5, 6];");

    let misfit = scratch.json("match bids.so greedy.so random");
    assert_holds(&misfit["fault"]["message"], "the game's view does not fit your type");
    assert_holds(&misfit["fault"]["message"], "missing field `board`");
}

#[test]
fn an_entry_draws_and_plays_the_same_in_the_host() {
    let scratch = with_games();
    let [confined, in_process] = ["", "--in-process"].map(|flag| {
        scratch
            .json(&format!("match four.so digest.so greedy.so --seed 2 --save game.json {flag}"));
        let record = scratch.saved("game.json");
        assert_eq!(record["players"][0]["drawings"][0]["marks"][0]["ink"], "green");
        record["actions"].clone()
    });
    assert_eq!(confined, in_process);
    let again = scratch.joust("replay game.json --rules four.so --with greedy.so").exits(0);
    again.says("plays exactly as it did");
}

#[test]
fn the_starters_in_c_and_cpp_pass_their_tests_and_play() {
    let workstation = Workstation::default();
    workstation.home.copy_library("connect_four", "four.so");
    for language in ["c", "cpp"] {
        let line = format!("joust new four.so {language} --lang {language} --json");
        let guide = workstation.shell(".", &line).exits(0).json();
        let next: Vec<_> =
            guide["next"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let followed = workstation.shell(".", &next.join("\n")).exits(0).says("1 passed");
        assert!(!followed.err.contains("warning"), "{}", followed.err);
        // The game's own file is for Rust alone.
        assert!(!workstation.home.path(language).join("src").exists());
    }
    workstation.shell(".", "joust new four.so rusty").exits(0);
    assert!(workstation.home.read("rusty/src/board.rs").contains("fn drop_disc"));

    let misspelt = "joust_int(joust_field(turn->view, \"marc\")); return turn->";
    workstation
        .home
        .write("c/entry.c", workstation.home.read("c/entry.c").replace("return turn->", misspelt));
    workstation
        .shell(".", "joust match four.so c random --save game.json")
        .exits(0)
        .says("forfeit");
    let output = workstation.shell(".", "joust replay game.json --rules four.so --output").exits(0);
    output.says("expected a number in the JSON, but that field or item is missing");
}

#[test]
fn a_course_file_names_its_game_by_a_path_from_its_own_folder() {
    let scratch = with_games();
    scratch.write("term/games/four.so", std::fs::read(library("connect_four")).unwrap());
    scratch.joust("new four.so term/class/s01 --lang c").exits(0);
    scratch.joust("course term/course.toml --init term/games/four.so").exits(0);
    assert!(scratch.read("term/course.toml").contains("game = \"games/four.so\""));
    scratch.write(
        "term/course.toml",
        "game = 'games/four.so'\n[class]\nsources = ['class']\n[grades]\ngames = 2\n\
         [competition]\nrounds = 1\nstaff = ['random', '../greedy.so']\n",
    );
    let commands = scratch.joust("course term/course.toml --dry-run").exits(0);
    commands.says("joust run games/four.so ").says("--rules games/four.so");
    scratch.joust("course term/course.toml").exits(0);
    assert!(scratch.read("term/course/site/index.html").contains("Connect Four"));
    assert!(scratch.read("term/course/feedback/s01/index.html").contains("against random"));
    let run = scratch.json("report term/course/results");
    assert!(column(&run["standings"], "entry").as_array().unwrap().contains(&json!("s01")));

    // A new revision keeps the collection, and puts the games so far aside.
    let revised = [std::fs::read(library("connect_four")).unwrap(), vec![0]].concat();
    scratch.write("term/games/four.so", revised);
    let night = scratch.joust("course term/course.toml").exits(0);
    assert!(night.err.contains("starts anew, with connect_four (revision "), "{}", night.err);
    assert!(scratch.path("term/course/results/earlier-1/games.jsonl").exists());
    let feedback =
        "report term/course/results/earlier-1 --feedback old --grades term/course/grades";
    scratch
        .joust(&format!("{feedback} --rules four.so"))
        .refuses("for another revision of the game");
}

#[test]
fn a_page_holds_only_the_rows_that_change() {
    let scratch = with_games();
    let turns =
        scratch.json("match four.so random random --seed 1 --html game.html")["turns"].take();
    // Each disc is in one row, and its mark leaves at most one other.
    let rows = scratch.read("game.html").matches(r#"{"shape":"disc""#).count() as u64 / 7;
    let turns = turns.as_u64().unwrap();
    assert!((6 + turns..=6 + 2 * turns + 3).contains(&rows), "{rows} rows in {turns} turns");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_autograder_brings_its_game() {
    use joust_tests::gradescope::{results, unpacked};

    let game = library("connect_four").display();
    let scratch = unpacked(&format!("{game} --games 5 --seed 1 --win-rate 0,100"));
    let in_zip = "source/game/connect_four.so";
    assert!(scratch.read("source/setup.sh").contains(r#"new "$source"/game/* "#));
    scratch.joust(&format!("new {in_zip} submission/mine --lang c")).exits(0);
    let illegal = scratch
        .read("submission/mine/entry.c")
        .replace("return turn->", "return player->seat * 9 + turn->");
    scratch.write("submission/mine/entry.c", illegal);
    let graded = results(&scratch, "", "graded");
    assert_eq!(graded["score"], 50.0);
    assert!(graded.to_string().contains("joust match connect_four random . "), "{graded:#}");

    scratch.write(in_zip, "");
    results(&scratch, "", "host_error");
}
