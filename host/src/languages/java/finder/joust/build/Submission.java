package joust.build;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A student's classes, as sources or in a jar. */
interface Submission {
    /** The classes, outside the course's own, that may be concrete subclasses of {@code base}. */
    Collection<String> suspects(Class<?> base);

    /** The class files of this class and of all that it needs, by binary name. */
    Map<String, byte[]> classesFor(String name) throws Refusal;

    /** The files that its classes can ask their loader for, by name. */
    Map<String, byte[]> resources() throws IOException, Refusal;

    /** The classes that its files are named for, where the text is no Java at all. */
    default Collection<String> illegible() {
        return List.of();
    }

    /** The name of the folder that one of its classes was written in, or nothing. */
    default String folderOf(String name) {
        return "";
    }
}
