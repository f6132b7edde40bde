package assignment1;

/** A step from one cell to another. */
public class Move {

    final Cell fromCell;
    final Cell toCell;

    /** A move that holds these very cells. */
    public Move(Cell fromCell, Cell toCell) {
        this.fromCell = fromCell;
        this.toCell = toCell;
    }

    /** A copy that remembers the cells' pieces. Make one before a move that you will undo. */
    public Move(Move move) {
        this(new Cell(move.fromCell), new Cell(move.toCell));
    }

    /** Like {@code C3-C4}. */
    @Override
    public String toString() {
        return fromCell.getCoordinate() + "-" + toCell.getCoordinate();
    }
}
