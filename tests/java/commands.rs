//! Java entries in each command, the JDK, and new projects.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::time::Duration;

use joust_tests::{Ran, Scratch, assert_holds, binary, column};
use serde_json::json;

use crate::projects::{add_fixtures, add_strategy, jar, unit_test};

/// Its assignment is the miner, and its entry for the competition throws.
fn with_two_strategies(scratch: &Scratch, project: &str) {
    let source_root = format!("{project}/src");
    add_fixtures(scratch, &source_root, &["Miner"]);
    add_strategy(
        scratch,
        &source_root,
        "competition.Risky",
        "{ if (size == 0) throw new Error(); }",
    );
}

#[test]
fn grade_prefers_the_assignments_strategy() {
    let scratch = Scratch::default();
    with_two_strategies(&scratch, "s01");
    let ran = scratch.joust("grade mineopoly s01 --games 1 --seed 1 --cpu-limit 20").exits(0);
    assert!(ran.err.contains("s01 plays the class mineopoly_three.strategy.Miner"), "{}", ran.err);

    // The line that plays a failed game again names the class that failed.
    add_strategy(&scratch, "s01/src", "strategy.Miner", "int depth = 1 / size;");
    let line = "grade mineopoly s01 --games 1 --seed 1 --out grades";
    scratch.joust(line).exits(1).says("s01:class=mineopoly_three.strategy.Miner");
    scratch.json("run mineopoly s01 random --rounds 1 --sizes 10 --out run");
    scratch.joust("report run --feedback feedback --grades grades").exits(0);
    let page = scratch.read("feedback/s01/index.html");
    assert!(page.contains(".:class=mineopoly_three.strategy.Miner"));
}

#[test]
fn projects_and_jars_are_collected_run_and_graded() {
    let scratch = Scratch::default();
    with_two_strategies(&scratch, "class/s01");
    with_two_strategies(&scratch, "packed");
    jar(&scratch, "packed", "class/s02.jar");
    add_strategy(&scratch, "class/s03/src", "competition.Digger", "broken");
    add_strategy(&scratch, "class/s04/src", "competition.Digger", "broken");
    add_fixtures(&scratch, "class/s04/src", &["Miner"]);

    let collect =
        || scratch.joust("collect mineopoly class --out entries --json").json()["entries"].take();
    let rows = collect();
    assert_eq!(column(&rows, "status"), json!(["built", "built", "failed", "built"]));
    assert_holds(&rows[2]["reason"], "Digger.java:2");
    let again = collect();
    assert_eq!(column(&again, "status"), json!(["unchanged", "unchanged", "failed", "unchanged"]));
    for rows in [&rows, &again] {
        assert_holds(&rows[3]["notes"][0], "cannot compete");
    }
    std::fs::remove_dir_all(scratch.path("class")).unwrap();

    let run = scratch.json("run mineopoly entries random --rounds 1 --sizes 10");
    assert_eq!(column(&run["rejected"], "entry"), json!(["s03", "s04"]));
    assert_eq!(run["standings"][0]["entry"], "random");
    let grades = scratch.joust("grade mineopoly entries --games 1 --seed 1 --cpu-limit 20 --json");
    assert_eq!(
        column(&grades.exits(1).json_lines().into(), "passed"),
        json!([true, true, false, true])
    );
    let line = "match mineopoly entries/s01:class=Miner random --size 10";
    assert_eq!(scratch.json(line)["winner"], 0);
}

#[test]
fn a_new_project_passes_its_test_and_the_check() {
    for (game, test) in [
        ("mineopoly", "mineopoly_three.competition.StrategyTest"),
        ("musketeers", "assignment1.BoardEvaluatorImplTest"),
    ] {
        let scratch = Scratch::default();
        scratch.joust(&format!("new {game} digger --lang java")).exits(0).says("mvn test");
        assert!(scratch.read("digger/pom.xml").contains("<artifactId>digger</artifactId>"));
        unit_test(&scratch, "digger", test).exits(0).says("OK (");
        scratch.joust(&format!("check {game} digger --cpu-limit 20")).exits(0).says("the class ");
    }
}

#[test]
fn only_a_java_entry_needs_the_jdk() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src", "competition.Digger", "");
    scratch.write("old/release", "JAVA_VERSION=\"1.8.0_392\"\n");
    let without = |line: &str, home: &str| {
        Ran::from(scratch.command(line).env("PATH", "/nowhere").env("JAVA_HOME", home))
    };
    without("match mineopoly miner random", "").exits(0);
    without("run mineopoly s01 miner", "").refuses("not on the PATH; install a JDK, version 17");
    without("grade mineopoly s01", "old").refuses("in JAVA_HOME, old is version 1.8.0_392");
    without("doctor", "").exits(0).says("install a JDK");
    scratch.joust("doctor").exits(0).says("Java").says("JDK ");
}

#[test]
fn a_jvm_that_cannot_start_is_no_entrys_fault() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src", "competition.Digger", "");
    scratch.joust("match mineopoly s01 random --size 10").exits(0);
    let line = format!("ulimit -v 700000; {} match mineopoly s01 random", binary().display());
    scratch.shell(&line).refuses("No entry is to blame");
}

#[test]
fn a_debugger_can_attach() {
    const HANDSHAKE: &[u8; 14] = b"JDWP-Handshake";
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src", "competition.Digger", "");
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let command = |flags: &str| {
        let mut command = scratch.command(&format!("match mineopoly s01 random --size 10 {flags}"));
        command.env("JOUST_JAVA_DEBUG", address.port().to_string());
        command
    };
    Ran::from(&mut command("")).refuses("--in-process");

    let mut joust =
        command("--in-process").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut debugger = loop {
        assert!(joust.try_wait().unwrap().is_none(), "it did not wait");
        match TcpStream::connect(address) {
            Ok(stream) => break stream,
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
        }
    };
    let mut answer = [0; HANDSHAKE.len()];
    debugger.write_all(HANDSHAKE).and_then(|()| debugger.read_exact(&mut answer)).unwrap();
    assert_eq!(&answer, HANDSHAKE);
    // The game goes on when the debugger leaves, once it has heard that the JVM has started.
    debugger.read_exact(&mut [0]).unwrap();
    drop(debugger);
    assert!(joust.wait().unwrap().success());
}
