package joust;

import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Stack traces that have only the entry's own frames. */
final class Traces implements Runnable {

    private static final int MOST_FRAMES = 8;
    private static final int MOST_CAUSES = 2;
    private static final int LONGEST_CAUSE = 120;
    private static final int MILLIS_BETWEEN_SAMPLES = 100;

    /** `Thread.getStackTrace` has no such limit, and would run a deep recursion out of memory. */
    private static final int DEEPEST_SAMPLE = 128;

    /** The names of the entry's classes. */
    static volatile Set<String> own = Set.of();

    /** The part of the worker's notes that the host reads if the worker dies. */
    private static ByteBuffer note;

    private final ThreadMXBean threads;

    @SuppressWarnings("deprecation") // Its successor is not in Java 17.
    private final long entry = Thread.currentThread().getId();

    private Traces(ThreadMXBean threads) {
        this.threads = threads;
    }

    /**
     * Keeps a note of where the calling thread is. A loop that never ends cannot say so itself, and
     * not every system has a signal with which to ask it.
     */
    static void watch(ThreadMXBean threads, ByteBuffer room) {
        note = room;
        Traces traces = new Traces(threads);
        // This loads all that it needs, while that is not the entry's time.
        traces.sample();
        // The entry's own group would count it.
        ThreadGroup system = Thread.currentThread().getThreadGroup().getParent();
        Thread sampler = new Thread(system, traces, "Joust sampler", 256 << 10);
        sampler.setDaemon(true);
        sampler.start();
    }

    @Override
    public void run() {
        while (true) {
            try {
                Thread.sleep(MILLIS_BETWEEN_SAMPLES);
                sample();
            } catch (InterruptedException | OutOfMemoryError entrysDoing) {
                // The last note stands.
            }
        }
    }

    private void sample() {
        StackTraceElement[] frames = threads.getThreadInfo(entry, DEEPEST_SAMPLE).getStackTrace();
        write(addFrames(new StringBuilder(), frames).toString());
    }

    /** Notes the trace with which the worker ends, and takes no more samples. */
    static synchronized void noteLast(String trace) {
        write(trace);
        note = null;
    }

    /** A line for each frame of an exception, and then the same for its causes. */
    static String of(Throwable thrown) {
        StringBuilder text = addFrames(new StringBuilder(), thrown.getStackTrace());
        Throwable cause = thrown.getCause();
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
            String words = String.valueOf(cause).replace('\n', ' ');
            text.append("Caused by: ").append(words, 0, Math.min(words.length(), LONGEST_CAUSE));
            addFrames(text.append('\n'), cause.getStackTrace());
            cause = cause.getCause();
        }
        return text.toString();
    }

    private static StringBuilder addFrames(StringBuilder text, StackTraceElement[] frames) {
        int count = 0;
        for (StackTraceElement frame : frames) {
            String name = frame.getClassName();
            // The class of a lambda is not among them, and has no line.
            if (!own.contains(name)) {
                continue;
            }
            if (count++ == MOST_FRAMES) {
                return text.append("...\n");
            }
            text.append("at ").append(name, name.lastIndexOf('.') + 1, name.length());
            text.append('.').append(frame.getMethodName());
            if (frame.getFileName() != null && frame.getLineNumber() >= 0) {
                text.append('(').append(frame.getFileName());
                text.append(':').append(frame.getLineNumber()).append(')');
            }
            text.append('\n');
        }
        return text;
    }

    private static synchronized void write(String trace) {
        if (note != null) {
            byte[] bytes = trace.getBytes(StandardCharsets.UTF_8);
            note.clear()
                .put(bytes, 0, Math.min(bytes.length, note.capacity() - 1))
                .put((byte) 0);
        }
    }
}
