package assignment1;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/**
 * Plays an {@link Agent}, or a {@link BoardEvaluator} under a greedy one, in a game and in the
 * simulator. It uses only what the course's own {@link Board} has too.
 */
class JoustPlayer {

    static final int SIZE = 5;
    private static final int NO_MOVE = -1;

    final Board board = new Board();
    final Object entry;

    /** Its return type differs between repositories, so it is called by reflection. */
    private final Method evaluate;

    JoustPlayer(Class<?> type) throws ReflectiveOperationException {
        if (Agent.class.isAssignableFrom(type)) {
            entry = construct(type.getDeclaredConstructor(Board.class), board);
            evaluate = null;
        } else {
            entry = construct(type.getDeclaredConstructor());
            evaluate = type.getMethod("evaluateBoard", Board.class);
            evaluate.setAccessible(true);
        }
    }

    /** The number of the move that it chooses on its board. */
    final int choose() throws ReflectiveOperationException {
        return codeOf(entry instanceof Agent agent ? agent.getMove() : bestMove());
    }

    /** Sets every cell, which also mends whatever an agent has done to the pieces. */
    static void place(Board board, int musketeers, int guards) {
        for (int index = 0; index < SIZE * SIZE; index++) {
            Cell cell = board.board[index / SIZE][index % SIZE];
            if (((musketeers >> index) & 1) != 0) {
                cell.setPiece(new Musketeer());
            } else {
                cell.setPiece(((guards >> index) & 1) != 0 ? new Guard() : null);
            }
        }
    }

    /** The number that the engine has for a move. */
    static int codeOf(Move move) {
        if (move == null) {
            return NO_MOVE;
        }
        int from = indexOf(move.fromCell);
        int to = indexOf(move.toCell);
        return from < 0 || to < 0 ? NO_MOVE : from * SIZE * SIZE + to;
    }

    /** Of equal moves, the first is kept. */
    private Move bestMove() throws ReflectiveOperationException {
        double sign = board.getTurn() == Piece.Type.MUSKETEER ? 1 : -1;
        Move best = null;
        double bestScore = 0;
        for (Move move : board.getPossibleMoves()) {
            Board next = new Board(board);
            // A student's own board may change the cells that a move holds.
            next.move(new Move(move));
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

    private static Object construct(Constructor<?> constructor, Object... arguments)
        throws ReflectiveOperationException {
        constructor.setAccessible(true);
        return constructor.newInstance(arguments);
    }
}
