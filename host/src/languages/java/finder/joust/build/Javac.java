package joust.build;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** The JDK's compiler, from memory to memory. It runs no annotation processor. */
final class Javac {

    private static final List<String> OPTIONS = List.of(
        "-proc:none",
        "-g",
        "-nowarn",
        "-implicit:none",
        "-XDstringConcat=inline",
        "-classpath",
        Library.path()
    );

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null);

    SourceFile parse(SourceText source) throws IOException {
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        JavacTask task = task(files, problems, List.of(new Source(source.path, source.text, null)));
        CompilationUnitTree unit = task.parse().iterator().next();
        boolean parses = errors(problems).isEmpty() && !source.isKotlin();
        return new SourceFile(source, unit, Trees.instance(task).getSourcePositions(), parses);
    }

    /** Compiles the files and the adapted sources, and gives the class files by binary name. */
    Map<String, byte[]> compile(
        Collection<SourceFile> needed,
        Map<String, String> adapted,
        Causes causes
    ) throws Refusal {
        Map<URI, Source> sources = new TreeMap<>();
        List<Source> all = new ArrayList<>();
        needed.forEach(file -> all.add(new Source(file.source.path, file.source.text, file)));
        adapted.forEach((name, text) ->
            all.add(new Source(name.replace('.', '/') + ".java", text, null))
        );
        all.forEach(source -> sources.put(source.toUri(), source));
        while (true) {
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            Output output = new Output(files);
            if (task(output, problems, all).call()) {
                return output.classes;
            }
            List<Diagnostic<? extends JavaFileObject>> errors = errors(problems);
            boolean isMended = false;
            for (Diagnostic<? extends JavaFileObject> error : errors) {
                Source source =
                    error.getSource() == null ? null : sources.get(error.getSource().toUri());
                isMended |=
                    source != null &&
                    (source.dropImportAt(error.getPosition()) || source.dropHintAt(error));
            }
            if (!isMended) {
                throw new Refusal(
                    Refusal.Kind.ERRORS,
                    errors
                        .stream()
                        .map(error -> describe(error, causes.of(error)))
                        .collect(Collectors.joining("\n"))
                );
            }
        }
    }

    private JavacTask task(
        JavaFileManager manager,
        DiagnosticCollector<JavaFileObject> problems,
        List<Source> sources
    ) {
        return (JavacTask) compiler.getTask(null, manager, problems, OPTIONS, null, sources);
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(
        DiagnosticCollector<JavaFileObject> problems
    ) {
        return problems
            .getDiagnostics()
            .stream()
            .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
            .toList();
    }

    /** As javac prints it. The first line may be all that is shown, so that gains the missing symbol and the cause. */
    private static String describe(Diagnostic<? extends JavaFileObject> error, String cause) {
        String text = error.toString();
        Matcher symbol = Pattern.compile("(?m)^ +symbol: +(.*)").matcher(text);
        String more =
            (symbol.find() ? ": " + symbol.group(1) : "") + (cause == null ? "" : ". " + cause);
        return text.replaceFirst("(?m)$", Matcher.quoteReplacement(more));
    }

    private static final class Source extends SimpleJavaFileObject {

        private final String path;
        private final StringBuilder text;
        private final List<SourceFile.Import> idleImports = new ArrayList<>();
        private final List<SourceFile.Hint> hints = new ArrayList<>();
        private boolean hasDroppedImport;

        Source(String path, String text, SourceFile file) {
            super(uriOf(path), Kind.SOURCE);
            this.path = path;
            this.text = new StringBuilder(text);
            if (file != null && file.parses) {
                file.imports
                    .stream()
                    .filter(line -> !file.needs(line))
                    .forEach(idleImports::add);
                hints.addAll(file.hints);
            }
        }

        private static URI uriOf(String path) {
            try {
                return new URI("source", null, "/" + path, null);
            } catch (URISyntaxException impossible) {
                throw new IllegalArgumentException(impossible);
            }
        }

        /**
         * Blanks the import at this position, unless the code names what it imports. Editors leave
         * such imports of the course's engine, and of packages that the JDK no longer has.
         */
        boolean dropImportAt(long position) {
            for (SourceFile.Import line : idleImports) {
                if (line.start() <= position && position < line.end()) {
                    SourceText.blank(text, line.start(), line.end());
                    hasDroppedImport = true;
                    return idleImports.remove(line);
                }
            }
            return false;
        }

        /** Blanks an annotation from a library that is not here, such as IntelliJ's `NotNull`. */
        boolean dropHintAt(Diagnostic<?> error) {
            boolean isUnknown = error.getCode().matches(".*\\.(cant\\.resolve|doesnt\\.exist).*");
            for (SourceFile.Hint hint : hints) {
                boolean isAtName =
                    hint.start() <= error.getPosition() && error.getPosition() < hint.nameEnd();
                if (isUnknown && isAtName && (hasDroppedImport || hint.isQualified())) {
                    SourceText.blank(text, hint.start(), hint.end());
                    return hints.remove(hint);
                }
            }
            return false;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text.toString();
        }

        /** A public class may be in a file of any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {

        final Map<String, byte[]> classes = new HashMap<>();

        Output(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
            Location location,
            String name,
            JavaFileObject.Kind kind,
            FileObject sibling
        ) {
            return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
