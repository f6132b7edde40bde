package joust.build;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import joust.Loader;

/** A submission that is compiled already. Its copy of the course, if it has one, is left out. */
final class Jar implements Submission {

    private static final String CLASS = ".class";
    private static final int MOST_BYTES = 64 << 20;

    /** A class file's version is its Java's plus this. */
    private static final int VERSION_OFFSET = 44;

    private final Path path;
    private final Map<String, byte[]> classes = new TreeMap<>();
    private int room = MOST_BYTES;

    Jar(Path path, Course course) throws Refusal {
        this.path = path;
        Predicate<String> isOwnClass = file -> {
            // No package has a dash in its name, but META-INF and module-info do.
            if (!file.endsWith(CLASS) || file.contains("-")) {
                return false;
            }
            String topLevel = classIn(file).split("\\$", 2)[0];
            return !course.isReplaced(topLevel) || course.isAdapted(topLevel);
        };
        read(isOwnClass).forEach((file, bytes) -> classes.put(classIn(file), bytes));
        checkVersions();
    }

    private static String classIn(String file) {
        return file.substring(0, file.length() - CLASS.length()).replace('/', '.');
    }

    private Map<String, byte[]> read(Predicate<String> isWanted) throws Refusal {
        Map<String, byte[]> files = new TreeMap<>();
        try (ZipFile jar = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String file = entry.getName();
                if (entry.isDirectory() || file.startsWith("__MACOSX/") || !isWanted.test(file)) {
                    continue;
                }
                try (InputStream in = jar.getInputStream(entry)) {
                    files.put(file, in.readNBytes(room + 1));
                }
                room -= files.get(file).length;
                if (room < 0) {
                    throw new Refusal(
                        "its files are over the size limit of " + (MOST_BYTES >> 20) + " MiB"
                    );
                }
            }
        } catch (IOException | IllegalArgumentException damaged) {
            throw new Refusal(
                "it is no jar, or is damaged (" + damaged.getMessage() + "); build it again"
            );
        }
        return files;
    }

    @Override
    public Map<String, byte[]> resources() throws Refusal {
        return read(file -> !file.endsWith(CLASS));
    }

    @Override
    public Collection<String> suspects(Class<?> base) {
        Loader loader = new Loader(classes, Library.LOADER);
        List<String> found = new ArrayList<>();
        for (String name : classes.keySet()) {
            if (name.contains("$") || name.equals(base.getName())) {
                continue;
            }
            try {
                Class<?> type = loader.loadClass(name);
                if (
                    !Modifier.isAbstract(type.getModifiers()) &&
                    loader.loadClass(base.getName()).isAssignableFrom(type)
                ) {
                    found.add(name);
                }
            } catch (ClassNotFoundException | LinkageError | SecurityException broken) {
                // If it may be the entry, its error is the reason to give. A test's is not.
                if (Finder.mentions(classes.get(name), base.getName().replace('.', '/'))) {
                    found.add(name);
                }
            }
        }
        return found;
    }

    @Override
    public Map<String, byte[]> classesFor(String name) {
        return classes;
    }

    private void checkVersions() throws Refusal {
        int own = Runtime.version().feature();
        for (byte[] file : classes.values()) {
            boolean isClass = file.length >= 8 && ByteBuffer.wrap(file).getInt() == 0xCAFEBABE;
            int needed = isClass ? ByteBuffer.wrap(file).getChar(6) - VERSION_OFFSET : 0;
            if (needed > own) {
                throw new Refusal(
                    "it was compiled for Java " +
                        needed +
                        ", and the JDK here is " +
                        own +
                        "; compile it with --release " +
                        own
                );
            }
        }
    }
}
