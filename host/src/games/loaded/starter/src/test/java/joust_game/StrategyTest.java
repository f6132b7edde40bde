package joust_game;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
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
}
