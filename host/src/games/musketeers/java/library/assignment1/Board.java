package assignment1;

import java.util.ArrayList;
import java.util.List;

/** The pieces, and whose turn it is. Every list of cells is in reading order. */
public class Board {

    private static final int SIZE = 5;

    /** Up, right, down and left, as rows and columns. */
    private static final int[][] STEPS = { { -1, 0 }, { 0, 1 }, { 1, 0 }, { 0, -1 } };

    public int size = SIZE;

    /** The cells, by row and then column. */
    public final Cell[][] board = new Cell[SIZE][SIZE];

    private Piece.Type turn = Piece.Type.MUSKETEER;
    private Piece.Type winner;

    /** The board at the start of a game. */
    public Board() {
        for (int row = 0; row < SIZE; row++) {
            for (int col = 0; col < SIZE; col++) {
                boolean isMusketeer = row % 2 == 0 && row + col == SIZE - 1;
                board[row][col] = new Cell(new Coordinate(row, col));
                board[row][col].setPiece(isMusketeer ? new Musketeer() : new Guard());
            }
        }
    }

    /** A copy, with cells of its own. */
    public Board(Board original) {
        for (int row = 0; row < SIZE; row++) {
            for (int col = 0; col < SIZE; col++) {
                board[row][col] = new Cell(original.board[row][col]);
            }
        }
        turn = original.turn;
        winner = original.winner;
    }

    public Piece.Type getTurn() {
        return turn;
    }

    /** The winner that {@link #isGameOver} last found, or null. */
    public Piece.Type getWinner() {
        return winner;
    }

    public Cell getCell(Coordinate coordinate) {
        return board[coordinate.row][coordinate.col];
    }

    public List<Cell> getMusketeerCells() {
        return cellsOf(Piece.Type.MUSKETEER);
    }

    public List<Cell> getGuardCells() {
        return cellsOf(Piece.Type.GUARD);
    }

    /** The cells from which the side to move has a move. */
    public List<Cell> getPossibleCells() {
        List<Cell> cells = new ArrayList<>();
        for (Cell cell : cellsOf(turn)) {
            if (!getPossibleDestinations(cell).isEmpty()) {
                cells.add(cell);
            }
        }
        return cells;
    }

    /** Where the cell's piece could go on its side's turn: up, right, down, then left. */
    public List<Cell> getPossibleDestinations(Cell fromCell) {
        List<Cell> cells = new ArrayList<>(STEPS.length);
        for (int[] step : STEPS) {
            int row = fromCell.getCoordinate().row + step[0];
            int col = fromCell.getCoordinate().col + step[1];
            if (
                isOnBoard(row, col) &&
                fromCell.hasPiece() &&
                fromCell.getPiece().canMoveOnto(board[row][col])
            ) {
                cells.add(board[row][col]);
            }
        }
        return cells;
    }

    /** The moves of the side to move. */
    public List<Move> getPossibleMoves() {
        List<Move> moves = new ArrayList<>();
        for (Cell from : cellsOf(turn)) {
            for (Cell to : getPossibleDestinations(from)) {
                moves.add(new Move(from, to));
            }
        }
        return moves;
    }

    /** Whether the piece that it starts from could make it on its side's turn. */
    public Boolean isValidMove(Move move) {
        Coordinate from = move.fromCell.getCoordinate();
        Coordinate to = move.toCell.getCoordinate();
        return (
            isOnBoard(from.row, from.col) &&
            isOnBoard(to.row, to.col) &&
            getPossibleDestinations(getCell(from)).contains(getCell(to))
        );
    }

    /** Makes a move without checking it, and changes the turn. */
    public void move(Move move) {
        Cell from = getCell(move.fromCell.getCoordinate());
        getCell(move.toCell.getCoordinate()).setPiece(from.getPiece());
        from.removePiece();
        changeTurn();
    }

    /** Takes a move back, given a copy of it from before it was made, and changes the turn. */
    public void undoMove(Move move) {
        getCell(move.fromCell.getCoordinate()).setPiece(move.fromCell.getPiece());
        getCell(move.toCell.getCoordinate()).setPiece(move.toCell.getPiece());
        changeTurn();
    }

    /** Whether a side has won, which {@link #getWinner} then gives. */
    public boolean isGameOver() {
        int rows = 0;
        int cols = 0;
        for (Cell cell : getMusketeerCells()) {
            rows |= 1 << cell.getCoordinate().row;
            cols |= 1 << cell.getCoordinate().col;
        }
        if (Integer.bitCount(rows) == 1 || Integer.bitCount(cols) == 1) {
            winner = Piece.Type.GUARD;
        } else {
            winner = getPossibleCells().isEmpty() ? Piece.Type.MUSKETEER : null;
        }
        return winner != null;
    }

    /** Does nothing, since an entry can write no file. */
    public void saveBoard() {}

    /** The rows, top one first. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Cell[] row : board) {
            for (int col = 0; col < SIZE; col++) {
                text.append(row[col]).append(col == SIZE - 1 ? '\n' : ' ');
            }
        }
        return text.toString();
    }

    /** Gives the turn to a side, in a game that goes on. */
    void resume(Piece.Type side) {
        turn = side;
        winner = null;
    }

    private void changeTurn() {
        turn = turn == Piece.Type.MUSKETEER ? Piece.Type.GUARD : Piece.Type.MUSKETEER;
    }

    private List<Cell> cellsOf(Piece.Type side) {
        List<Cell> cells = new ArrayList<>();
        for (Cell[] row : board) {
            for (Cell cell : row) {
                if (cell.hasPiece() && cell.getPiece().getType() == side) {
                    cells.add(cell);
                }
            }
        }
        return cells;
    }

    private static boolean isOnBoard(int row, int col) {
        return row >= 0 && col >= 0 && row < SIZE && col < SIZE;
    }
}
