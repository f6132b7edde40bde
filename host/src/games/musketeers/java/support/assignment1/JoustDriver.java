package assignment1;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import joust.Driver;

/**
 * Plays an {@link Agent}, or a {@link BoardEvaluator} under a greedy one. It is in the library's
 * package so that one loader defines the library and the entry.
 */
public final class JoustDriver implements Driver {

    private static final int SIZE = 5;
    private static final int NO_MOVE = -1;

    private final Board board = new Board();
    private final Object entry;

    /** Its return type differs between repositories, so it is called by reflection. */
    private final Method evaluate;

    public JoustDriver(Class<?> type) throws ReflectiveOperationException {
        if (Agent.class.isAssignableFrom(type)) {
            entry = Driver.construct(type.getDeclaredConstructor(Board.class), board);
            evaluate = null;
        } else {
            entry = Driver.construct(type.getDeclaredConstructor());
            evaluate = type.getMethod("evaluateBoard", Board.class);
            evaluate.setAccessible(true);
        }
    }

    @Override
    public String name() {
        return entry.getClass().getSimpleName();
    }

    /** The one operation chooses a move, given a `RawPosition`. */
    @Override
    public int call(int operation, ByteBuffer data) throws ReflectiveOperationException {
        setUp(
            data.getInt(),
            data.getInt(),
            data.getInt() == 0 ? Piece.Type.MUSKETEER : Piece.Type.GUARD
        );
        Move move = entry instanceof Agent agent ? agent.getMove() : bestMove();
        if (move == null) {
            return NO_MOVE;
        }
        int from = indexOf(move.fromCell);
        int to = indexOf(move.toCell);
        return from < 0 || to < 0 ? NO_MOVE : from * SIZE * SIZE + to;
    }

    /** This also mends whatever the agent has done to the board. */
    private void setUp(int musketeers, int guards, Piece.Type turn) {
        for (int index = 0; index < SIZE * SIZE; index++) {
            Cell cell = board.board[index / SIZE][index % SIZE];
            if (((musketeers >> index) & 1) != 0) {
                cell.setPiece(new Musketeer());
            } else {
                cell.setPiece(((guards >> index) & 1) != 0 ? new Guard() : null);
            }
        }
        board.resume(turn);
    }

    /** Of equal moves, the first is kept. */
    private Move bestMove() throws ReflectiveOperationException {
        double sign = board.getTurn() == Piece.Type.MUSKETEER ? 1 : -1;
        Move best = null;
        double bestScore = 0;
        for (Move move : board.getPossibleMoves()) {
            Board next = new Board(board);
            next.move(move);
            double score = sign * ((Number) evaluate.invoke(entry, next)).doubleValue();
            if (best == null || score > bestScore) {
                best = move;
                bestScore = score;
            }
        }
        return best;
    }

    private static int indexOf(Cell cell) {
        if (cell == null) {
            return -1;
        }
        Coordinate at = cell.getCoordinate();
        return at.row < 0 || at.col < 0 || at.row >= SIZE || at.col >= SIZE
            ? -1
            : at.row * SIZE + at.col;
    }
}
