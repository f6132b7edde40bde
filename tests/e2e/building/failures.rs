//! A bad project hurts only itself, and is told why.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::Duration;

use joust::build::BuildSettings;
use joust::games::mineopoly::Mineopoly;
use joust::os::{Jail, JailEnding, JailLimits};
use joust_tests::Scratch;

use super::{append, assert_rejected, play, run, starters};

#[test]
fn the_compilers_errors_are_the_reason() {
    let scratch = starters("c", &["class/typo", "class/unlinked"]);
    scratch.write("class/typo/more.c", "int f(void) {\n    return scoer;\n}\n");
    append(&scratch, "class/unlinked/entry.c", "int gone(void); int f(void) { return gone(); }");
    let (_, rejected) = run(&scratch, "class miner");
    assert_rejected(&rejected, &[("typo", "compile: more.c:2:12: error"), ("unlinked", "gone")]);
    scratch.joust("check mineopoly class/typo").exits(1).says("2 |     return scoer;\n");
    play(&scratch, "class/typo").refuses("2 |     return scoer;\n");

    let settings = BuildSettings { cache: Some(scratch.path("cache")), ..BuildSettings::default() };
    let build =
        joust::languages::builder(settings).build(&Mineopoly, &scratch.path("class/typo")).unwrap();
    assert!(build.log.starts_with("more.c: In function") && build.identity.is_some(), "{build:?}");
}

#[test]
fn links_and_excess_hurt_one_entry() {
    let names = ["deep", "endless", "fine", "heavy", "linked", "long", "odd"];
    let scratch = Scratch::default();
    for name in names {
        scratch.joust(&format!("new mineopoly class/{name} --lang c")).exits(0);
    }
    fs::create_dir_all(scratch.path("class/deep").join("a/".repeat(40))).unwrap();
    fs::create_dir_all(scratch.path("class/long").join(format!("{}/", "a".repeat(200)).repeat(3)))
        .unwrap();
    let twice = "#include \"again.h\"\n".repeat(2);
    scratch.write("class/endless/again.h", format!("#if __INCLUDE_LEVEL__ < 60\n{twice}#endif\n"));
    append(&scratch, "class/endless/entry.c", &twice);
    File::create(scratch.path("class/heavy/big.c")).unwrap().set_len(1 << 30).unwrap();
    symlink("../fine/entry.c", scratch.path("class/linked/rival.c")).unwrap();
    symlink(".", scratch.path("class/fine/loop")).unwrap();
    scratch.write("class/odd/@options.c", "");

    let (played, rejected) = run(&scratch, "class --build-limit 1");
    assert_eq!(played, ["fine"]);
    let reasons = [
        ("deep", "32 levels"),
        ("endless", "more than 1 s of CPU"),
        ("heavy", "64 MiB of sources"),
        ("linked", "rival.c is a symbolic link"),
        ("long", "512 bytes in a path"),
        ("odd", "@options.c for an option"),
    ];
    assert_rejected(&rejected, &reasons);
}

#[test]
fn a_jail_holds_all_its_processes_to_its_limits() {
    let roomy = JailLimits {
        cpu: Duration::from_secs(20),
        wall: Duration::from_secs(20),
        memory_bytes: 1 << 30,
        processes: 32,
        written_bytes: 1 << 20,
    };
    let three = "sleep 20 & sleep 20 & sleep 20";
    for (script, limits, ending) in [
        ("[ $(id -u) != 0 ] && echo x > own", roomy, JailEnding::Succeeded),
        (three, JailLimits { processes: 2, ..roomy }, JailEnding::TooManyProcesses),
        (three, JailLimits { wall: Duration::ZERO, ..roomy }, JailEnding::OutOfTime),
        (three, JailLimits { memory_bytes: 1 << 20, ..roomy }, JailEnding::OutOfMemory),
        ("yes", roomy, JailEnding::WroteTooMuch),
        ("yes > file", roomy, JailEnding::WroteTooMuch),
    ] {
        let scratch = Scratch::default();
        let jail = Jail {
            program: Path::new("/bin/sh"),
            arguments: &["-c".into(), script.into()],
            environment: &[],
            folder: &scratch.path("."),
            readable: &["/usr", "/bin", "/lib", "/lib64"].map(Into::into),
            scratch: &scratch.path("."),
            limits,
            kind: joust::os::JailKind::Landlock,
        };
        let jailed = jail.run().unwrap();
        assert_eq!(jailed.ending, ending, "{script}: {:.200}", jailed.printed);
    }
}
