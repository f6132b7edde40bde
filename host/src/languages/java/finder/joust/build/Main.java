package joust.build;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import joust.build.Course.Purpose;

/**
 * Makes a jar of what can play in a submission, with a note of the class for each purpose, or of
 * why there is none.
 *
 * <p>The arguments are the game, its course's class, a folder of sources or a jar, the jar to
 * write, and for each purpose the name of the class that the user wants, which may be empty.
 */
final class Main {

    private static final String NOTE = "META-INF/joust.json";

    /** Status 1 would blame the submission for a failure of this program. */
    private static final int INTERNAL_ERROR = 70;

    private Main() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(INTERNAL_ERROR);
        });
        System.setOut(new PrintStream(System.out, true, StandardCharsets.UTF_8));
        Course course = (Course) Class.forName(arguments[1]).getDeclaredConstructor().newInstance();
        Path input = Path.of(arguments[2]);
        List<String> wanted = List.of(arguments[4], arguments[5]);

        Finder finder = null;
        boolean hasDoubt = false;
        StringBuilder choices = new StringBuilder();
        for (Purpose purpose : Purpose.values()) {
            choices
                .append(',')
                .append(quote(key(purpose)))
                .append(":{");
            try {
                if (finder == null) {
                    finder = new Finder(
                        course,
                        Files.isDirectory(input)
                            ? new Repository(input, course)
                            : new Jar(input, course)
                    );
                }
                String own = wanted.get(purpose.ordinal());
                String other = wanted.get(1 - purpose.ordinal());
                String chosen = own.isEmpty() ? finder.choose(purpose, other) : finder.named(own);
                choices.append("\"class\":").append(quote(chosen));
                System.out.println("For the " + key(purpose) + ", " + chosen + " plays.");
            } catch (Refusal refusal) {
                String why = refusal.getMessage();
                hasDoubt |= refusal.kind == Refusal.Kind.DOUBT;
                choices
                    .append(quote(key(refusal.kind)))
                    .append(':')
                    .append(quote(why));
                System.out.println("For the " + key(purpose) + ", nothing plays:\n" + why);
            }
            choices.append('}');
        }
        Map<String, byte[]> classes = finder == null ? Map.of() : finder.classes();
        Map<String, byte[]> resources = finder == null ? Map.of() : finder.resources();
        int version = hasDoubt || !resources.isEmpty() ? 2 : 1;
        String note =
            "{\"version\":" + version + ",\"game\":" + quote(arguments[0]) + choices + "}";
        write(Path.of(arguments[3]), note, classes, resources);
    }

    private static String key(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static void write(
        Path path,
        String note,
        Map<String, byte[]> classes,
        Map<String, byte[]> resources
    ) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(path))) {
            add(jar, NOTE, note.getBytes(StandardCharsets.UTF_8));
            for (Map.Entry<String, byte[]> file : classes.entrySet()) {
                add(jar, file.getKey().replace('.', '/') + ".class", file.getValue());
            }
            for (Map.Entry<String, byte[]> file : resources.entrySet()) {
                if (!file.getKey().equals(NOTE)) {
                    add(jar, file.getKey(), file.getValue());
                }
            }
        }
    }

    private static void add(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        // The same classes make the same jar.
        entry.setTime(0);
        jar.putNextEntry(entry);
        jar.write(bytes);
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append(String.format("\\u%04x", (int) letter));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }
}
