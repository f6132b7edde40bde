package joust.build;

import java.util.List;
import joust.Joust;
import mineopoly_three.strategy.MinePlayerStrategy;

/** Where a Mine-opoly repository keeps its strategies. */
final class MineopolyCourse implements Course {

    private static final String ROOT = "mineopoly_three.";

    @Override
    public boolean isReplaced(String name) {
        if (!name.startsWith(ROOT)) {
            return name.equals(Joust.class.getName());
        }
        String rest = name.substring(ROOT.length());
        return (
            Library.has(name) ||
            rest.equals("MineopolyMain") ||
            rest.startsWith("replay.") ||
            rest.startsWith("graphics.")
        );
    }

    @Override
    public List<Place> places(Purpose purpose) {
        Place competition = in(ROOT + "competition.");
        Place assignment = in(ROOT + "strategy.");
        return purpose == Purpose.COMPETITION
            ? List.of(competition, assignment, in(""))
            : List.of(assignment, competition, in(""));
    }

    private static Place in(String prefix) {
        return new Place(
            MinePlayerStrategy.class,
            List.of(),
            name -> name.startsWith(prefix) && !name.endsWith(".ExampleCompetitionStrategy")
        );
    }

    @Override
    public List<String> playersOfLibrary() {
        return List.of("RandomStrategy");
    }

    @Override
    public String whatToWrite() {
        return "write a class that implements MinePlayerStrategy in the package mineopoly_three.competition, under a name other than ExampleCompetitionStrategy";
    }
}
