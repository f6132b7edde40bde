package assignment1;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class BoardEvaluatorImplTest {

    @Test
    public void twoMusketeersInARowAreWorseOff() {
        Board start = new Board();
        Board closer = new Board(start);
        closer.move(new Move(closer.board[0][4], closer.board[1][4]));
        closer.move(new Move(closer.board[2][2], closer.board[1][2]));

        BoardEvaluator evaluator = new BoardEvaluatorImpl();
        assertTrue(evaluator.evaluateBoard(closer) < evaluator.evaluateBoard(start));
    }

    @Test
    public void musketeersMostlyBeatRandomGuards() {
        int percent = 0;
        for (int game = 0; game < 100; game++) {
            Piece.Type winner = JoustSimulator.opening(game).play(
                BoardEvaluatorImpl.class,
                "random"
            );
            percent += winner == Piece.Type.MUSKETEER ? 1 : 0;
        }
        assertTrue("it won " + percent + "%", percent > 50);
    }
}
