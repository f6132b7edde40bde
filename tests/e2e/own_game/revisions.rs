//! Results under two revisions are never mixed, and only a game that is named runs.

use std::fs;

use joust_tests::Scratch;

use super::with_games;

/// The same with `changed.so`, which is Connect Four in another revision.
fn with_two_revisions() -> Scratch {
    let scratch = with_games();
    scratch.write("changed.so", [fs::read(scratch.path("four.so")).unwrap(), vec![0]].concat());
    scratch
}

#[test]
fn a_stored_run_refuses_another_revision() {
    let scratch = with_two_revisions();
    let run = |game, flags| scratch.joust(&format!("run {game} greedy.so random --seed 1 {flags}"));
    run("four.so", "--rounds 2 --out run").exits(0);
    let before = scratch.read("run/games.jsonl");
    for other in ["changed.so", "bids.so"] {
        run(other, "--rounds 2 --out run").refuses("has the game connect_four (revision ");
        for command in ["report run --html site", "finals run --out finals", "replay run --game 0"]
        {
            scratch.joust(&format!("{command} --rules {other}")).refuses("was played under");
        }
    }
    assert_eq!(scratch.read("run/games.jsonl"), before);

    run("four.so", "--shard 1/2 --out one").exits(0);
    run("changed.so", "--shard 2/2 --out two").exits(0);
    scratch.joust("merge one two --out merged").refuses("it plays connect_four (revision ");
}

#[test]
fn grades_are_played_again_under_another_revision() {
    let scratch = with_two_revisions();
    let stored_results = |game: &str| {
        let line =
            format!("grade {game} greedy.so --games 4 --seed 1 --win-rate 0 --out grades -vv");
        let log = scratch.joust(&line).exits(0).err;
        log.contains("play a bout")
    };
    assert_eq!(["four.so", "four.so", "changed.so"].map(stored_results), [true, false, true]);
}

#[test]
fn stored_files_open_without_their_game_but_are_not_played_through() {
    let scratch = with_games();
    scratch.copy_library("connect_four", "gone.so");
    for shard in [1, 2] {
        let line = format!("run gone.so greedy.so random --seed 1 --shard {shard}/2 --out {shard}");
        scratch.joust(&line).exits(0);
    }
    scratch.joust("match gone.so random random --save game.json").exits(0);
    // Were it loaded after all, this would be what is said of it.
    scratch.write("gone.so", "no library");

    scratch.joust("merge 1 2 --out run").exits(0);
    scratch.joust("report run --csv standings.csv").exits(0).says("Connect Four");
    let listed = scratch.joust("games run --json").exits(0).json_lines();
    let replay = format!("replay run --game {}", listed[0]["id"].as_str().unwrap());
    for command in
        ["replay game.json", &replay, "report run --html site", "finals run --out finals"]
    {
        scratch.joust(command).refuses("name its folder or file with --rules");
        assert!(!scratch.path("site").exists() && !scratch.path("finals").exists());
    }
    scratch.joust(&format!("{replay} --rules four.so")).exits(0);
}

#[test]
fn a_game_and_an_entry_are_never_taken_for_each_other() {
    let scratch = with_games();
    scratch.copy_library("musketeers_random", "athos.so");
    scratch.write("empty/notes.txt", "");
    scratch.write("cut.so", &fs::read(scratch.path("four.so")).unwrap()[..100_000]);
    for (line, cause) in [
        ("check greedy.so", "If it is an entry, name its game first"),
        ("match greedy.so four.so random", "this is no game"),
        ("match chess random random", "give mineopoly, musketeers, or the path of a course's own"),
        ("check empty", "`joust new-game` writes one"),
        ("check cut.so", "cut.so: it is cut short"),
        ("match four.so bids.so random", "it is a game, and no entry"),
        ("match four.so athos.so random", "it is an entry for another game, musketeers"),
        ("match musketeers greedy.so random", "it is an entry for a course's own game"),
    ] {
        scratch.joust(line).refuses(cause);
    }
    scratch.joust("grade four.so bids.so").exits(3);
}
