package assignment1;

/** A piece that moves only by capturing a guard. */
public class Musketeer extends Piece {

    public Musketeer() {
        super("X", Type.MUSKETEER);
    }

    @Override
    public boolean canMoveOnto(Cell cell) {
        return cell.hasPiece() && cell.getPiece().getType() == Type.GUARD;
    }
}
