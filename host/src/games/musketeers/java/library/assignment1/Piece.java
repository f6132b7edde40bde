package assignment1;

/** A musketeer or a guard. */
public abstract class Piece {

    /** A side. */
    public enum Type {
        MUSKETEER,
        GUARD;

        /** Its name, in capitals. */
        public String getType() {
            return name();
        }
    }

    private final String symbol;
    private final Type type;

    public Piece(String symbol, Type type) {
        this.symbol = symbol;
        this.type = type;
    }

    public String getSymbol() {
        return symbol;
    }

    public Type getType() {
        return type;
    }

    /** Whether it could step onto the cell, were that beside it. */
    public abstract boolean canMoveOnto(Cell cell);
}
