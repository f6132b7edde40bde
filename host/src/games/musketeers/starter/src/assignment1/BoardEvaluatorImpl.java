package assignment1;

import java.util.HashSet;
import java.util.Set;

/**
 * A Three Musketeers entry. Joust tries each legal move, and plays the one whose board this scores
 * best for its side.
 *
 * <p>It only counts the musketeers' rows and columns. To look further ahead, add a subclass of
 * {@link Agent}, which then plays instead.
 */
public class BoardEvaluatorImpl implements BoardEvaluator {

    /** A higher score favours the musketeers. */
    @Override
    public double evaluateBoard(Board board) {
        if (board.isGameOver()) {
            return board.getWinner() == Piece.Type.MUSKETEER ? 100 : -100;
        }
        Set<Integer> rows = new HashSet<>();
        Set<Integer> columns = new HashSet<>();
        for (Cell cell : board.getMusketeerCells()) {
            rows.add(cell.getCoordinate().row);
            columns.add(cell.getCoordinate().col);
        }
        return rows.size() + columns.size();
    }
}
