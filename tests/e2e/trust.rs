//! Agreeing once to play an entry where there is no sandbox.

use joust_tests::{Ran, Scratch, binary, root};
use serde_json::json;

/// A machine whose kernel refuses seccomp, with two entries that each make a file when they load.
fn without_a_sandbox() -> Scratch {
    let scratch = Scratch::default();
    scratch.compile("without_seccomp.c", "old", &[]);
    scratch.write("class/.keep", "");
    scratch.rogue("class/own.so", "load create_file own_ran");
    scratch.rogue("class/rival.so", "load create_file rival_ran");
    scratch
}

fn on_old(scratch: &Scratch, line: &str) -> Ran {
    scratch.shell(&format!("./old {} {line}", binary().display()))
}

#[test]
fn a_trusted_entry_plays_without_a_flag_until_it_is_forgotten() {
    let scratch = without_a_sandbox();
    let play = || on_old(&scratch, "match mineopoly class/own.so random --size 10");
    play().refuses("joust trust");
    assert!(!scratch.path("own_ran").exists());

    scratch.joust("trust ./class/../class/own.so").exits(0).says("own.so");
    assert!(!play().exits(0).says("won").err.contains("confined"));
    assert!(scratch.path("own_ran").exists());
    on_old(&scratch, "run mineopoly class/own.so random --rounds 1 --sizes 10").exits(0);

    scratch.joust("trust class/own.so --forget").exits(0).says("You trust no entry");
    play().refuses("joust trust");
    scratch.joust("trust class/own.so --forget").refuses("do not trust it anyway");
}

#[test]
fn trust_in_one_entry_lets_no_other_run() {
    let scratch = without_a_sandbox();
    scratch.joust("trust class/own.so").exits(0);
    on_old(&scratch, "match mineopoly class/own.so class/rival.so")
        .refuses("`joust trust class/rival.so`");
    on_old(&scratch, "check mineopoly class/rival.so").refuses("`joust trust class/rival.so`");
    for line in ["run mineopoly class", "grade mineopoly class", "collect mineopoly class --out c"]
    {
        on_old(&scratch, line).refuses("--unconfined");
    }
    scratch.joust("trust class").refuses("there is no project");
    assert!(!scratch.path("rival_ran").exists());
}

#[test]
fn where_there_is_a_sandbox_a_trusted_entry_stays_in_it() {
    let scratch = without_a_sandbox();
    scratch.joust("trust class/own.so").exits(0);
    let game = scratch.json("match mineopoly class/own.so random --size 10");
    assert_eq!(game["fault"]["kind"], "forbidden_call");
    assert!(!scratch.path("own_ran").exists());
}

#[test]
fn without_landlock_only_a_trusted_project_is_built() {
    let scratch = Scratch::default();
    scratch.compile("without_seccomp.c", "old", &["-DMISSING=SYS_landlock_create_ruleset"]);
    scratch.rogue("ready.so", "");
    for name in ["own", "rival"] {
        scratch.joust(&format!("new mineopoly class/{name} --lang c")).exits(0);
        let source = format!("class/{name}/entry.c");
        scratch.write(&source, format!("{}\nint {name};\n", scratch.read(&source)));
    }
    scratch.joust("trust class").refuses("several entries");
    scratch.joust("trust class/own").exits(0);
    on_old(&scratch, "match mineopoly class/own ready.so --size 10").exits(0);
    on_old(&scratch, "match mineopoly class/rival random").refuses("`joust trust class/rival`");
    on_old(&scratch, "run mineopoly class").refuses("--unconfined-builds");
}

#[test]
fn no_command_that_is_printed_for_a_trusted_entry_turns_a_sandbox_off() {
    for missing in ["-DMISSING=SYS_seccomp", "-DMISSING=SYS_landlock_create_ruleset"] {
        let scratch = Scratch::default();
        scratch.compile("without_seccomp.c", "old", &[missing]);
        scratch.joust("new mineopoly own --lang c").exits(0);
        let crash = "__attribute__((constructor)) static void crash(void) { __builtin_trap(); }";
        scratch.write("own/crash.c", crash);
        scratch.joust("trust own").exits(0);
        for line in [
            "match mineopoly own random --size 10",
            "run mineopoly own random --rounds 1 --sizes 10 --out run",
            "report run",
        ] {
            let printed = on_old(&scratch, line).says("reproduce: joust match").out;
            assert!(!printed.contains("--unconfined"), "{printed}");
        }
    }
}

#[test]
fn the_list_of_release_3_opens() {
    let scratch = Scratch::default();
    let mut command = scratch.command("trust --json");
    let listed = Ran::from(command.env("XDG_CONFIG_HOME", root().join("tests/frozen/trusted")));
    assert_eq!(listed.json(), json!({ "trusted": ["/home/student/cours de café/digger"] }));
}
