package joust.build;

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

    final String path;
    final String text;
    final boolean parses;
    final List<Type> types = new ArrayList<>();
    final List<Import> imports = new ArrayList<>();

    /** Its package and a dot, or nothing. */
    private final String prefix;

    private final Set<String> words = new HashSet<>();
    private final Set<String> dottedNames = new HashSet<>();
    private final Set<String> declared = new HashSet<>();
    private final Map<String, String> primitiveResults = new HashMap<>();

    SourceFile(
        String path,
        String text,
        CompilationUnitTree unit,
        SourcePositions positions,
        boolean parses
    ) {
        this.path = path;
        this.text = text;
        this.parses = parses;
        prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        for (ImportTree line : unit.getImports()) {
            int start = (int) positions.getStartPosition(unit, line);
            int end = (int) positions.getEndPosition(unit, line);
            imports.add(
                new Import(line.getQualifiedIdentifier().toString(), line.isStatic(), start, end)
            );
        }
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type) {
                types.add(summarize(type));
                new Mentions().scan(type, null);
            }
        }
    }

    /** The name that a class would have if it were called like the file. */
    String expectedName() {
        return prefix + path.substring(path.lastIndexOf('/') + 1, path.length() - ".java".length());
    }

    /** The type that a method of this name returns, if it is a primitive one. */
    String primitiveResultOf(String method) {
        return primitiveResults.get(method);
    }

    boolean uses(Import line) {
        return words.contains(Finder.shortName(line.name()));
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

    private final class Mentions extends TreeScanner<Void, Void> {

        @Override
        public Void visitIdentifier(IdentifierTree identifier, Void nothing) {
            words.add(identifier.getName().toString());
            return null;
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree select, Void nothing) {
            Tree start = select;
            while (start instanceof MemberSelectTree part) {
                start = part.getExpression();
            }
            if (start instanceof IdentifierTree) {
                dottedNames.add(select.toString());
            }
            return super.visitMemberSelect(select, nothing);
        }

        @Override
        public Void visitClass(ClassTree type, Void nothing) {
            declared.add(type.getSimpleName().toString());
            return super.visitClass(type, nothing);
        }

        @Override
        public Void visitMethod(MethodTree method, Void nothing) {
            if (method.getReturnType() instanceof PrimitiveTypeTree result) {
                primitiveResults.putIfAbsent(method.getName().toString(), result.toString());
            }
            return super.visitMethod(method, nothing);
        }
    }
}
