//! The courses' classes behave as entries expect.

use joust_tests::Scratch;
use serde_json::Value;

use crate::projects::{add_fixtures, add_strategy, game, games, printed};

#[test]
fn a_port_of_the_miner_plays_the_miners_games() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "port/src", &["Idle", "Miner"]);
    scratch.copy_library("mineopoly_blocker", "blocker.so");
    scratch.c_entry("c.so", &[]);
    let actions = |entries: &str, size| -> Vec<Value> {
        let arguments = format!("mineopoly {entries} --size {size} --seed 3 --cpu-limit 60");
        games(&scratch, &arguments, 3).iter().map(|game| game["actions"].clone()).collect()
    };
    for (entries, size) in
        [("{} {}", 14), ("blocker.so {}", 20), ("{} c.so", 11), ("random {}", 32)]
    {
        let [java, native] =
            ["port", "miner"].map(|twin| actions(&entries.replace("{}", twin), size));
        assert!(native[0].as_str().unwrap().len() > 100);
        assert_eq!(java, native, "{entries}");
    }
}

#[test]
fn the_random_strategy_is_the_built_in() {
    let scratch = Scratch::default();
    add_strategy(&scratch, "dice/src", "util.Unused", "");
    let source = "package mineopoly_three.competition;
        public class Dice extends mineopoly_three.strategy.RandomStrategy {}";
    scratch.write("dice/src/mineopoly_three/competition/Dice.java", source);
    let [java, native] = ["dice", "random"]
        .map(|entry| game(&scratch, &format!("mineopoly miner {entry} --seed -5")));
    assert_eq!(java["actions"], native["actions"]);
    assert_eq!(java["players"][1]["name"], "RandomStrategy");
}

#[test]
fn views_and_prices_are_as_on_the_courses_engine() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "inspector/src", &["Idle", "Miner", "Inspector"]);
    for size in [14, 17] {
        let flags = format!("--size {size} --seed 7 --cpu-limit 60");
        let record = game(&scratch, &format!("mineopoly inspector inspector {flags}"));
        assert_eq!(record["outcome"]["fault"], Value::Null);
    }
}

#[test]
fn items_lie_in_the_order_of_their_arrival() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "stacker/src", &["Idle", "Stacker"]);
    let record = game(&scratch, "mineopoly stacker random --size 20 --seed 1");
    assert_eq!(printed(&record), "gem autominer autominer gem ");
}

#[test]
fn an_agent_searches_on_the_live_board() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "searcher/src", &["Searcher"]);
    for record in games(&scratch, "musketeers searcher searcher --seed 1", 2) {
        assert_eq!(record["outcome"]["fault"], Value::Null);
        let first = "[E1-E2, E1-D1, C3-C2, C3-D3, C3-C4, C3-B3, A5-A4, A5-B5][";
        assert!(printed(&record).starts_with(first), "{record}");
        assert!(record["actions"].as_str().unwrap().starts_with("A5-B5 A4-A5"), "{record}");
    }
}

#[test]
fn an_evaluator_of_either_type_plays_the_first_of_its_best_moves() {
    let scratch = Scratch::default();
    for (score, with_interface) in [("int", true), ("double", false)] {
        let source = format!(
            "package assignment1; public class BoardEvaluatorImpl implements BoardEvaluator {{
                public {score} evaluateBoard(Board board) {{
                    return board.board[2][2].hasPiece() ? 0 : 1;
                }}
            }}"
        );
        scratch.write(format!("{score}/src/assignment1/BoardEvaluatorImpl.java"), source);
        if with_interface {
            let interface =
                "package assignment1; interface BoardEvaluator { int evaluateBoard(Board b); }";
            scratch.write("int/src/assignment1/BoardEvaluator.java", interface);
        }
        // The student's own rules and the course's agents do not play.
        scratch.write(
            format!("{score}/src/assignment1/Board.java"),
            "package assignment1; class Board {}",
        );
        for agent in ["GreedyAgent", "HumanAgent", "RandomAgent"] {
            let source = format!("package assignment1; class {agent} extends Agent {{}}");
            scratch.write(format!("{score}/src/assignment1/{agent}.java"), source);
        }
        let record = game(&scratch, &format!("musketeers {score} {score}"));
        // The musketeers empty the centre, and the guards fill it again.
        assert!(record["actions"].as_str().unwrap().starts_with("C3-C2 B3-C3"), "{record}");
        assert_eq!(record["outcome"]["fault"], Value::Null);
    }
}
