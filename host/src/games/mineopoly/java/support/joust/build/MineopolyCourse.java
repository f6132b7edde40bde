package joust.build;

import java.util.List;
import mineopoly_three.strategy.MinePlayerStrategy;

/** Where a Mine-opoly repository keeps its strategies. */
final class MineopolyCourse implements Course {

    private static final String ROOT = "mineopoly_three.";

    @Override
    public boolean isReplaced(String name) {
        if (!name.startsWith(ROOT)) {
            return Library.has(name) && name.startsWith("joust.");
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
        Place competition = in("competition");
        Place assignment = in("strategy");
        Place anywhere = new Place(MinePlayerStrategy.class, List.of(), MineopolyCourse::isOwn);
        return purpose == Purpose.COMPETITION
            ? List.of(competition, assignment, anywhere)
            : List.of(assignment, competition, anywhere);
    }

    private static Place in(String folder) {
        return new Place(
            MinePlayerStrategy.class,
            List.of(),
            name -> name.startsWith(ROOT + folder + ".") && isOwn(name),
            folder
        );
    }

    private static boolean isOwn(String name) {
        return !Finder.shortName(name).equals("ExampleCompetitionStrategy");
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
