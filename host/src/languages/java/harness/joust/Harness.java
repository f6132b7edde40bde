package joust;

import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** The Java half of a worker. Each call into the entry is one call of {@link #call}. */
final class Harness {

    // The operations that all games share. A game numbers its own from zero.
    private static final int SEED = -1;
    private static final int CREATE = -2;
    private static final int NAME = -3;
    private static final int DESTROY = -4;
    private static final int FORGET_GAMES = -5;

    // How a call failed. The place, the message and the trace are then in the buffer.
    private static final long THREW = -1;
    private static final long STACK_OVERFLOW = -2;
    private static final long OUT_OF_MEMORY = -3;

    private static final int LONGEST_TEXT = 600;
    private static final int MOST_CAUSES = 8;

    private static ByteBuffer exchange;
    private static ByteBuffer entryBundle;
    private static String driverName;

    private static String entryName;
    private static Map<String, byte[]> freshClasses;

    /** The names of the entry's classes that have an initialiser, if it is plain. */
    private static ByteBuffer initialised;

    /** The games of a warm JVM, and their one loader. In any other JVM both are null. */
    private static Lockstep lockstep;

    private static Loader sharedLoader;

    /** That of the game which is being played. */
    static Driver driver;

    /** Let go when a call fails, to leave room for the report. */
    private static byte[] reserve;

    private Harness() {}

    /** Does what cannot be done once the process is confined. It does not look at the entry. */
    static void start(ByteBuffer exchangeBuffer, ByteBuffer entry)
        throws ReflectiveOperationException {
        exchange = exchangeBuffer.order(ByteOrder.nativeOrder());
        entryBundle = entry;
        driverName = System.clearProperty("joust.driver");
        // The first starts a thread. The others probe the network, or make a pair of sockets.
        Class.forName("jdk.internal.ref.CleanerFactory");
        Class.forName("sun.nio.ch.FileDispatcherImpl");
        Class.forName("sun.nio.ch.SocketDispatcher");
        Class.forName("sun.nio.ch.IOUtil");
        Surroundings.restore();
        Generators.seed(0);
    }

    /** Makes this a warm JVM, whose games print to this buffer. */
    static void warm(ByteBuffer printing) throws IllegalAccessException {
        lockstep = new Lockstep(printing.order(ByteOrder.nativeOrder()));
        // On a JDK that keeps its generators elsewhere, this fails before any game does.
        new SavedGenerators().save();
    }

    /** Keeps a note in this buffer of where the entry is. */
    static void watch(ThreadMXBean threads, ByteBuffer room) {
        Traces.watch(threads, room);
    }

    /** Gives the class whose native method the worker answers, with its arguments in this buffer. */
    static Class<?> connect(ByteBuffer line) {
        Joust.line = line;
        return Joust.class;
    }

    /** Gives the answer, which is not negative, or else how the call failed. */
    static long call(int game, int operation) {
        try {
            if (lockstep != null) {
                lockstep.turnTo(game);
            }
            exchange.clear();
            switch (operation) {
                case SEED -> Generators.seed(exchange.getLong());
                case CREATE -> create();
                case NAME -> putText(driver.name());
                case DESTROY -> driver = null;
                case FORGET_GAMES -> lockstep.forgetGames();
                default -> {
                    return Integer.toUnsignedLong(driver.call(operation, exchange));
                }
            }
            return 0;
        } catch (Throwable thrown) {
            reserve = null;
            return report(unwrap(thrown));
        }
    }

    private static void create() throws ReflectiveOperationException {
        Loader own = (Loader) Harness.class.getClassLoader();
        driver = null;
        if (reserve == null) {
            reserve = new byte[128 << 10];
        }
        if (freshClasses == null) {
            unpackEntry(own);
        }
        Loader loader = lockstep == null ? freshLoader(own) : sharedLoader(own);
        IdentityHashes.count = 0;
        Class<?> entry = loader.loadClass(entryName);
        driver = (Driver) loader
            .loadClass(driverName)
            .getConstructor(Class.class)
            .newInstance(entry);
    }

    /** A new loader gives the entry fresh statics. */
    private static Loader freshLoader(Loader own) throws IllegalAccessException {
        Loader loader = new Loader(freshClasses, own);
        Surroundings.restore();
        Thread.currentThread().setContextClassLoader(loader);
        return loader;
    }

    /** An initialiser that throws does so only once, so later games would get another error. */
    private static Loader sharedLoader(Loader own) {
        if (sharedLoader == null) {
            sharedLoader = new Loader(freshClasses, own);
            try {
                while (initialised.hasRemaining()) {
                    Class.forName(nextName(initialised), true, sharedLoader);
                }
            } catch (Throwable thrown) {
                Lockstep.giveUp();
            }
        }
        return sharedLoader;
    }

    private static void unpackEntry(Loader own) {
        entryName = nextName(entryBundle);
        initialised = ByteBuffer.wrap(Loader.next(entryBundle));
        Map<String, byte[]> entry = Loader.unpack(entryBundle);
        Traces.own = entry.keySet();
        freshClasses = new HashMap<>();
        if (!driverName.startsWith("joust.")) {
            for (Map.Entry<String, byte[]> file : own.classes().entrySet()) {
                if (!file.getKey().startsWith("joust.")) {
                    freshClasses.put(file.getKey(), file.getValue());
                }
            }
        }
        freshClasses.putAll(entry);
        for (Map.Entry<String, byte[]> file : freshClasses.entrySet()) {
            boolean isResource = file.getKey().startsWith("/");
            if (!isResource) {
                file.setValue(IdentityHashes.addTo(file.getValue()));
            }
        }
    }

    private static String nextName(ByteBuffer bundle) {
        return new String(Loader.next(bundle), StandardCharsets.UTF_8);
    }

    /** What the entry threw, without what reflection and class initialisation wrap it in. */
    private static Throwable unwrap(Throwable thrown) {
        for (int depth = 0; depth < MOST_CAUSES; depth++) {
            Class<?> kind = thrown.getClass();
            boolean wraps =
                kind == InvocationTargetException.class ||
                kind == ExceptionInInitializerError.class;
            if (!wraps || thrown.getCause() == null) {
                break;
            }
            thrown = thrown.getCause();
        }
        return thrown;
    }

    private static long report(Throwable thrown) {
        String place = "";
        String trace = "";
        String message = thrown.getClass().getName();
        try {
            place = placeOf(thrown);
            String detail = thrown.getMessage();
            message = detail == null ? message : message + ": " + detail;
            trace = Traces.of(thrown);
        } catch (Throwable again) {
            // Those methods may be the entry's own. The class alone has to do.
        }
        exchange.clear();
        putText(place);
        putText(message);
        putText(trace);
        if (thrown instanceof StackOverflowError || thrown instanceof OutOfMemoryError) {
            Traces.noteLast(trace);
        }
        if (thrown instanceof StackOverflowError) {
            return STACK_OVERFLOW;
        }
        return thrown instanceof OutOfMemoryError ? OUT_OF_MEMORY : THREW;
    }

    /** The innermost line that is the entry's own. */
    private static String placeOf(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (Traces.own.contains(frame.getClassName())) {
                return frame.getFileName() == null || frame.getLineNumber() < 0
                    ? frame.getClassName() + "." + frame.getMethodName()
                    : frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }

    /** Appends UTF-8 that ends in NUL. */
    private static void putText(String text) {
        String kept = text == null ? "" : text.substring(0, Math.min(text.length(), LONGEST_TEXT));
        exchange.put(kept.replace('\0', '\ufffd').getBytes(StandardCharsets.UTF_8)).put((byte) 0);
    }
}
