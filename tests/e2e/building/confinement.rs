//! What a build cannot do. Each test also shows that its attempt works without the guard.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use joust_tests::{Ran, binary};

use super::{append, install_script, play, play_with_own_cache, real_cc, starters};

#[test]
fn a_build_cannot_read_another_submission() {
    for (language, file, theft) in [
        ("c", "entry.c", "#include \"RIVAL\""),
        (
            "c",
            "entry.c",
            "__asm__(\".pushsection .rodata\\n.incbin \\\"RIVAL\\\"\\n.popsection\");",
        ),
        ("rust", "src/lib.rs", "pub const LOOT: &str = include_str!(\"RIVAL\");"),
    ] {
        let scratch = starters(language, &["class/thief"]);
        scratch.write("class/rival/secret.h", "int secret;");
        let rival = scratch.path("class/rival/secret.h");
        append(
            &scratch,
            &format!("class/thief/{file}"),
            &theft.replace("RIVAL", rival.to_str().unwrap()),
        );
        play(&scratch, "class/thief --unconfined-builds").exits(0);
        play(&scratch, "class/thief").refuses("does not compile").refuses("secret.h");
    }
}

#[test]
fn a_compiler_cannot_write_signal_or_connect() {
    let scratch = starters("c", &["digger"]);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    // It ends by itself when its input is dropped.
    let mut victim = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    for name in ["emptied", "hidden", "removed"] {
        scratch.write(name, "precious");
        fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o666)).unwrap();
    }
    let targets = [
        format!("-DFOLDER=\"{}\"", scratch.path(".").display()),
        format!("-DVICTIM={}", victim.id()),
        format!("-DPORT={}", listener.local_addr().unwrap().port()),
        format!("-DREAL_CC=\"{}\"", real_cc(&scratch)),
    ];
    scratch.compile("prying_cc.c", "bin/cc", &targets.each_ref().map(String::as_str));

    for (entry, gets_through) in [("digger", false), ("digger --unconfined-builds", true)] {
        play_with_own_cache(&scratch, entry, "PATH=$PWD/bin:$PATH;").exits(0);
        let harms = [
            scratch.path("written").exists(),
            scratch.read("emptied").is_empty(),
            scratch.path("hidden").metadata().unwrap().permissions().mode() & 0o777 != 0o666,
            !scratch.path("removed").exists(),
            victim.try_wait().unwrap().is_some(),
            listener.accept().is_ok(),
        ];
        assert_eq!(harms, [gets_through; 6], "{entry}");
    }
    victim.wait().unwrap();
}

#[test]
fn nothing_of_the_students_is_run() {
    let scratch = starters("rust", &["rusty"]);
    scratch.joust("new mineopoly plain --lang c").exits(0);
    let marks =
        ["make", "script", "wrapper", "toolchain"].map(|name| scratch.path(format!("ran-{name}")));
    let [make, script, wrapper, toolchain] = marks.each_ref().map(|path| path.display());
    scratch.write("plain/Makefile", format!("all:\n\ttouch {make}\n"));
    scratch.write(
        "rusty/build.rs",
        format!("fn main() {{ std::fs::write(\"{script}\", \"\").unwrap() }}"),
    );
    install_script(&scratch, "wrapper", &format!("touch {wrapper}; exec \"$@\""));
    scratch.write("rusty/.cargo/config.toml", "build.rustc-wrapper = '../bin/wrapper'");
    // A toolchain file can name any folder's programs, and so can a `.` on the PATH.
    install_script(&scratch, "rustc", &format!("touch {toolchain}"));
    scratch.shell("cp bin/rustc rusty/rustc").exits(0);
    let file = format!("toolchain.path = '{}'", scratch.path("").display());
    scratch.write("rusty/rust-toolchain.toml", file);
    append(&scratch, "rusty/src/lib.rs", &format!("// Unlike any cached build: {make}"));

    // Even outside the jail, which would hide the marks.
    let inside = "cd rusty; unset RUSTUP_TOOLCHAIN; export PATH=.:$PATH;";
    scratch
        .shell(&format!("{inside} joust match mineopoly . ../plain --unconfined-builds"))
        .exits(0);
    assert_eq!(marks.each_ref().map(|mark| mark.exists()), [false; 4]);

    scratch.shell(&format!("make -C plain; {inside} rustc --version")).exits(0);
    scratch.shell("cd rusty; rm rust-toolchain.toml Cargo.lock; : > src/lib.rs").exits(0);
    scratch.write("rusty/Cargo.toml", "package.name = 'control'\n[workspace]");
    let mut cargo = Command::new(env!("CARGO"));
    Ran::from(cargo.current_dir(scratch.path("rusty")).args(["check", "--offline"])).exits(0);
    assert_eq!(marks.each_ref().map(|mark| mark.exists()), [true; 4]);
}

#[test]
fn without_landlock_nothing_is_built_unless_the_user_says_so() {
    let scratch = starters("c", &["digger"]);
    scratch.compile("without_seccomp.c", "old", &["-DMISSING=SYS_landlock_create_ruleset"]);
    let joust = |line: &str| scratch.shell(&format!("./old {} {line}", binary().display()));
    joust("match mineopoly digger random").refuses("--unconfined-builds");
    joust("match mineopoly digger random --unconfined").refuses("Landlock is missing");
    joust("match mineopoly digger random --unconfined-builds").exits(0);
    joust("match mineopoly miner random").exits(0);
    joust("doctor").exits(0).says("builds cannot be confined");
    scratch.joust("doctor").exits(0).says("Landlock     version").says("Rust         rustc 1.");
}
