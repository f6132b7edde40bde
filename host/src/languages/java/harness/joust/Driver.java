package joust;

import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;

/**
 * One value of an entry, as a game calls it. Each game has an implementation, whose constructor
 * takes the entry's class.
 *
 * <p>A driver outside the package {@code joust} is defined by the entry's own loader, and so is the
 * game's library. That lets an entry use its package-private members.
 *
 * <p>A warm JVM has many drivers at once, so none may keep anything of its game in a static field.
 */
public interface Driver {
    /** The entry's name, or null if it has none. */
    String name();

    /** Makes the call that the game knows by this number, with its arguments in {@code data}. */
    int call(int operation, ByteBuffer data) throws ReflectiveOperationException;

    /** Makes a value, whether or not the class and its constructor are public. */
    static Object construct(Constructor<?> constructor, Object... arguments)
        throws ReflectiveOperationException {
        constructor.setAccessible(true);
        return constructor.newInstance(arguments);
    }
}
