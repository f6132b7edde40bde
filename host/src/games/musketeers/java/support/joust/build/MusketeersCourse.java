package joust.build;

import assignment1.Agent;
import assignment1.Board;
import assignment1.BoardEvaluator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where a Three Musketeers repository keeps its player. */
final class MusketeersCourse implements Course {

    private static final String EVALUATOR = BoardEvaluator.class.getName();
    private static final String OWN_EVALUATOR = EVALUATOR + "Impl";
    private static final Set<String> COURSES_AGENTS = Set.of(
        "assignment1.GreedyAgent",
        "assignment1.HumanAgent",
        "assignment1.RandomAgent"
    );

    @Override
    public boolean isReplaced(String name) {
        return Library.has(name);
    }

    @Override
    public List<Place> places(Purpose purpose) {
        return List.of(
            new Place(Agent.class, List.of(Board.class), name -> !COURSES_AGENTS.contains(name)),
            new Place(BoardEvaluator.class, List.of(), OWN_EVALUATOR::equals),
            new Place(BoardEvaluator.class, List.of(), name -> true)
        );
    }

    @Override
    public String whatToWrite() {
        return "write a subclass of Agent, or the class BoardEvaluatorImpl, in the package assignment1";
    }

    /** An evaluator's score is an {@code int} in some years, and a {@code double} in others. */
    @Override
    public Map<String, String> adaptedSources(Map<String, SourceFile> repository) {
        for (String name : List.of(OWN_EVALUATOR, EVALUATOR)) {
            SourceFile file = repository.get(name);
            String score = file == null ? null : file.primitiveResultOf("evaluateBoard");
            if (score != null) {
                return Map.of(
                    EVALUATOR,
                    "package assignment1; public interface BoardEvaluator { " +
                        score +
                        " evaluateBoard(Board board); }"
                );
            }
        }
        return Map.of();
    }

    @Override
    public boolean isAdapted(String name) {
        return name.equals(EVALUATOR);
    }
}
