package joust_game;

import java.util.Random;

/**
 * An entry that plays at random. view.json shows what the game tells it before an action, and
 * configuration.json what it is told at the start.
 */
public class Strategy implements GamePlayer {

    @Override
    public String name() {
        return "{{name}}";
    }

    @Override
    public void begin(int seat, Json configuration) {
        // Read a number as in: int rows = configuration.get("rows").asInt();
    }

    @Override
    public int act(Json view, int[] legalActions, Random random) {
        // Read an array as in: int[] board = view.get("board").asInts();
        return legalActions[random.nextInt(legalActions.length)];
    }
}
