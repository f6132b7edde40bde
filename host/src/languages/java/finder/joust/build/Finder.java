package joust.build;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import joust.Loader;
import joust.build.Course.Place;
import joust.build.Course.Purpose;

/** Chooses the class that plays. It goes by bytecode, and initialises no class. */
final class Finder {

    private static final int MOST_LISTED = 5;
    private static final String ADVICE =
        "; keep one, or name one as ENTRY:class=NAME. Staff can name it in a [[decision]], as " +
        "`class` to compete and `graded_class` to be graded";

    private final Course course;
    private final Submission submission;
    private final Map<String, byte[]> classes = new TreeMap<>();
    private final Map<String, byte[]> resources = new TreeMap<>();

    Finder(Course course, Submission submission) {
        this.course = course;
        this.submission = submission;
    }

    /** The class files of all that it has chosen. */
    Map<String, byte[]> classes() {
        return classes;
    }

    /** The resources that those classes may ask for. */
    Map<String, byte[]> resources() {
        return resources;
    }

    /**
     * The one class in the first place that has any. Of several there, it is the one that the user
     * named for the other purpose, if that is among them.
     */
    String choose(Purpose purpose, String namedForOther) throws IOException, Refusal {
        List<String> settled = matches(namedForOther, everySuspect().keySet());
        for (Place place : course.places(purpose)) {
            List<String> suspects = within(place, submission.suspects(place.base()));
            boolean isSettled = settled.size() == 1 && suspects.containsAll(settled);
            Optional<String> chosen = chooseAmong(isSettled ? settled : suspects, place);
            if (chosen.isPresent()) {
                return keep(chosen.get());
            }
            List<String> illegible = within(place, submission.illegible());
            if (!illegible.isEmpty()) {
                throw new Refusal(
                    Refusal.Kind.DOUBT,
                    "the file of " +
                        illegible.get(0) +
                        " holds no Java, and may be meant to play; mend or remove it. Staff can name another class in a [[decision]], as `class` and `graded_class`"
                );
            }
        }
        throw new Refusal("it has no class that can play; " + course.whatToWrite());
    }

    private Optional<String> chooseAmong(List<String> suspects, Place place) throws Refusal {
        List<String> playable = new ArrayList<>();
        List<String> unconstructible = new ArrayList<>();
        Map<String, Refusal> broken = new TreeMap<>();
        for (String name : suspects) {
            try {
                Class<?> type = load(name);
                if (isConcrete(type, place)) {
                    (hasConstructor(type, place) ? playable : unconstructible).add(name);
                }
            } catch (Refusal refusal) {
                broken.put(name, refusal);
            }
        }
        if (playable.isEmpty() && broken.size() == 1) {
            throw broken.values().iterator().next();
        }
        // A broken one may be the one that its author means, so no other can be chosen.
        playable.addAll(broken.keySet());
        if (playable.size() > 1) {
            throw several(playable.stream().sorted().toList());
        }
        if (playable.isEmpty() && !unconstructible.isEmpty()) {
            throw noConstructor(unconstructible.get(0), place);
        }
        return playable.stream().findFirst();
    }

    private List<String> within(Place place, Collection<String> names) {
        return names
            .stream()
            .filter(name -> place.fits().test(name) || isLeftIn(place, name))
            .toList();
    }

    /** Whether a class lies in the place's folder, with a package line that is missing or misspelt. */
    private boolean isLeftIn(Place place, String name) {
        List<Place> fitting = course
            .places(Purpose.COMPETITION)
            .stream()
            .filter(other -> other.fits().test(name))
            .toList();
        return (
            submission.folderOf(name).equalsIgnoreCase(place.folder()) &&
            !fitting.isEmpty() &&
            fitting.stream().allMatch(other -> other.folder() == null)
        );
    }

    /** The class that the user named, with all of its package, the end of it, or none. */
    String named(String wanted) throws IOException, Refusal {
        Map<String, Place> all = everySuspect();
        List<String> matches = matches(wanted, all.keySet());
        if (matches.isEmpty()) {
            String others = all.isEmpty() ? "" : "; it has " + list(all.keySet());
            // Whoever gave the name may have misspelt it.
            throw doubt("it has no class " + wanted + " that can play" + others);
        }
        if (matches.size() > 1) {
            throw several(matches);
        }
        String name = matches.get(0);
        Place place = all.get(name);
        Class<?> type = load(name);
        if (!isConcrete(type, place)) {
            throw doubt(name + " is no concrete " + place.base().getName());
        }
        if (!hasConstructor(type, place)) {
            throw noConstructor(name, place);
        }
        return keep(name);
    }

    private static List<String> matches(String wanted, Set<String> names) {
        return names.contains(wanted)
            ? List.of(wanted)
            : names
                  .stream()
                  .filter(name -> name.endsWith("." + wanted))
                  .toList();
    }

    private Map<String, Place> everySuspect() {
        Map<String, Place> all = new TreeMap<>();
        for (Place place : course.places(Purpose.COMPETITION)) {
            submission.suspects(place.base()).forEach(name -> all.putIfAbsent(name, place));
        }
        return all;
    }

    private String keep(String name) throws IOException, Refusal {
        Map<String, byte[]> needed = submission.classesFor(name);
        if (resources.isEmpty() && needed.values().stream().anyMatch(Finder::asksForResources)) {
            resources.putAll(submission.resources());
        }
        if (
            !resources.isEmpty() &&
            submission instanceof Repository &&
            needed
                .values()
                .stream()
                .anyMatch(file -> mentions(file, "getSystemResource"))
        ) {
            throw new Refusal(
                Refusal.Kind.DOUBT,
                "it asks the system's class loader for a resource, which Joust cannot serve; use getClass().getResourceAsStream. Staff can give a `score` in a [[decision]]"
            );
        }
        classes.putAll(needed);
        return name;
    }

    /** Strategies have methods of their own with such names, so the result's type counts too. */
    private static boolean asksForResources(byte[] file) {
        return (
            mentions(file, "ResourceAsStream") ||
            mentions(file, "java/util/ResourceBundle") ||
            (mentions(file, "getResource") && mentions(file, "java/net/URL"))
        );
    }

    /** Whether a class file has this ASCII text among its constants. */
    static boolean mentions(byte[] file, String text) {
        return new String(file, StandardCharsets.ISO_8859_1).contains(text);
    }

    private Class<?> load(String name) throws Refusal {
        try {
            Class<?> type = new Loader(submission.classesFor(name), Library.LOADER).loadClass(name);
            // This links it, which verifies its code.
            type.getDeclaredConstructors();
            return type;
        } catch (ClassNotFoundException | LinkageError | SecurityException error) {
            throw new Refusal("its class " + name + " does not load (" + error + ")");
        }
    }

    private static boolean isConcrete(Class<?> type, Place place) {
        try {
            // The base may be one that was adapted to the repository.
            return (
                type.getClassLoader().loadClass(place.base().getName()).isAssignableFrom(type) &&
                !Modifier.isAbstract(type.getModifiers())
            );
        } catch (ClassNotFoundException | LinkageError broken) {
            return false;
        }
    }

    private static boolean hasConstructor(Class<?> type, Place place) {
        return Arrays.stream(type.getDeclaredConstructors()).anyMatch(constructor ->
            List.of(constructor.getParameterTypes()).equals(place.parameters())
        );
    }

    private static Refusal noConstructor(String name, Place place) {
        String parameters = place
            .parameters()
            .stream()
            .map(Class::getSimpleName)
            .collect(Collectors.joining(", "));
        return new Refusal(
            "its class " +
                name +
                " lacks the constructor " +
                shortName(name) +
                "(" +
                parameters +
                "); add one"
        );
    }

    private Refusal several(List<String> names) {
        Set<String> others = new TreeSet<>();
        for (Place place : course.places(Purpose.COMPETITION)) {
            submission.suspects(place.base()).stream().filter(place.fits()).forEach(others::add);
        }
        others.removeAll(names);
        String more = others.isEmpty() ? "" : ". It also has " + list(others);
        return new Refusal(
            Refusal.Kind.DOUBT,
            "it has several classes that could be the entry (" + list(names) + ")" + ADVICE + more
        );
    }

    private static Refusal doubt(String cause) {
        return new Refusal(Refusal.Kind.DOUBT, cause + ADVICE);
    }

    /** A reason is one line of bounded length, which must have room for its advice. */
    private static String list(Collection<String> names) {
        String shown = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        int more = names.size() - MOST_LISTED;
        return more > 0 ? shown + " and " + more + " more" : shown;
    }

    static String shortName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
