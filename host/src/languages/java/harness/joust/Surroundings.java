package joust;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The settings of the JDK that one game could otherwise leave changed for the next. */
final class Surroundings {

    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();
    private static final String THREAD_NAME = Thread.currentThread().getName();
    private static final Field THREAD_LOCALS = field(Thread.class, "threadLocals");
    private static final Field INHERITABLE_LOCALS = field(Thread.class, "inheritableThreadLocals");

    /** Unbuffered, so that nothing is lost in a crash, and never closed. */
    private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out) {
        @Override
        public void close() {}
    };

    private Surroundings() {}

    static void restore() throws IllegalAccessException {
        System.setProperties((Properties) PROPERTIES.clone());
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(OUTPUT, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OUTPUT, true, StandardCharsets.UTF_8));
        Locale.setDefault(Locale.US);
        TimeZone.setDefault(null);
        Thread.interrupted();
        Thread.currentThread().setName(THREAD_NAME);
        Thread.currentThread().setPriority(Thread.NORM_PRIORITY);
        // These would also keep the last game's classes and memory alive.
        THREAD_LOCALS.set(Thread.currentThread(), null);
        INHERITABLE_LOCALS.set(Thread.currentThread(), null);
        Thread.currentThread().setUncaughtExceptionHandler(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
        Epilogues.cancel();
    }

    /** A private field of the JDK, whose package the worker has opened to the harness. */
    static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException missing) {
            throw new IllegalStateException(
                "this JDK has no " + owner.getName() + "." + name,
                missing
            );
        }
    }
}
