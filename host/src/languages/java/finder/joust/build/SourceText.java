package joust.build;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A source file's text, and what that tells even if it does not parse. */
final class SourceText {

    private static final Pattern COMMENT_OR_LITERAL = Pattern.compile(
        "(//[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z))|\"\"\".*?(?:\"\"\"|\\z)|" +
            "\"(?:\\\\.|[^\"\\\\\\n])*+\"?|'(?:\\\\.|[^'\\\\\\n])*+'?",
        Pattern.DOTALL
    );
    private static final Pattern PACKAGE = Pattern.compile("(?U)\\bpackage\\s++([\\w.]++)");
    private static final Pattern TYPE = Pattern.compile(
        "(?U)\\b(public\\s++)?(?:final\\s++)?(abstract\\s++)?(class|interface|enum)\\s++(\\w++)"
    );

    /** Any of these words may be mistyped, so what follows each one counts. */
    private static final Pattern HEADING = Pattern.compile(
        "\\b(?:class|extends|implements)\\b([^{;]*+)"
    );

    final String path;
    final String text;

    private final boolean isUtf8;

    /** The text with spaces in place of its comments. */
    private final String code;

    SourceText(String path, byte[] bytes) {
        this.path = path;
        text = new String(bytes, StandardCharsets.UTF_8);
        isUtf8 = Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes);
        StringBuilder kept = new StringBuilder(text);
        COMMENT_OR_LITERAL.matcher(text)
            .results()
            .filter(token -> token.group(1) != null)
            .forEach(comment -> blank(kept, comment.start(), comment.end()));
        code = kept.toString();
    }

    /** Whether a file of this name is one. */
    static boolean isSource(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        return name.endsWith(".kt") || (name.endsWith(".java") && !name.endsWith("-info.java"));
    }

    /** Puts spaces in a part of a text, so that all else stays at its line and position. */
    static void blank(StringBuilder text, int start, int end) {
        for (int at = start; at < end; at++) {
            if (text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                text.setCharAt(at, ' ');
            }
        }
    }

    boolean isKotlin() {
        return path.toLowerCase(Locale.ROOT).endsWith(".kt");
    }

    /** The file's name without its extension. */
    String stem() {
        return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
    }

    /** The folders that lead to it. */
    List<String> folders() {
        List<String> parts = List.of(path.split("/"));
        return parts.subList(0, parts.size() - 1);
    }

    boolean mentions(String part) {
        return code.contains(part);
    }

    /** Whether the two differ only in comments and spacing between lines. */
    boolean hasCodeOf(SourceText other) {
        return lines().equals(other.lines());
    }

    /** Refuses a file that the compiler would misread. */
    void checkReadable() throws Refusal {
        if (isKotlin()) {
            throw new Refusal(
                path + " is in Kotlin, which Joust does not compile; write it in Java"
            );
        }
        // Each letter of another encoding has become this one, so different words would be equal.
        int at = isUtf8 ? -1 : code.indexOf('\ufffd');
        if (at >= 0) {
            long line = code
                .substring(0, at + 1)
                .lines()
                .count();
            throw new Refusal(
                path + ":" + line + " has letters in another encoding; save it as UTF-8"
            );
        }
    }

    /** The package that it names and a dot, or nothing. */
    String packagePrefix() {
        return PACKAGE.matcher(code)
            .results()
            .findFirst()
            .map(line -> line.group(1) + ".")
            .orElse("");
    }

    /**
     * The type that the file seems to be written for. An error may hide which class extends what,
     * so every word in a class's heading is taken for its parent.
     */
    Optional<SourceFile.Type> guessType() {
        List<String> parents = new ArrayList<>();
        HEADING.matcher(code)
            .results()
            .forEach(clause -> parents.addAll(List.of(clause.group(1).split("\\W+"))));
        List<MatchResult> types = TYPE.matcher(code).results().toList();
        if (types.isEmpty() && parents.isEmpty()) {
            return Optional.empty();
        }
        Optional<MatchResult> type = types
            .stream()
            .filter(found -> found.group(4).equals(stem()))
            .findFirst()
            .or(() ->
                types
                    .stream()
                    .filter(found -> found.group(1) != null)
                    .findFirst()
            );
        String name = type.map(found -> found.group(4)).orElse(stem());
        boolean isConcrete = type
            .map(found -> found.group(2) == null && !found.group(3).equals("interface"))
            .orElse(true);
        return Optional.of(new SourceFile.Type(packagePrefix() + name, isConcrete, parents));
    }

    private List<String> lines() {
        return code
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList();
    }
}
