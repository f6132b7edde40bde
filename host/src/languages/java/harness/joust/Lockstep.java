package joust;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The games that a warm JVM plays at once. They share the classes of a plain entry, and each has its
 * own driver, generators, identity hashes and printing.
 */
final class Lockstep {

    private static final int MOST_GAMES = 256;

    /** Printing is far cheaper here than alone, so more than this could change a verdict. */
    private static final int MOST_PRINTED_BYTES = 256 << 10;

    private final Game[] games = new Game[MOST_GAMES];

    /** A length, and that many bytes. The worker takes them after each request. */
    private final ByteBuffer printing;

    private Game current;

    Lockstep(ByteBuffer printing) {
        this.printing = printing;
        // A stack trace goes there, whose frames are not those of a game alone.
        System.setErr(new PrintStream(new Output(0), true, StandardCharsets.UTF_8));
    }

    /** Ends the JVM, which has the host finish its games alone. */
    static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    /** Puts the current game aside, and takes up the one with this index, which may be new. */
    void turnTo(int index) throws IllegalAccessException {
        if (games[index] == null) {
            games[index] = new Game();
        }
        if (current != games[index]) {
            if (current != null) {
                current.suspend();
            }
            current = games[index];
            current.resume();
        }
    }

    void forgetGames() {
        Arrays.fill(games, null);
        current = null;
    }

    private final class Game {

        private final SavedGenerators generators = new SavedGenerators();
        private final PrintStream out = new PrintStream(
            new Output(MOST_PRINTED_BYTES),
            true,
            StandardCharsets.UTF_8
        );
        private Driver driver;
        private int hashes;

        void suspend() throws IllegalAccessException {
            generators.save();
            driver = Harness.driver;
            hashes = IdentityHashes.count;
        }

        void resume() throws IllegalAccessException {
            generators.restore();
            Harness.driver = driver;
            IdentityHashes.count = hashes;
            System.setOut(out);
        }
    }

    private final class Output extends OutputStream {

        private int room;

        Output(int room) {
            this.room = room;
        }

        @Override
        public void write(int value) {
            write(new byte[] { (byte) value }, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            int held = printing.getInt(0);
            room -= length;
            if (room < 0 || length > printing.capacity() - Integer.BYTES - held) {
                giveUp();
            }
            printing.put(Integer.BYTES + held, bytes, start, length).putInt(0, held + length);
        }
    }
}
