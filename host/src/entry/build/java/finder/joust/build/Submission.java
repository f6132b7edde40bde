package joust.build;

import java.util.Collection;
import java.util.Map;

/** A student's classes, as sources or in a jar. */
interface Submission {
    /** The classes, outside the course's own, that may be concrete subclasses of {@code base}. */
    Collection<String> suspects(Class<?> base);

    /** The class files of this class and of all that it needs, by binary name. */
    Map<String, byte[]> classesFor(String name) throws Refusal;
}
