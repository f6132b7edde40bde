package joust.mineopoly;

/** A player's colour. Red has priority in the first turn. */
public enum Color {
    RED,
    BLUE;

    public Color opponent() {
        return this == RED ? BLUE : RED;
    }
}
