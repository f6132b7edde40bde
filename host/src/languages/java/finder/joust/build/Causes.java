package joust.build;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;

/** Says why code that compiles on its author's machine does not compile here. */
final class Causes {

    private static final Pattern MISSING = Pattern.compile(
        "(?m)^ +symbol: +\\w+ (?:<.*?>)?([\\w$]+).*\\R +location: (?:variable \\S+ of type|\\w+) ([\\w.$]+)"
    );

    /** A library's package starts with a domain, or is one that the JDK once had. */
    private static final Pattern LIBRARY = Pattern.compile(
        "package ([a-z]\\w*)\\.[\\w.]+ does not"
    );

    /** The submission's files, by the names of their classes. */
    private final Map<String, SourceFile> classes;
    private final Course course;

    Causes(Map<String, SourceFile> classes, Course course) {
        this.classes = classes;
        this.course = course;
    }

    /** The likely cause of an error, or null if the compiler's words say it all. */
    String of(Diagnostic<?> error) {
        Matcher missing = MISSING.matcher(error.toString());
        if (missing.find()) {
            String owner = missing.group(2);
            SourceFile copy = classes.get(owner);
            if (owner.startsWith("java.")) {
                return newerJava();
            }
            boolean isAdded =
                copy != null && course.isReplaced(owner) && copy.source.mentions(missing.group(1));
            return isAdded
                ? "Joust uses its own " +
                      Finder.shortName(owner) +
                      ", so move what you added there to a class of your own"
                : null;
        }
        if (error.getCode().matches(".*\\.(preview\\.)?feature\\..*")) {
            return newerJava();
        }
        Matcher library = LIBRARY.matcher(error.toString());
        return library.find() && !isOwn(library.group(1))
            ? "An entry can use only the JDK and the course's classes, and no other library"
            : null;
    }

    private boolean isOwn(String rootPackage) {
        return classes
            .keySet()
            .stream()
            .anyMatch(name -> name.startsWith(rootPackage + "."));
    }

    private static String newerJava() {
        return (
            "This is JDK " + Runtime.version().feature() + ", so do without what later ones added"
        );
    }
}
