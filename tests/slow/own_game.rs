//! A course's own game as a project: the staff's guide, and what `new-game` and `new` write.

use std::fs;

use joust_tests::{Ran, Scratch, Workstation, assert_hides, library, manual, root};

/// Makes a change that is written as a diff, in the one file that has its old lines.
fn patch(home: &Scratch, diff: &str) {
    let side = |other: char| -> String {
        let lines = diff.lines().filter(|line| !line.starts_with(other));
        lines.flat_map(|line| [&line[1..], "\n"]).collect()
    };
    let (old, new) = (side('+'), side('-'));
    let fits =
        |path: &&str| fs::read_to_string(home.path(path)).is_ok_and(|text| text.contains(&old));
    let path = ["coins/src/lib.rs", "class/ada/entry.c"].into_iter().find(fits).expect(&old);
    home.write(path, home.read(path).replacen(&old, &new, 1));
}

#[test]
fn the_guide_leads_from_a_new_game_to_a_site() {
    let workstation = Workstation::default();
    let guide = fs::read_to_string(root().join("docs/staff/own-game.md")).unwrap();
    let mut shown = String::new();
    for (language, text) in manual::blocks(&guide) {
        match language {
            "sh" => shown = workstation.shell(".", text).exits(0).out,
            "diff" => patch(&workstation.home, text),
            // An ellipsis stands for what differs from one reader to the next.
            _ => {
                for piece in text.lines().flat_map(|line| line.split('…')) {
                    assert!(shown.contains(piece), "no {piece:?} in:\n{shown}");
                }
            }
        }
    }
    assert!(workstation.home.read("site/index.html").contains("Coins in a Row"));
    assert_hides(&workstation.home.path("site"), &["class/ada"]);

    // Another copy of the sources is the same revision, and a change is another.
    workstation.shell(".", "cp -r coins copy; joust replay game.json --rules copy").exits(0);
    workstation.shell(".", "echo '// Changed.' >>copy/src/lib.rs").exits(0);
    workstation.shell(".", "joust replay game.json --rules copy").refuses("was played under");
    workstation.shell(".", "echo 'oops' >>copy/src/lib.rs").exits(0);
    workstation.shell(".", "joust check copy").refuses("copy: it does not compile");
}

#[test]
fn a_new_game_and_its_starter_pass_their_tests_without_warnings() {
    let workstation = Workstation::default();
    let is_quiet = |ran: Ran| assert!(!ran.err.contains("warning: unused"), "{}", ran.err);
    workstation.shell(".", "joust new-game coins; joust new coins taker").exits(0);
    is_quiet(workstation.shell("coins", "cargo test --release --locked").exits(0).says("1 passed"));
    workstation
        .shell(".", "joust check coins taker; joust match coins taker random --save game.json")
        .exits(0);
    workstation
        .shell(".", "joust replay game.json --rules coins --turn 2 --test >>taker/src/lib.rs")
        .exits(0);
    is_quiet(workstation.shell("taker", "cargo test --release --locked").exits(0).says("2 passed"));
    workstation.shell(".", "joust check taker").refuses("If it is an entry, name its game first");
}

#[test]
fn a_game_and_an_entry_may_share_a_repository() {
    let scratch = Scratch::default();
    for (game, entry, repository) in [
        ("beside/coins", "beside/bot", "beside"),
        ("inside/coins", "inside", "inside"),
        ("coins", "coins/bot", "coins"),
    ] {
        scratch.joust(&format!("new-game {game}")).exits(0);
        scratch.joust(&format!("new {game} {entry} --lang c")).exits(0);
        assert!(scratch.json(&format!("match {game} {repository} random"))["fault"].is_null());
    }
}

#[test]
fn connect_four_and_its_entry_play_from_their_folders() {
    let scratch = Scratch::default();
    let [game, entry] =
        ["connect_four", "connect_four_greedy"].map(|name| root().join("plugins").join(name));
    let handed_out = [&game, &entry].map(|folder| fs::read(folder.join("src/board.rs")).unwrap());
    assert!(handed_out[0] == handed_out[1], "the entry's copy of board.rs is stale");
    let mut command = scratch.command("match --seed 1 --json");
    let played = Ran::from(command.args([game, entry]).arg("random")).exits(0).json();
    assert!(played["fault"].is_null() && played["winner"] == 0, "{played}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_autograder_builds_its_game_from_the_sources() {
    use joust_tests::gradescope::{results, unpacked};

    let game = root().join("plugins/connect_four");
    let scratch = unpacked(&format!("{} --games 5 --win-rate 0", game.display()));
    scratch.shell("joust new source/game/* submission/mine --lang c").exits(0);
    assert!(scratch.path("source/game/connect_four/src/lib.rs").exists());
    assert_eq!(results(&scratch, "", "graded")["score"], 100.0);
}

#[test]
fn check_reports_a_call_that_never_returns() {
    let scratch = Scratch::default();
    let mut check = scratch.command("check");
    let checked = Ran::from(check.arg(library("rogue_game")).env("GAME_BUG", "hangs"));
    checked.exits(1).says("FAIL  plays to the end: one of its calls has not returned");
}

/// If this fails, mend the host or the API: `tests/frozen` is never updated.
#[test]
fn a_frozen_project_is_the_same_revision_and_plays_its_stored_games_through() {
    let (scratch, frozen) = (Scratch::default(), root().join("tests/frozen/own-game"));
    for name in ["project/Cargo.toml", "project/src/lib.rs", "games.jsonl", "replay.json"] {
        scratch.write(name, fs::read(frozen.join(name)).unwrap());
    }
    scratch.joust("replay replay.json --rules project").exits(0);
    let games = scratch.joust("games . --json").exits(0).json_lines();
    assert_eq!(games.len(), 4);
    for game in games {
        let line = format!("replay . --game {} --rules project", game["id"].as_str().unwrap());
        assert_eq!(scratch.json(&line)["scores"], game["scores"]);
    }
}
