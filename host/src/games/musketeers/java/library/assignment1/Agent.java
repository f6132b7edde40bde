package assignment1;

/** A player. A subclass needs a constructor that takes the board. */
public abstract class Agent {

    /** The game's board, which is up to date whenever a move is asked for. */
    protected Board board;

    public Agent(Board board) {
        this.board = board;
    }

    /** Chooses a legal move for the side whose turn it is. There is always one. */
    public abstract Move getMove();
}
