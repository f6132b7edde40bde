package joust.build;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells a class's file from the copies of it that lie around. */
final class Copies {

    private Copies() {}

    /** The files without duplicates and stale copies. Where it cannot tell, it keeps both. */
    static List<SourceFile> leaveOut(List<SourceFile> files) {
        List<SourceFile> bestFirst = new ArrayList<>(files);
        bestFirst.sort(Comparator.comparingInt(Copies::rank).reversed());
        Map<String, List<SourceFile>> kept = new HashMap<>();
        for (SourceFile file : bestFirst) {
            List<SourceFile> others = kept.computeIfAbsent(file.mainName, name ->
                new ArrayList<>()
            );
            if (others.stream().noneMatch(other -> isCopy(file, other))) {
                others.add(file);
            }
        }
        return files
            .stream()
            .filter(file -> kept.get(file.mainName).contains(file))
            .toList();
    }

    /** A file outside the original's source root may as well be newer work that was uploaded there. */
    private static boolean isCopy(SourceFile file, SourceFile original) {
        List<String> folders = original.source.folders();
        List<String> root = folders.subList(0, folders.size() - foldersInPlace(original));
        boolean isStale =
            rank(file) < rank(original) &&
            (root.isEmpty() || file.source.path.startsWith(String.join("/", root) + "/"));
        return isStale || file.source.hasCodeOf(original.source);
    }

    /** How near it is to where javac would look. A name alone says nothing, as of `Bot-1.java`. */
    private static int rank(SourceFile file) {
        int folders = foldersInPlace(file);
        boolean isNamed = file.mainName.equals(file.expectedName());
        return 2 * folders + (folders > 0 && isNamed ? 1 : 0);
    }

    /** How many of its innermost folders are named as its package has it. */
    private static int foldersInPlace(SourceFile file) {
        List<String> folders = file.source.folders();
        String[] parts = file.mainName.split("\\.");
        int count = 0;
        while (
            count < Math.min(folders.size(), parts.length - 1) &&
            folders
                .get(folders.size() - 1 - count)
                .equalsIgnoreCase(parts[parts.length - 2 - count])
        ) {
            count++;
        }
        return count;
    }
}
