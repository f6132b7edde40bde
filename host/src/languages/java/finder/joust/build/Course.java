package joust.build;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one game's repositories look like. */
interface Course {
    /** What an entry is wanted for. A repository may have a class for each. */
    enum Purpose {
        COMPETITION,
        ASSIGNMENT,
    }

    /**
     * The classes with a name that fits, that extend {@code base}, and have such a constructor. If
     * the place is one package, {@code folder} is the last part of its name.
     */
    record Place(Class<?> base, List<Class<?>> parameters, Predicate<String> fits, String folder) {
        Place(Class<?> base, List<Class<?>> parameters, Predicate<String> fits) {
            this(base, parameters, fits, null);
        }
    }

    /** Whether this top-level class is the course's, so that a repository's copy is never used. */
    boolean isReplaced(String name);

    /** Where to look, in order. The first place that has a class decides. */
    List<Place> places(Purpose purpose);

    /** Advice for a repository that has no entry. */
    String whatToWrite();

    /** The simple names of the library's own players, which an entry may extend. */
    default List<String> playersOfLibrary() {
        return List.of();
    }

    /** Sources, by class, that stand in for the library's to suit this repository. */
    default Map<String, String> adaptedSources(Map<String, SourceFile> repository) {
        return Map.of();
    }

    /** Whether this class of the library differs between repositories, so that a jar's is kept. */
    default boolean isAdapted(String name) {
        return false;
    }
}
