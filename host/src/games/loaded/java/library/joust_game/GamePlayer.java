package joust_game;

import java.util.Random;

/** An entry for a course's own game. Its class needs a constructor without parameters. */
public interface GamePlayer {
    /** The name to display. Without one, the class's name is shown. */
    default String name() {
        return null;
    }

    /** Starts a game in seat 0 or 1, with what the game tells both seats. */
    default void begin(int seat, Json configuration) {}

    /**
     * Chooses one of the legal actions, of which there is at least one. Any other number forfeits.
     *
     * @param view all that this seat may know
     * @param random the generator to draw all chance from, so that a seed gives one game
     */
    int act(Json view, int[] legalActions, Random random);

    /** Ends a game, with the scores of seat 0 and seat 1. */
    default void end(int[] scores) {}
}
