//! Which files in a folder play, and under which ids.

use std::fs;

use joust_tests::{Scratch, assert_holds, column, library};
use nix::sys::stat::Mode;
use serde_json::{Value, json};

#[test]
fn unfit_files_are_rejected_in_one_line_and_the_rest_play() {
    let scratch = Scratch::default();
    let good = fs::read(library("mineopoly_miner")).unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    scratch.write("in/libgood.so", &good);
    scratch.write("in/README.md", "passed over");
    scratch.write("in/libgood.d", "passed over");
    scratch.write("in/._libgood.so", "passed over");
    scratch.write("in/text.so", "hello");
    scratch.write("in/empty.so", "");
    scratch.write("in/short.so", &good[..good.len() / 2]);
    scratch.write("in/arm.so", patched(18, &[183, 0]));
    scratch.write("in/windows.dll", "MZ and so on");
    scratch.copy_library("musketeers_random", "in/othergame.so");
    scratch.c_entry("in/othergame_c.so", &["-DSYMBOL=joust_musketeers_v1"]);
    scratch.c_entry("in/plain.so", &["-DSYMBOL=something"]);
    scratch.c_entry("in/version.so", &["-DVERSION=2"]);
    scratch.c_entry("in/version_symbol.so", &["-DSYMBOL=joust_mineopoly_v3"]);
    scratch.c_entry("in/size.so", &["-DSIZE=16"]);
    scratch.c_entry("in/undefined.so", &["-DTURN=return elsewhere();"]);
    scratch.c_entry("in/dependent.so", &["-Wl,--no-as-needed", "-lresolv"]);
    // abi_stable compares the names of fields too.
    let field = good.windows(14).position(|window| window == b"opponent_score").unwrap();
    scratch.write("in/layout.so", patched(field, b"Opponent"));
    std::os::unix::fs::symlink("libgood.so", scratch.path("in/link.so")).unwrap();
    nix::unistd::mkfifo(&scratch.path("in/pipe.so"), Mode::S_IRWXU).unwrap();
    fs::File::create(scratch.path("in/huge.so")).unwrap().set_len(1 << 40).unwrap();

    let expected = [
        ("arm", "built for aarch64"),
        ("dependent", "depends on libresolv"),
        ("empty", "cut short"),
        ("huge", "limit of 64 MiB"),
        ("layout", "does not have the layout of version 1"),
        ("link", "symbolic link"),
        ("othergame", "another game, musketeers"),
        ("othergame_c", "another game, musketeers"),
        ("pipe", "not a regular file"),
        ("plain", "not a Joust plugin"),
        ("short", "cut short"),
        ("size", "does not have the layout"),
        ("text", "not a shared library"),
        ("undefined", "undefined symbol: elsewhere"),
        ("version", "ABI version 2"),
        ("version_symbol", "ABI version 3"),
        ("windows", "built for Windows"),
    ];
    let run = scratch.json("run mineopoly in random --rounds 1 --sizes 14");
    assert_eq!(column(&run["standings"], "entry"), json!(["good", "random"]));
    assert_eq!(column(&run["rejected"], "entry"), json!(expected.map(|(id, _)| id)));
    for (rejected, (_, words)) in run["rejected"].as_array().unwrap().iter().zip(expected) {
        assert_holds(&rejected["reason"], words);
    }
    scratch.joust("match mineopoly in/short.so random").refuses("in/short.so: it is cut short");
    assert_eq!(
        scratch.game_of("in/link.so", "")["winner"],
        0,
        "a link that the user names is followed"
    );
}

#[test]
fn plugins_with_one_file_name_and_one_display_name_play_as_themselves() {
    let scratch = Scratch::default();
    scratch.rogue("a/libentry.so", "play idle_from 0");
    scratch.rogue("b/libentry.so", "play idle_from 1000");
    let run = scratch.json("run mineopoly a b a/libentry.so --rounds 2 --sizes 14");
    assert_eq!(column(&run["standings"], "entry"), json!(["b/entry", "a/entry"]));
    assert_eq!(column(&run["standings"], "name"), json!(["Rogue", "Rogue"]));
    assert_eq!(column(&run["standings"], "wins"), json!([4, 0]));
    assert_eq!(
        scratch.json("match mineopoly a/libentry.so b/libentry.so --in-process")["winner"],
        1
    );
}

#[test]
fn each_bundled_cdylib_plays_as_its_built_in_wherever_it_runs() {
    let scratch = Scratch::default();
    let mineopoly =
        joust_strategies::mineopoly::BUILTINS.iter().map(|builtin| ("mineopoly", builtin.id));
    let musketeers =
        joust_strategies::musketeers::BUILTINS.iter().map(|builtin| ("musketeers", builtin.id));
    for (game, id) in mineopoly.chain(musketeers) {
        scratch.copy_library(&format!("{game}_{id}"), "plugin.so");
        let actions = |entry: &str, flag: &str| {
            let outcome = scratch
                .json(&format!("match {game} random {entry} --seed 3 --save game.json {flag}"));
            assert_eq!(outcome["fault"], Value::Null);
            scratch.saved("game.json")["actions"].take()
        };
        let built_in = actions(id, "");
        assert_eq!(actions("plugin.so", ""), built_in, "{game} {id}");
        assert_eq!(actions("plugin.so", "--in-process"), built_in, "{game} {id}");
    }
}

#[test]
fn bad_usage_names_the_cause() {
    let scratch = Scratch::default();
    scratch.write("empty/README.md", "");
    for (line, cause) in [
        ("match mineopoly miner random --size 9", "10 to 256, not 9"),
        ("run mineopoly --sizes 14,257", "10 to 256, not 257"),
        ("run musketeers --sizes 14", "takes no size"),
        ("match mineopoly greedy random", "the built-ins of Mine-opoly are random, miner"),
        ("match mineopoly empty random", "this is a folder"),
        ("run mineopoly empty", "no plugin library"),
        ("run mineopoly --shard 1/2", "--seed"),
        ("run mineopoly --shard 0/2 --seed 1", "I from 1 to N"),
        ("run mineopoly --cpu-limit nan", "seconds"),
        ("report empty", "no run is stored here"),
        ("match mineopoly random random --save nowhere/game.json", "its folder does not exist"),
    ] {
        scratch.joust(line).refuses(cause);
    }
    for size in [10, 256] {
        assert_eq!(
            scratch.json(&format!("match mineopoly random random --size {size}"))["turns"],
            1000
        );
    }
}
