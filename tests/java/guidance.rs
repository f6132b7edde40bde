//! What a student who writes Java is told.

use joust_tests::{Scratch, files_in};
use serde_json::json;

use crate::projects::{act, add_fixtures, add_strategy, rogue, unit_test};

#[test]
fn a_part_of_a_project_leads_to_its_folder() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang java").exits(0);
    let package = "digger/src/main/java/mineopoly_three/competition";
    let ran = scratch.joust(&format!("check mineopoly {package}/Strategy.java"));
    ran.exits(1).says("name the project's folder, digger\n");
    for command in ["match mineopoly . random", "check mineopoly .", "grade mineopoly ."] {
        let ran = scratch.shell(&format!("cd {package}; joust {command}"));
        ran.refuses("one package of a project; name the project's folder, ../../../../..\n");
    }
    let ran = scratch.joust("check mineopoly digger/src/main/java/mineopoly_three");
    ran.refuses("name the project's folder, digger\n");
    add_strategy(&scratch, "bare", "strategy.Old", "");
    let ran = scratch.joust("check mineopoly bare/mineopoly_three/strategy");
    ran.refuses("name the project's folder, bare\n");
    // Nothing says that this is not the student's own folder.
    scratch.joust("match mineopoly bare/mineopoly_three random --size 10").exits(0);
    let ran = scratch.joust("match mineopoly digger random --size 10").exits(0);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
}

#[test]
fn code_that_compiles_only_at_home_gets_a_line_on_the_cause() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang java").exits(0);
    let sources = "digger/src/main/java";
    std::fs::remove_dir_all(scratch.path(format!("{sources}/mineopoly_three/competition")))
        .unwrap();
    let view = format!("{sources}/mineopoly_three/strategy/PlayerBoardView.java");
    let added = "public int getSide() { return rows.length; } public Point getYourLocation()";
    scratch.write(&view, scratch.read(&view).replace("public Point getYourLocation()", added));
    let errors = |code: &[&str]| {
        let parameters =
            "mineopoly_three.strategy.PlayerBoardView view, java.util.List<String> list";
        let members = format!("void dig({parameters}) {{\n{} }}", code.join("\n"));
        add_strategy(&scratch, sources, "competition.Digger", &members);
        let ran = scratch.joust("check mineopoly digger").exits(1);
        ran.out
            .lines()
            .filter(|line| line.contains("error: "))
            .map(String::from)
            .collect::<Vec<_>>()
    };

    // No JDK has the last, so it stands for `getFirst` on each.
    let lines = errors(&[
        "view.getSide();",
        "com.google.common.collect.Lists.reverse(list);",
        "list.getNth();",
    ]);
    let causes = ["Joust uses its own PlayerBoardView", "and no other library", "This is JDK "];
    for (line, cause) in lines.iter().zip(causes) {
        assert!(line.contains(cause), "{line}");
    }
    assert_eq!(lines.len(), 3);

    let typos =
        errors(&["view.getSied();", "mineopoly_three.tools.Lists.reverse(list);", "dug();"]);
    assert!(typos.len() == 3 && !typos.iter().any(|line| line.contains(". ")), "{typos:?}");
}

const HELPERS: &str = "int measure(String ore) { return ore.length(); }
    void plan() { try { measure(null); } catch (Exception cause) { throw new IllegalStateException(\"no plan\", cause); } }
    void spin() { while (size > 0) {} }
    int down(int n) { return down(n) + 1; }";

#[test]
fn an_exception_has_the_students_own_frames_and_javas_words() {
    let scratch = Scratch::default();
    rogue(&scratch, &["plan();"], HELPERS);
    let lines = [
        "exception in getTurnAction at turn 2: threw java.lang.IllegalStateException at Rogue.java:12: no plan",
        "at Rogue.plan(Rogue.java:12)",
        "at Rogue.act(Rogue.java:3)",
        "at Rogue.getTurnAction(Rogue.java:8)",
        "Caused by: java.lang.NullPointerException",
    ];
    let shown = lines.join("\n        ");
    let line = "match mineopoly rogue random --size 10 --save g.json --html g.html";
    scratch.joust(line).exits(0).says(&shown).says("at Rogue.measure(Rogue.java:11)");
    scratch.joust("replay g.json").exits(0).says(&shown);
    assert!(scratch.read("g.html").contains(&lines[1..].join("\n")));
    let fault = scratch.saved("g.json")["outcome"]["fault"].take();
    assert_eq!(json!([fault["kind"], fault["call"]]), json!(["panic", "turn_action"]));

    scratch.json("run mineopoly rogue random --rounds 1 --sizes 10 --out run");
    scratch.joust("report run --html site --named --feedback feedback").exits(0);
    assert!(scratch.read("feedback/rogue/index.html").contains(lines[1]));
    for (name, page) in files_in(&scratch.path("site")) {
        assert!(!page.contains("Rogue.plan"), "{name}");
    }
}

#[test]
fn an_endless_loop_or_recursion_says_where_it_was() {
    let scratch = Scratch::default();
    rogue(&scratch, &["spin();", "down(0);"], HELPERS);
    for flags in ["--cpu-limit 1", "--cpu-limit 1 --unconfined"] {
        let fault = act(&scratch, 0, flags)["outcome"]["fault"].take();
        assert_eq!(fault["heading"], "out of time in getTurnAction");
        assert_eq!(fault["trace"][0], "at Rogue.spin(Rogue.java:14)", "{fault}");
        assert_eq!(fault["trace"][1], "at Rogue.act(Rogue.java:3)");
    }
    let fault = act(&scratch, 1, "")["outcome"]["fault"].take();
    assert_eq!(fault["trace"][1], "at Rogue.down(Rogue.java:15)", "{fault}");
}

#[test]
fn check_tries_the_class_that_is_graded_too() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "s01/src", "competition.Digger", "");
    let check = || scratch.joust("check mineopoly s01 --cpu-limit 20");
    assert!(!check().exits(0).out.contains("joust grade"));

    add_strategy(&scratch, "s01/src", "strategy.Miner", "int depth = 1 / size;");
    let ran = check()
        .exits(1)
        .says("mineopoly_three.strategy.Miner fails, with exception in the constructor");
    assert!(!ran.out.contains("panic"), "{}", ran.out);
    add_strategy(&scratch, "s01/src", "strategy.Miner", "broken");
    check().exits(1).says("FAIL  has another class for `joust grade`: it does not compile");
    add_strategy(&scratch, "s01/src", "strategy.Miner", "");
    check().exits(0).says("falls short of the test's target").says("read the warnings");
    add_fixtures(&scratch, "s01/src", &["Miner"]);
    check().exits(0).says("ok    has another class");
}

#[test]
fn a_turn_becomes_a_junit_test_in_which_the_entry_does_the_same() {
    let agent = "package assignment1; public class FirstEvaluator extends Agent { \
        public FirstEvaluator(Board board) { super(board); } \
        public Move getMove() { return board.getPossibleMoves().get(0); } }";
    let dropper = "package joust_game; public class Strategy implements GamePlayer { \
        public int act(Json view, int[] legal, java.util.Random random) { \
        return legal[view.get(\"step\").asInt() % legal.length]; } }";
    for (game, own, package) in [
        ("mineopoly", "", "mineopoly_three.competition"),
        ("musketeers", "", "assignment1"),
        ("musketeers", agent, "assignment1"),
        ("four.so", dropper, "joust_game"),
    ] {
        let scratch = Scratch::default();
        scratch.copy_library("connect_four", "four.so");
        scratch.joust(&format!("new {game} digger --lang java")).exits(0);
        let mut flags = "--turn 11";
        if game == "four.so" {
            scratch.write("digger/src/main/java/joust_game/Strategy.java", own);
            flags = "--turn 5 --rules four.so --lang java";
        } else if !own.is_empty() {
            scratch.write("digger/src/assignment1/FirstEvaluator.java", own);
        }
        scratch.json(&format!("match {game} random digger --seed 1 --save g.json"));
        let test = scratch.joust(&format!("replay g.json --test --seat 1 {flags}")).exits(0).out;
        // The assertion that it suggests must fail, since the entry has not changed.
        scratch.write("digger/test/ReplayTest.java", test.replace("// assertNot", "assertNot"));
        let ran = unit_test(&scratch, "digger", &format!("{package}.ReplayTest"));
        ran.exits(1).says("Values should be different");
    }
}
