package joust.build;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
 * write, and the name of the class that the user wants, which may be empty.
 */
final class Main {

    private Main() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        System.setOut(new PrintStream(System.out, true, StandardCharsets.UTF_8));
        Course course = (Course) Class.forName(arguments[1]).getDeclaredConstructor().newInstance();
        Path input = Path.of(arguments[2]);
        String wanted = arguments[4];

        Finder finder = null;
        StringBuilder note = new StringBuilder("{\"version\":1,\"game\":" + quote(arguments[0]));
        for (Purpose purpose : Purpose.values()) {
            String key = purpose.name().toLowerCase(Locale.ROOT);
            note.append(',').append(quote(key)).append(':');
            try {
                if (finder == null) {
                    finder = new Finder(
                        course,
                        Files.isDirectory(input)
                            ? new Repository(input, course)
                            : new Jar(input, course)
                    );
                }
                String chosen = wanted.isEmpty() ? finder.choose(purpose) : finder.named(wanted);
                note.append("{\"class\":").append(quote(chosen)).append('}');
                System.out.println("For the " + key + ", " + chosen + " plays.");
            } catch (Refusal refusal) {
                note.append(refusal.isCompilers ? "{\"errors\":" : "{\"refusal\":")
                    .append(quote(refusal.getMessage()))
                    .append('}');
                System.out.println("For the " + key + ", nothing plays:\n" + refusal.getMessage());
            }
        }
        write(Path.of(arguments[3]), note + "}", finder == null ? Map.of() : finder.classes());
    }

    private static void write(Path path, String note, Map<String, byte[]> classes)
        throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(path))) {
            add(jar, "META-INF/joust.json", note.getBytes(StandardCharsets.UTF_8));
            for (Map.Entry<String, byte[]> file : classes.entrySet()) {
                add(jar, file.getKey().replace('.', '/') + ".class", file.getValue());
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
