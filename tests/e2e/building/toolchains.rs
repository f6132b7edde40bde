//! A language whose tools are missing stops only those who write in it.

use joust_tests::Scratch;

use super::{install_script, real_cc, starters};

/// A class of which `needy` writes in `language`, and `ready` has handed in a library.
fn class(language: &str) -> Scratch {
    let scratch = starters(language, &["in/needy"]);
    scratch.copy_library("mineopoly_miner", "in/ready/libready.so");
    scratch
}

#[track_caller]
fn assert_holds_only_needy(scratch: &Scratch, variables: &str, reason: &str) {
    let collect = "joust collect mineopoly in --out class --unconfined-builds";
    let ran = scratch.shell(&format!("export JOUST_CACHE=cache {variables}; {collect}")).exits(3);
    ran.says("needy").says(reason);
    scratch.joust("match mineopoly class/ready random --size 10").exits(0);
}

#[test]
fn a_compiler_is_missing() {
    for (language, program) in [("c", "`cc`"), ("cpp", "`c++`"), ("rust", "`rustc`")] {
        assert_holds_only_needy(&class(language), "PATH=/nowhere", program);
    }
}

#[test]
fn a_compiler_is_too_old() {
    let scratch = class("rust");
    install_script(&scratch, "rustc", "echo 'rustc 1.63.0'");
    assert_holds_only_needy(&scratch, "PATH=$PWD/bin", "rustc 1.63.0 is older than");

    let scratch = class("cpp");
    let refusal = "echo \"c++: error: unrecognized option '-std=c++20'\"; exit 1";
    let script = format!("[ $1 = --version ] && exec {} $1\n{refusal}", real_cc(&scratch));
    install_script(&scratch, "c++", &script);
    assert_holds_only_needy(&scratch, "PATH=$PWD/bin", "no entry is to blame");
}

#[test]
fn cargo_is_missing_or_cannot_fetch_the_crates() {
    let scratch = class("rust");
    install_script(&scratch, "rustc", "echo 'rustc 1.999.0'");
    assert_holds_only_needy(&scratch, "PATH=$PWD/bin", "`cargo` is not on the PATH");
    let offline = "CARGO_HOME=$PWD/empty CARGO_NET_OFFLINE=true";
    assert_holds_only_needy(&class("rust"), offline, "cannot fetch the crates");
}
