package assignment1;

/** A piece that moves onto empty cells. */
public class Guard extends Piece {

    public Guard() {
        super("O", Type.GUARD);
    }

    @Override
    public boolean canMoveOnto(Cell cell) {
        return !cell.hasPiece();
    }
}
