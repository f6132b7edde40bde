package mineopoly_three.competition;

import static org.junit.Assert.assertTrue;

import joust.mineopoly.Color;
import joust.mineopoly.Simulator;
import mineopoly_three.strategy.RandomStrategy;
import org.junit.Test;

public class StrategyTest {

    /** The simulator plays a whole game, on the board of `joust match --size 14 --seed 1`. */
    @Test
    public void findsGems() {
        Simulator game = new Simulator(14, 1);
        game.play(new Strategy(), new RandomStrategy());

        boolean isFull = game.view(Color.RED).getRoom() == 0;
        assertTrue(game.toString(), isFull || game.getScore(Color.RED) > 0);
    }
}
