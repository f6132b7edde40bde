package joust_game;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import joust.game.Simulator;
import org.junit.Test;

public class StrategyTest {

    private static Json read(String file) throws IOException {
        return Json.parse(Files.readString(Path.of(file)));
    }

    @Test
    public void itChoosesALegalAction() throws IOException {
        Json view = read("view.json");
        int[] legalActions = view.get("legal_actions").asInts();
        Strategy strategy = new Strategy();
        strategy.begin(0, read("configuration.json"));
        int chosen = strategy.act(view, legalActions, new Random(1));
        assertTrue(Arrays.stream(legalActions).anyMatch(action -> action == chosen));
    }

    @Test
    public void itPlaysWholeGames() throws IOException {
        // If you move the game or this folder, put the game's new path into that file.
        String rules = Files.readString(Path.of("game-path.txt")).replace("\uFEFF", "").strip();
        for (int seed = 0; seed < 10; seed++) {
            Simulator game = new Simulator(rules, seed);
            // An illegal action throws. To ask for a win, compare what this gives with 0.
            game.play(new Strategy(), "random");
            assertTrue(game.isOver());
        }
    }
}
