package joust.build;

import java.io.File;
import java.io.IOException;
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
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A submission's sources. Only what a class needs is compiled with it, so tests, windows and
 * half-written files beside it do no harm.
 */
final class Repository implements Submission {

    /** Where the host puts the resources, each under its name. */
    private static final String RESOURCES = ".resources";

    private final Javac javac = new Javac();
    private final Path folder;
    private final Course course;
    private final List<SourceFile> ownFiles = new ArrayList<>();
    private final Map<String, List<SourceFile>> filesByClass = new HashMap<>();
    private final Map<String, String> adapted;
    private final Causes causes;
    private final Map<String, Map<String, byte[]>> compiled = new HashMap<>();
    private final Map<String, Refusal> refused = new HashMap<>();

    Repository(Path folder, Course course) throws IOException {
        this.folder = folder;
        this.course = course;
        List<SourceFile> files = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : read(folder, SourceText::isSource).entrySet()) {
            files.add(javac.parse(new SourceText(file.getKey(), file.getValue())));
        }
        files.removeIf(file -> file.parses && file.types.isEmpty());
        Map<String, SourceFile> everyClass = new HashMap<>();
        for (SourceFile file : Copies.leaveOut(files)) {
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
        causes = new Causes(everyClass, course);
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
        return found;
    }

    @Override
    public Collection<String> illegible() {
        return ownFiles
            .stream()
            .filter(file -> !file.parses && file.types.isEmpty() && !file.source.isKotlin())
            .map(file -> file.mainName)
            .toList();
    }

    @Override
    public String folderOf(String name) {
        List<String> folders = filesOf(name).get(0).source.folders();
        return folders.isEmpty() ? "" : folders.get(folders.size() - 1);
    }

    @Override
    public Map<String, byte[]> resources() throws IOException {
        Path top = folder.resolve(RESOURCES);
        return Files.isDirectory(top) ? read(top, name -> true) : Map.of();
    }

    @Override
    public Map<String, byte[]> classesFor(String name) throws Refusal {
        if (refused.containsKey(name)) {
            throw refused.get(name);
        }
        if (!compiled.containsKey(name)) {
            try {
                compiled.put(name, javac.compile(neededBy(name), adapted, causes));
            } catch (Refusal refusal) {
                refused.put(name, refusal);
                throw refusal;
            }
        }
        return compiled.get(name);
    }

    private Set<SourceFile> neededBy(String entry) throws Refusal {
        Set<SourceFile> needed = new LinkedHashSet<>();
        Deque<String> names = new ArrayDeque<>(List.of(entry));
        while (!names.isEmpty()) {
            String name = names.pop();
            checkOneVersion(name);
            for (SourceFile file : filesOf(name)) {
                if (needed.add(file)) {
                    file.source.checkReadable();
                    names.addAll(file.references());
                }
            }
        }
        return needed;
    }

    private void checkOneVersion(String name) throws Refusal {
        List<String> paths = filesByClass
            .getOrDefault(name, List.of())
            .stream()
            .filter(file -> file.mainName.equals(name))
            .map(file -> file.source.path)
            .toList();
        if (paths.size() > 1) {
            throw new Refusal(
                Refusal.Kind.DOUBT,
                "it has two versions of the class " +
                    Finder.shortName(name) +
                    ", in " +
                    paths.get(0) +
                    " and " +
                    paths.get(1) +
                    "; keep one. Staff can give a `project`, a `commit` or a `score` in a [[decision]]"
            );
        }
    }

    /** The file that is where javac would look, or else all that declare the class. */
    private List<SourceFile> filesOf(String name) {
        List<SourceFile> files = filesByClass.getOrDefault(name, List.of());
        String proper = "/" + name.replace('.', '/') + ".java";
        List<SourceFile> inPlace = files
            .stream()
            .filter(file -> ("/" + file.source.path).endsWith(proper))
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
        if (!file.parses) {
            return file.source.mentions("@Test");
        }
        return file.imports
            .stream()
            .anyMatch(line -> line.name().matches("org\\.junit\\..*Test") && file.uses(line));
    }

    /** The bytes of the wanted files in a folder, by their paths from there. */
    private static Map<String, byte[]> read(Path top, Predicate<String> isWanted)
        throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                String name = top.relativize(path).toString().replace(File.separatorChar, '/');
                if (isWanted.test(name)) {
                    files.put(name, Files.readAllBytes(path));
                }
            }
        }
        return files;
    }
}
