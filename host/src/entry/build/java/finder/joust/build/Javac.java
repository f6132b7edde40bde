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

    /** Parses these texts, by path. */
    List<SourceFile> parse(Map<String, String> texts) throws IOException {
        List<SourceFile> parsed = new ArrayList<>();
        for (Map.Entry<String, String> text : texts.entrySet()) {
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            JavacTask task = task(
                files,
                problems,
                List.of(new Source(text.getKey(), text.getValue(), null))
            );
            for (CompilationUnitTree unit : task.parse()) {
                parsed.add(
                    new SourceFile(
                        text.getKey(),
                        text.getValue(),
                        unit,
                        Trees.instance(task).getSourcePositions(),
                        errors(problems).isEmpty()
                    )
                );
            }
        }
        return parsed;
    }

    /** Compiles the files and the adapted sources, and gives the class files by binary name. */
    Map<String, byte[]> compile(Collection<SourceFile> needed, Map<String, String> adapted)
        throws Refusal {
        Map<URI, Source> sources = new TreeMap<>();
        List<Source> all = new ArrayList<>();
        needed.forEach(file -> all.add(new Source(file.path, file.text, file)));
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
                isMended |=
                    error.getSource() != null &&
                    sources.get(error.getSource().toUri()).dropImportAt(error.getPosition());
            }
            if (!isMended) {
                throw new Refusal(
                    Refusal.Kind.ERRORS,
                    errors.stream().map(Javac::describe).collect(Collectors.joining("\n"))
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

    /** As javac prints it, but with the name of a missing symbol in the first line, which may be all that is shown. */
    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        String text = error.toString();
        Matcher symbol = Pattern.compile("(?m)^ +symbol: +(.*)").matcher(text);
        return symbol.find()
            ? text.replaceFirst("(?m)$", Matcher.quoteReplacement(": " + symbol.group(1)))
            : text;
    }

    private static final class Source extends SimpleJavaFileObject {

        private final String path;
        private final StringBuilder text;
        private final List<SourceFile.Import> idleImports = new ArrayList<>();

        Source(String path, String text, SourceFile file) {
            super(uriOf(path), Kind.SOURCE);
            this.path = path;
            this.text = new StringBuilder(text);
            if (file != null && file.parses) {
                file.imports
                    .stream()
                    .filter(line -> !file.uses(line))
                    .forEach(idleImports::add);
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
                    text.replace(
                        line.start(),
                        line.end(),
                        text.substring(line.start(), line.end()).replaceAll("[^\\r\\n]", " ")
                    );
                    return idleImports.remove(line);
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
