package joust.build;

import java.util.List;
import joust_game.GamePlayer;

/** Where a repository for a course's own game keeps its player. */
final class PlayerCourse implements Course {

    private static final String STARTER = "joust_game.Strategy";

    @Override
    public boolean isReplaced(String name) {
        return Library.has(name);
    }

    @Override
    public List<Place> places(Purpose purpose) {
        // The starter's class gets no precedence, since the real work may be in one beside it.
        return List.of(new Place(GamePlayer.class, List.of(), name -> true));
    }

    @Override
    public String whatToWrite() {
        return "write a class that implements GamePlayer, such as " + STARTER;
    }
}
