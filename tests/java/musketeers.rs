//! The members of the Three Musketeers library that only some entries call.

use joust_tests::Scratch;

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
