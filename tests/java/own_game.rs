//! Entries in Java for a course's own game.

use joust_tests::{Ran, Scratch, assert_holds, binary};

use crate::projects::{java_files, junit, tool, unit_test};

const STRATEGY: &str = "dropper/src/main/java/joust_game/Strategy.java";

/// A folder with `four.so`, and the starter for it in `dropper`.
fn with_starter() -> Scratch {
    let scratch = Scratch::default();
    scratch.copy_library("connect_four", "four.so");
    scratch.joust("new four.so dropper --lang java").exits(0);
    scratch
}

#[test]
fn the_starter_passes_its_test_and_is_ready() {
    let scratch = with_starter();
    let mut javac = tool(&scratch, "javac");
    javac.args(["-Xlint:all,-path", "-Werror", "-d", "dropper/classes", "-cp", &junit()]);
    Ran::from(javac.args(java_files(&scratch.path("dropper")))).exits(0);
    let mut java = tool(&scratch, "java");
    java.current_dir(scratch.path("dropper")).args(["-cp", &format!("classes:{}", junit())]);
    java.args(["org.junit.runner.JUnitCore", "joust_game.StrategyTest"]);
    Ran::from(java.env("JOUST", binary())).exits(0).says("OK (2 tests)");

    scratch.joust("check four.so dropper").exits(0).says("yes, it is plain");
    let [alone, together] = [1, 128].map(|size| {
        let line = format!("match four.so dropper random --games 6 --seed 1 --bout-size {size}");
        scratch.joust(&line).exits(0).out.lines().take(6).collect::<String>()
    });
    assert_eq!(alone, together);
    scratch
        .joust("match musketeers dropper random")
        .refuses("it is an entry for a course's own game");
}

#[test]
fn an_entry_reads_json_and_is_told_what_a_view_lacks() {
    let scratch = with_starter();
    let source = r#"package joust_game;
        public class Strategy implements GamePlayer {
            public void begin(int seat, Json configuration) {
                Json json = Json.parse(" {\"a\\\"}\" : [ [1, -2], [] ,[3.0e1]], \"s\":\"\\u00e9\\n\\\\\", \"n\":null, \"t\":true}");
                System.out.println(seat + " " + configuration.get("inarow").asInt() + " " + json.keys() + " "
                    + java.util.Arrays.deepToString(json.get("a\"}").asGrid()) + " "
                    + json.get("s").asString().equals("\u00e9\n\\") + json.get("n").isNull() + json.get("t").asBoolean());
            }
            public int act(Json view, int[] legalActions, java.util.Random random) {
                return view.get("step").asInt() < 3 ? view.get("board").size() - 36 : view.get("marc").asInt();
            }
        }"#;
    scratch.write(STRATEGY, source);
    let fault =
        scratch.json("match four.so random dropper --seed 1 --save game.json")["fault"].take();
    assert_holds(&fault["message"], "no field marc, only [legal_actions, board, mark, ");
    assert_holds(&fault["message"], "Strategy.java:10");
    let record = scratch.saved("game.json");
    assert_eq!(record["actions"].as_str().unwrap().split(' ').nth(1), Some("6"));
    let printed = &record["players"][1]["output"][0]["text"];
    assert_holds(printed, "1 4 [a\"}, s, n, t] [[1, -2], [], [30]] truetruetrue");
}

#[test]
fn a_whole_game_in_a_test_is_the_game_that_joust_plays() {
    let scratch = with_starter();
    let source = r#"package joust_game; import static org.junit.Assert.*; import joust.game.Simulator;
        public class OwnTest { @org.junit.Test public void test() {
            Simulator start = new Simulator("four.so", -3), game = start.copy();
            game.step(6);
            assertEquals(0, start.toAct());
            assertEquals(1, game.view(1).get("board").asInts()[41]);
            assertEquals(7, game.getLegalActions().length);
            System.out.println(assertThrows(IllegalArgumentException.class, () -> game.step(7)).getMessage());
            int winner = start.play("random", new Strategy());
            assertEquals(0, start.getLegalActions().length);
            System.out.println("won by " + winner + " on " + start.view(0).get("board"));
        } }"#;
    scratch.write("dropper/src/test/java/joust_game/OwnTest.java", source);
    let winner = &scratch.json("match four.so random dropper --seed -3 --save g.json")["winner"];
    let end = scratch.json("replay g.json --rules four.so");
    unit_test(&scratch, "dropper", "joust_game.OwnTest")
        .exits(0)
        .says("7 is none of the legal actions, which are 0 1 2 3 4 5 6")
        .says(&format!("won by {winner} on {}", end["views"][0]["board"]));
}
