package joust.build;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A submission's sources. Only what a class needs is compiled with it, so tests, windows and
 * half-written files beside it do no harm.
 */
final class Repository implements Submission {

    private final Javac javac = new Javac();
    private final Course course;
    private final List<SourceFile> ownFiles = new ArrayList<>();
    private final Map<String, List<SourceFile>> filesByClass = new HashMap<>();
    private final Map<String, String> adapted;
    private final Map<String, Map<String, byte[]>> compiled = new HashMap<>();
    private final Map<String, Refusal> refused = new HashMap<>();

    Repository(Path folder, Course course) throws IOException {
        this.course = course;
        Map<String, SourceFile> everyClass = new HashMap<>();
        for (SourceFile file : javac.parse(read(folder))) {
            List<String> names = namesIn(file);
            names.forEach(name -> everyClass.putIfAbsent(name, file));
            if (names.stream().noneMatch(course::isReplaced)) {
                ownFiles.add(file);
                names.forEach(name ->
                    filesByClass.computeIfAbsent(name, key -> new ArrayList<>()).add(file)
                );
            }
        }
        adapted = course.adaptedSources(everyClass);
    }

    @Override
    public Collection<String> suspects(Class<?> base) {
        // Names mislead, so this only narrows the search. The bytecode decides.
        Set<String> family = new HashSet<>(course.playersOfLibrary());
        family.add(base.getSimpleName());
        Set<String> found = new TreeSet<>();
        for (int known = 0; known < family.size(); ) {
            known = family.size();
            for (SourceFile file : ownFiles) {
                for (SourceFile.Type type : file.types) {
                    if (type.parents().stream().anyMatch(family::contains)) {
                        family.add(Finder.shortName(type.name()));
                        if (type.isConcrete() && !isTest(file)) {
                            found.add(type.name());
                        }
                    }
                }
            }
        }
        for (SourceFile file : ownFiles) {
            // An error may hide what a class extends. It must not let another class play instead.
            boolean isFound = file.types.stream().anyMatch(type -> found.contains(type.name()));
            String claim =
                "(?s).*\\b(extends|implements)\\b[\\w\\s,.]*\\b(" +
                String.join("|", family).replace("$", "\\$") +
                ")\\b.*";
            if (!file.parses && !isFound && !isTest(file) && file.text.matches(claim)) {
                found.add(file.expectedName());
            }
        }
        return found;
    }

    @Override
    public Map<String, byte[]> classesFor(String name) throws Refusal {
        if (refused.containsKey(name)) {
            throw refused.get(name);
        }
        if (!compiled.containsKey(name)) {
            try {
                compiled.put(name, javac.compile(neededBy(name), adapted));
            } catch (Refusal refusal) {
                refused.put(name, refusal);
                throw refusal;
            }
        }
        return compiled.get(name);
    }

    private Set<SourceFile> neededBy(String entry) {
        Set<SourceFile> needed = new LinkedHashSet<>();
        Deque<String> names = new ArrayDeque<>(List.of(entry));
        while (!names.isEmpty()) {
            for (SourceFile file : filesOf(names.pop())) {
                if (needed.add(file)) {
                    names.addAll(file.references());
                }
            }
        }
        return needed;
    }

    /** The file that is where javac would look, or else all that declare the class. */
    private List<SourceFile> filesOf(String name) {
        List<SourceFile> files = filesByClass.getOrDefault(name, List.of());
        String proper = "/" + name.replace('.', '/') + ".java";
        List<SourceFile> inPlace = files
            .stream()
            .filter(file -> ("/" + file.path).endsWith(proper))
            .toList();
        return inPlace.isEmpty() ? files : inPlace;
    }

    private static List<String> namesIn(SourceFile file) {
        Stream<String> declared = file.types.stream().map(SourceFile.Type::name);
        return (file.parses ? declared : Stream.concat(declared, Stream.of(file.expectedName())))
            .distinct()
            .toList();
    }

    private static boolean isTest(SourceFile file) {
        return file.imports
            .stream()
            .anyMatch(line -> line.name().matches("org\\.junit\\..*Test") && file.uses(line));
    }

    /** The text of each source file, by its path. The host has made them UTF-8. */
    private static Map<String, String> read(Path folder) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                if (path.toString().endsWith(".java") && !path.toString().endsWith("-info.java")) {
                    texts.put(
                        folder.relativize(path).toString(),
                        new String(Files.readAllBytes(path), StandardCharsets.UTF_8)
                    );
                }
            }
        }
        return texts;
    }
}
