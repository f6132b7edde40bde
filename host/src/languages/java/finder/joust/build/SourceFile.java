package joust.build;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Modifier;

/** What one source file declares and mentions, as far as it parses. */
final class SourceFile {

    /** A top-level type, with the simple names of those that it extends or implements. */
    record Type(String name, boolean isConcrete, List<String> parents) {}

    /** An import, with its place in the text. */
    record Import(String name, boolean isStatic, int start, int end) {
        boolean isWildcard() {
            return name.endsWith(".*");
        }
    }

    /** An annotation that changes nothing when a program runs, with its place in the text. */
    record Hint(boolean isQualified, int start, int nameEnd, int end) {}

    final SourceText source;
    final boolean parses;
    final List<Type> types = new ArrayList<>();
    final List<Import> imports = new ArrayList<>();
    final List<Hint> hints = new ArrayList<>();

    /** The full name of the type that the file is written for. */
    final String mainName;

    /** Its package and a dot, or nothing. */
    private final String prefix;

    private final Set<String> words = new HashSet<>();
    private final Set<String> wordsOutsideHints = new HashSet<>();
    private final Set<String> dottedNames = new HashSet<>();
    private final Set<String> declared = new HashSet<>();
    private final Map<String, String> primitiveResults = new HashMap<>();

    SourceFile(
        SourceText source,
        CompilationUnitTree unit,
        SourcePositions positions,
        boolean parses
    ) {
        this.source = source;
        this.parses = parses;
        // An error above the package line hides it from the parser.
        prefix =
            parses && unit.getPackageName() != null
                ? unit.getPackageName() + "."
                : source.packagePrefix();
        for (ImportTree line : unit.getImports()) {
            int start = (int) positions.getStartPosition(unit, line);
            int end = (int) positions.getEndPosition(unit, line);
            imports.add(
                new Import(line.getQualifiedIdentifier().toString(), line.isStatic(), start, end)
            );
        }
        Optional<Type> guessed = parses ? Optional.empty() : source.guessType();
        guessed.ifPresent(types::add);
        Optional<String> publicName = Optional.empty();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type && (parses || guessed.isPresent())) {
                types.add(summarize(type));
                new Mentions(unit, positions).scan(type, false);
                if (parses && type.getModifiers().getFlags().contains(Modifier.PUBLIC)) {
                    publicName = Optional.of(prefix + type.getSimpleName());
                }
            }
        }
        List<String> names = types.stream().map(Type::name).toList();
        mainName =
            names.isEmpty() || names.contains(expectedName())
                ? expectedName()
                : publicName.orElse(names.get(0));
    }

    /** The name that a class would have if it were called like the file. */
    String expectedName() {
        return prefix + source.stem();
    }

    /** The type that a method of this name returns, if it is a primitive one. */
    String primitiveResultOf(String method) {
        return primitiveResults.get(method);
    }

    boolean uses(Import line) {
        return words.contains(Finder.shortName(line.name()));
    }

    /** Whether it would miss the import even without its hints. */
    boolean needs(Import line) {
        return wordsOutsideHints.contains(Finder.shortName(line.name()));
    }

    /** Every full name that may stand for a class that its code needs. */
    Set<String> references() {
        Set<String> names = new TreeSet<>(dottedNames);
        Set<String> unbound = new HashSet<>(words);
        unbound.removeAll(declared);
        List<String> prefixes = new ArrayList<>(List.of(prefix));
        for (Import line : imports) {
            if (line.isWildcard()) {
                prefixes.add(line.name().substring(0, line.name().length() - 1));
            } else if (!line.isStatic()) {
                unbound.remove(Finder.shortName(line.name()));
            }
            if (line.isWildcard() || uses(line)) {
                // It may name a member, or a nested class.
                for (
                    String name = line.name();
                    name.contains(".");
                    name = name.substring(0, name.lastIndexOf('.'))
                ) {
                    names.add(name);
                }
            }
        }
        for (String start : prefixes) {
            unbound.forEach(word -> names.add(start + word));
        }
        return names;
    }

    private Type summarize(ClassTree type) {
        List<Tree> parents = new ArrayList<>(type.getImplementsClause());
        if (type.getExtendsClause() != null) {
            parents.add(type.getExtendsClause());
        }
        boolean isConcrete =
            type.getKind() != Tree.Kind.INTERFACE &&
            !type.getModifiers().getFlags().contains(Modifier.ABSTRACT);
        List<String> names = parents
            .stream()
            .map(parent -> Finder.shortName(parent.toString().split("<", 2)[0]))
            .toList();
        return new Type(prefix + type.getSimpleName(), isConcrete, names);
    }

    /** Its parameter says whether a tree is inside a hint. */
    private final class Mentions extends TreeScanner<Void, Boolean> {

        private final CompilationUnitTree unit;
        private final SourcePositions positions;

        Mentions(CompilationUnitTree unit, SourcePositions positions) {
            this.unit = unit;
            this.positions = positions;
        }

        @Override
        public Void visitAnnotation(AnnotationTree annotation, Boolean isInHint) {
            Tree name = annotation.getAnnotationType();
            // Lombok's annotations write code, such as `equals`, which the program would miss.
            boolean isHint = name.toString().endsWith("NonNull") || !source.mentions("lombok.");
            if (isHint) {
                hints.add(
                    new Hint(
                        name instanceof MemberSelectTree,
                        (int) positions.getStartPosition(unit, annotation),
                        (int) positions.getEndPosition(unit, name),
                        (int) positions.getEndPosition(unit, annotation)
                    )
                );
            }
            return super.visitAnnotation(annotation, isHint);
        }

        @Override
        public Void visitIdentifier(IdentifierTree identifier, Boolean isInHint) {
            words.add(identifier.getName().toString());
            if (!isInHint) {
                wordsOutsideHints.add(identifier.getName().toString());
            }
            return null;
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree select, Boolean isInHint) {
            Tree start = select;
            while (start instanceof MemberSelectTree part) {
                start = part.getExpression();
            }
            if (start instanceof IdentifierTree) {
                dottedNames.add(select.toString());
            }
            return super.visitMemberSelect(select, isInHint);
        }

        @Override
        public Void visitClass(ClassTree type, Boolean isInHint) {
            declared.add(type.getSimpleName().toString());
            return super.visitClass(type, isInHint);
        }

        @Override
        public Void visitMethod(MethodTree method, Boolean isInHint) {
            if (method.getReturnType() instanceof PrimitiveTypeTree result) {
                primitiveResults.putIfAbsent(method.getName().toString(), result.toString());
            }
            return super.visitMethod(method, isInHint);
        }
    }
}
