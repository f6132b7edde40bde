package assignment1;

/** A place on a board, with its piece if it has one. */
public class Cell {

    private final Coordinate coordinate;
    private Piece piece;

    /** An empty cell. */
    public Cell(Coordinate coordinate) {
        this.coordinate = coordinate;
    }

    /** A copy, which keeps its piece whatever happens on the board. */
    public Cell(Cell cell) {
        coordinate = new Coordinate(cell.coordinate.row, cell.coordinate.col);
        piece = cell.piece;
    }

    protected Coordinate getCoordinate() {
        return coordinate;
    }

    protected boolean hasPiece() {
        return piece != null;
    }

    /** Its piece, or null. */
    public Piece getPiece() {
        return piece;
    }

    public void setPiece(Piece piece) {
        this.piece = piece;
    }

    public void removePiece() {
        piece = null;
    }

    /** Its piece's symbol, or {@code _}. */
    @Override
    public String toString() {
        return piece == null ? "_" : piece.getSymbol();
    }
}
