//! The Three Musketeers library and its simulator.

use joust_tests::{Scratch, assert_holds, final_boards};

use crate::projects::unit_test;

#[test]
fn an_entry_can_ask_for_the_turn_as_text_and_save_the_board() {
    let scratch = Scratch::default();
    let agent = r#"package assignment1;
        public class Asker extends Agent {
            public Asker(Board board) { super(board); }
            public Move getMove() {
                board.saveBoard();
                System.out.println("I play " + board.getTurn().getType() + ".");
                return board.getPossibleMoves().get(0);
            }
        }"#;
    scratch.write("s01/src/assignment1/Asker.java", agent);
    let game = scratch.json("match musketeers s01 s01 --seed 1 --save game.json");
    assert!(game["fault"].is_null(), "{game}");
    scratch.joust("replay game.json --output").says("I play MUSKETEER.").says("I play GUARD.");
}

fn project_with_test(body: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.joust("new musketeers athos --lang java").exits(0);
    let source = format!(
        "package assignment1; import static org.junit.Assert.*; import java.util.*;
        public class OwnTest {{ @org.junit.Test public void test() {{ {body} }} }}"
    );
    scratch.write("athos/test/assignment1/OwnTest.java", source);
    scratch
}

/// The course's `Board` has rules of its own, since its cells can be changed at will.
#[test]
fn the_courses_board_agrees_with_the_engine() {
    let body = r#"Random random = new Random(1);
        Set<Piece.Type> winners = new HashSet<>();
        for (int count = 0; count < 300; count++) {
            JoustSimulator game = new JoustSimulator(count);
            for (Board board = new Board(); ; ) {
                assertEquals(game.toString(), board.getTurn() + "\n" + board.toString().strip());
                assertEquals(game.toString(), JoustSimulator.fromBoard(game.getBoard()).toString());
                assertEquals(game.isGameOver(), board.isGameOver());
                assertEquals(game.getWinner(), board.getWinner());
                if (game.isGameOver()) break;
                List<Move> moves = game.getPossibleMoves();
                assertEquals(new TreeSet<>(moves.stream().map(Move::toString).toList()),
                    new TreeSet<>(board.getPossibleMoves().stream().map(Move::toString).toList()));
                Move move = moves.get(random.nextInt(moves.size()));
                assertTrue(board.isValidMove(move));
                game.copy().step(moves.get(0));
                game.step(move);
                board.move(move);
            }
            winners.add(game.getWinner());
        }
        assertEquals(2, winners.size());"#;
    unit_test(&project_with_test(body), "athos", "assignment1.OwnTest").exits(0);
}

#[test]
fn a_whole_game_in_a_test_is_the_game_that_joust_plays() {
    let body = r#"for (int number = 0; number < 3; number++) {
            JoustSimulator first = JoustSimulator.opening(number), second = first.copy();
            first.play(BoardEvaluatorImpl.class, "random");
            second.play("greedy", BoardEvaluatorImpl.class);
            System.out.println((first + "/" + second).replace(" ", "").replaceAll("[A-Z]{9}|GUARD|\n", ""));
        }
        JoustSimulator game = new JoustSimulator(1);
        Cell[] top = game.getBoard().board[0];
        for (Runnable wrong : new Runnable[] {
            () -> game.step(new Move(top[0], top[1])),
            () -> game.play(BoardEvaluatorImpl.class, "best"),
            () -> game.ask(String.class),
        }) System.out.println(assertThrows(IllegalArgumentException.class, wrong::run).getMessage());"#;
    let scratch = project_with_test(body);
    let ran = unit_test(&scratch, "athos", "assignment1.OwnTest").exits(0);
    let [first, second] = ["athos random", "greedy athos"].map(|it| final_boards(&scratch, it, 3));
    for (first, second) in first.iter().zip(second) {
        assert!(ran.out.contains(&format!("{first}/{second}\n")), "{first}/{second}: {}", ran.out);
    }
    ran.says("A1-B1 is illegal: the musketeers have no piece on A1")
        .says("no built-in \"best\", only random, greedy, perfect")
        .says("a player is an Agent");
}

#[test]
fn an_entry_that_looks_ahead_on_the_engine_is_plain_and_cannot_ask_a_builtin() {
    let scratch = Scratch::default();
    let agent = |body: &str| {
        format!(
            "package assignment1; public class Seer extends Agent {{
            public Seer(Board board) {{ super(board); }}
            public Move getMove() {{ JoustSimulator game = JoustSimulator.fromBoard(board); {body} }} }}"
        )
    };
    let seer = "for (Move move : game.getPossibleMoves()) {
            JoustSimulator next = game.copy();
            next.step(move);
            if (next.getWinner() == game.getTurn()) return move;
        }
        return game.getPossibleMoves().get(0);";
    scratch.write("seer/src/assignment1/Seer.java", agent(seer));
    scratch.joust("check musketeers seer").exits(0).says("yes, it is plain");
    let cheat = r#"game.play("perfect", Seer.class); return null;"#;
    scratch.write("cheat/src/assignment1/Seer.java", agent(cheat));
    let game = scratch.json("match musketeers cheat random");
    assert_holds(&game["fault"]["message"], "only a unit test can simulate a built-in");
}
