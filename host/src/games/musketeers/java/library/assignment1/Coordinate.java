package assignment1;

/** A place on the board. Row 0 is the top one. Two for the same place are not equal. */
public class Coordinate {

    int row;
    int col;

    public Coordinate(int row, int col) {
        this.row = row;
        this.col = col;
    }

    /** Like {@code C3}. */
    @Override
    public String toString() {
        return (char) ('A' + col) + Integer.toString(row + 1);
    }
}
