package joust;

import java.awt.Point;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/**
 * What Joust does for an entry: parameters, the time and drawing.
 *
 * <p>Anywhere else, such as in a unit test, each parameter has its default and nothing is drawn.
 */
public final class Joust {

    /** A colour to draw in. */
    public enum Ink {
        RED,
        ORANGE,
        YELLOW,
        GREEN,
        BLUE,
        PURPLE,
        WHITE,
        BLACK,
    }

    private static final int PARAMETER = 0;
    private static final int REFUSE_PARAMETER = 1;
    private static final int MICROS_LEFT = 2;
    private static final int IS_DRAWING = 3;
    private static final int MARK = 4;
    private static final int PATH = 5;
    private static final int NOTE = 6;
    private static final int SIMULATE = 7;

    /** More than a turn can draw fits. */
    private static final int LONGEST_DRAWING = 32 << 10;

    private static final Duration TIME_OUTSIDE_JOUST = Duration.ofSeconds(2);

    /** Holds the arguments of {@link #ask}. It is null outside Joust. */
    static ByteBuffer line;

    private static Long firstAsked;

    private Joust() {}

    /** The value that the user gave as {@code ENTRY:KEY=VALUE}, or else the default. */
    public static String parameter(String key, String otherwise) {
        int length = line == null ? -1 : (int) say(PARAMETER, key);
        if (length < 0) {
            return otherwise;
        }
        byte[] value = new byte[length];
        line.clear().get(value);
        return new String(value, StandardCharsets.UTF_8);
    }

    /** The same for a whole number. Any other value stops the command. */
    public static int parameter(String key, int otherwise) {
        String value = parameter(key, null);
        try {
            return value == null ? otherwise : Integer.parseInt(value);
        } catch (NumberFormatException wrong) {
            refuse(key, "it must be a whole number that fits an int");
            return otherwise;
        }
    }

    /** The same for any number. */
    public static double parameter(String key, double otherwise) {
        String value = parameter(key, null);
        try {
            return value == null ? otherwise : Double.parseDouble(value);
        } catch (NumberFormatException wrong) {
            refuse(key, "it must be a number");
            return otherwise;
        }
    }

    /** The same for {@code true} or {@code false}. */
    public static boolean parameter(String key, boolean otherwise) {
        String value = parameter(key, String.valueOf(otherwise));
        if (!value.equals("true") && !value.equals("false")) {
            refuse(key, "it must be true or false");
        }
        return value.equals("true");
    }

    /** The CPU time that is left for this game. Outside Joust it counts down from two seconds. */
    public static Duration timeLeft() {
        if (line != null) {
            return Duration.ofNanos(1000 * ask(MICROS_LEFT, 0));
        }
        if (firstAsked == null) {
            firstAsked = System.nanoTime();
        }
        Duration left = TIME_OUTSIDE_JOUST.minusNanos(System.nanoTime() - firstAsked);
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** Whether what is drawn is kept. Ask before you work something out only to draw it. */
    public static boolean isDrawing() {
        return line != null && ask(IS_DRAWING, 0) == 1;
    }

    /** Marks a tile. In Three Musketeers, x is a coordinate's column and y is its row. */
    public static void mark(Point tile, Ink ink) {
        if (isDrawing()) {
            line.clear().putInt(ink.ordinal()).putInt(tile.x).putInt(tile.y);
            ask(MARK, line.position());
        }
    }

    /** Draws a line from tile to tile. */
    public static void path(Iterable<Point> tiles, Ink ink) {
        if (!isDrawing()) {
            return;
        }
        // Going through the tiles may run code that draws too.
        ByteBuffer arguments = ByteBuffer.allocate(LONGEST_DRAWING).putInt(ink.ordinal());
        for (Point tile : tiles) {
            if (arguments.remaining() < 2 * Integer.BYTES) {
                break;
            }
            arguments.putInt(tile.x).putInt(tile.y);
        }
        ask(PATH, line.clear().put(arguments.flip()).position());
    }

    /** Adds a line to the turn's note. */
    public static void note(String text) {
        if (isDrawing()) {
            say(NOTE, String.valueOf(text));
        }
    }

    /** In a game, the answer of Joust's engine to a request that comes in two parts. */
    static byte[] simulate(byte[] head, byte[] body) {
        byte[] answer = new byte[(int) ask(SIMULATE, line.clear().put(head).put(body).position())];
        line.clear().get(answer);
        return answer;
    }

    private static void refuse(String key, String reason) {
        say(REFUSE_PARAMETER, key.concat("=").concat(reason));
    }

    private static long say(int operation, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, LONGEST_DRAWING);
        line.clear().put(bytes, 0, length);
        return ask(operation, length);
    }

    private static native long ask(int operation, int length);
}
