package joust;

import java.lang.reflect.Field;
import java.util.Map;

/**
 * The code that a game has asked the JVM to run later: shutdown hooks and finalizers. Alone, its JVM
 * would end without running them. In the next game they would hold its memory, or run in its time.
 */
final class Epilogues {

    private static final Field HOOKS = field("java.lang.ApplicationShutdownHooks", "hooks");
    private static final Field LOCK = field("java.lang.ref.Finalizer", "lock");
    private static final Field FIRST = field("java.lang.ref.Finalizer", "unfinalized");
    private static final Field NEXT = field("java.lang.ref.Finalizer", "next");
    private static final Field PREVIOUS = field("java.lang.ref.Finalizer", "prev");

    private Epilogues() {}

    static void cancel() throws IllegalAccessException {
        ((Map<?, ?>) HOOKS.get(null)).clear();
        synchronized (LOCK.get(null)) {
            for (Object finalizer = FIRST.get(null); finalizer != null; ) {
                Object next = NEXT.get(finalizer);
                // This is how the JDK marks one that has run.
                NEXT.set(finalizer, finalizer);
                PREVIOUS.set(finalizer, null);
                finalizer = next;
            }
            FIRST.set(null, null);
        }
    }

    private static Field field(String owner, String name) {
        try {
            return Surroundings.field(Class.forName(owner), name);
        } catch (ClassNotFoundException missing) {
            throw new IllegalStateException("this JDK has no " + owner, missing);
        }
    }
}
