package assignment1;

import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import joust.Engine;

/**
 * A game on the engine that Joust itself plays on. An entry can look ahead with it, and a unit test
 * can play whole games:
 *
 * <pre>{@code
 * JoustSimulator game = JoustSimulator.opening(7);
 * assertEquals(Piece.Type.MUSKETEER, game.play(BoardEvaluatorImpl.class, "random"));
 * }</pre>
 *
 * <p>An illegal move throws an {@link IllegalArgumentException} that says why.
 */
public final class JoustSimulator {

    /** Each request starts with the game's name and the version of these layouts. */
    private static final String ADDRESS = "musketeers\n\1";

    private static final int SUCCESSORS = 0;
    private static final int PLAY = 1;
    private static final int PARSE = 2;
    private static final int OPENING = 3;

    private static final int SIZE = JoustPlayer.SIZE;
    private static final int CELLS = SIZE * SIZE;

    /** A position as the engine gives it, with the move that led to it. Copies of a game share these. */
    private record Node(Node before, int move, int musketeers, int guards, int turn, int winner) {
        static Node read(Node before, ByteBuffer from) {
            int move = from.getInt();
            return new Node(
                before,
                move,
                from.getInt(),
                from.getInt(),
                from.getInt(),
                from.getInt()
            );
        }
    }

    private final long seed;
    private Node now;

    /** The game that {@code joust match --seed SEED} starts. The seed is that of the built-ins. */
    public JoustSimulator(long seed) {
        this(seed, parse("MUSKETEER", "OOOOX", "OOOOO", "OOXOO", "OOOOO", "XOOOO").now);
    }

    private JoustSimulator(long seed, Node now) {
        this.seed = seed;
        this.now = now;
    }

    /** The game with this number in {@code joust match --openings --seed 0}, counted from 0. */
    public static JoustSimulator opening(int number) {
        return new JoustSimulator(number, Node.read(null, call(OPENING, number)));
    }

    /** The game that a board shows. The board stays as it is. */
    public static JoustSimulator fromBoard(Board board) {
        int[] pieces = new int[2];
        for (int index = 0; index < CELLS; index++) {
            Piece piece = cellAt(board, index).getPiece();
            if (piece != null) {
                pieces[codeOf(piece.getType())] |= 1 << index;
            }
        }
        ByteBuffer answer = call(SUCCESSORS, pieces[0], pieces[1], codeOf(board.getTurn()));
        return new JoustSimulator(0, Node.read(null, answer));
    }

    /** The game in a board file: MUSKETEER or GUARD, and then five rows of X, O and _. */
    public static JoustSimulator parse(String... lines) {
        byte[] text = String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
        return new JoustSimulator(0, Node.read(null, send(PARSE, text)));
    }

    /** The same game, which can go its own way from here. */
    public JoustSimulator copy() {
        return new JoustSimulator(seed, now);
    }

    /** A new board that shows the game. Changing it does not change the game. */
    public Board getBoard() {
        Board board = new Board();
        show(board);
        return board;
    }

    public Piece.Type getTurn() {
        return sideOf(now.turn);
    }

    /** Who has won, or null while the game goes on. */
    public Piece.Type getWinner() {
        return sideOf(now.winner);
    }

    public boolean isGameOver() {
        return getWinner() != null;
    }

    /** Every legal move, always in the same order, which is not a board's. A finished game has none. */
    public List<Move> getPossibleMoves() {
        ByteBuffer nodes = call(SUCCESSORS, now.musketeers, now.guards, now.turn);
        List<Move> moves = new ArrayList<>();
        // The first is the game as it stands.
        Node.read(null, nodes);
        while (nodes.hasRemaining()) {
            moves.add(moveOf(Node.read(null, nodes).move));
        }
        return moves;
    }

    /** Makes a move for the side to move. It may come from any board. */
    public void step(Move move) {
        step(JoustPlayer.codeOf(move));
    }

    /**
     * The move, such as {@code "C3-C4"}, that a subclass of {@link Agent} or a {@link BoardEvaluator}
     * would make, if that is legal. The game stays as it is.
     */
    public String ask(Class<?> player) {
        int move = seat(player).getAsInt();
        copy().step(move);
        return nameOf(move / CELLS) + "-" + nameOf(move % CELLS);
    }

    /** Lets two such classes play the rest of the game as Joust would, and gives the winner. */
    public Piece.Type play(Class<?> musketeers, Class<?> guards) {
        return finish(seat(musketeers), seat(guards));
    }

    /** In a unit test, the same against a built-in, such as {@code "random"} or {@code "greedy"}. */
    public Piece.Type play(Class<?> musketeers, String builtin) {
        return finish(seat(musketeers), seat(1, builtin));
    }

    /** The same as the guards. */
    public Piece.Type play(String builtin, Class<?> guards) {
        return finish(seat(0, builtin), seat(guards));
    }

    /** The game as a board file. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(now.turn == 0 ? "MUSKETEER" : "GUARD");
        for (int index = 0; index < CELLS; index++) {
            Piece piece = pieceAt(index);
            text.append(index % SIZE == 0 ? '\n' : ' ');
            text.append(piece == null ? '_' : piece instanceof Guard ? 'O' : 'X');
        }
        return text.toString();
    }

    private void step(int move) {
        now = Node.read(now, call(PLAY, now.musketeers, now.guards, now.turn, move));
    }

    private Piece.Type finish(IntSupplier musketeers, IntSupplier guards) {
        while (!isGameOver()) {
            step((now.turn == 0 ? musketeers : guards).getAsInt());
        }
        return getWinner();
    }

    private IntSupplier seat(Class<?> type) {
        try {
            JoustPlayer player = new JoustPlayer(type);
            return () -> choiceOf(player);
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    private int choiceOf(JoustPlayer player) {
        show(player.board);
        try {
            return player.choose();
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    private IntSupplier seat(int seat, String builtin) {
        return () -> {
            StringBuilder moves = new StringBuilder();
            Node start = now;
            for (; start.before != null; start = start.before) {
                moves.insert(0, start.move + " ");
            }
            Object board = new JoustSimulator(seed, start);
            byte[] move = Engine.ask("choice", seat, builtin, "musketeers", seed, "", board, moves);
            return Integer.parseInt(new String(move, StandardCharsets.UTF_8));
        };
    }

    /** The course's own board can only be given the turn by a move, and the winner by a question. */
    private void show(Board board) {
        if (board.getTurn() != getTurn()) {
            JoustPlayer.place(board, 0b01, 0b10);
            int from = codeOf(board.getTurn());
            board.move(new Move(cellAt(board, from), cellAt(board, from + 1)));
        }
        JoustPlayer.place(board, now.musketeers, now.guards);
        board.isGameOver();
    }

    private Move moveOf(int code) {
        return new Move(cellOf(code / CELLS), cellOf(code % CELLS));
    }

    private Cell cellOf(int index) {
        Cell cell = new Cell(new Coordinate(index / SIZE, index % SIZE));
        cell.setPiece(pieceAt(index));
        return cell;
    }

    private Piece pieceAt(int index) {
        if (((now.musketeers >> index) & 1) != 0) {
            return new Musketeer();
        }
        return ((now.guards >> index) & 1) != 0 ? new Guard() : null;
    }

    private static Cell cellAt(Board board, int index) {
        return board.board[index / SIZE][index % SIZE];
    }

    private static String nameOf(int index) {
        return (char) ('A' + (index % SIZE)) + Integer.toString(index / SIZE + 1);
    }

    private static int codeOf(Piece.Type side) {
        return side == Piece.Type.MUSKETEER ? 0 : 1;
    }

    private static Piece.Type sideOf(int code) {
        return code < 0 ? null : code == 0 ? Piece.Type.MUSKETEER : Piece.Type.GUARD;
    }

    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
        if (!(failure instanceof InvocationTargetException)) {
            String wanted = "a player is an Agent that takes the Board, or a BoardEvaluator";
            return new IllegalArgumentException(wanted, failure);
        }
        if (failure.getCause() instanceof Error error) {
            throw error;
        }
        Throwable cause = failure.getCause();
        return cause instanceof RuntimeException own ? own : new IllegalStateException(cause);
    }

    private static ByteBuffer call(int operation, int... numbers) {
        ByteBuffer body = ByteBuffer.allocate(numbers.length * Integer.BYTES);
        body.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(numbers);
        return send(operation, body.array());
    }

    private static ByteBuffer send(int operation, byte[] body) {
        byte[] head = (ADDRESS + (char) operation).getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.wrap(Engine.call(head, body)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
