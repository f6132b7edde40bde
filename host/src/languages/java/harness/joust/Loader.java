package joust;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Defines classes from memory, its own before its parent's.
 *
 * <p>A worker hands this one class to the JVM, and it loads the rest. So it has no nested class.
 */
public final class Loader extends ClassLoader {

    private final Map<String, byte[]> classes;

    /** A loader for these class files, by binary name, and resources, by a slash and their name. */
    public Loader(Map<String, byte[]> classes, ClassLoader parent) {
        super(parent);
        this.classes = classes;
    }

    /** Loads every class of Joust's own, and gives the harness. */
    static Class<?> boot(ByteBuffer bundle) throws ClassNotFoundException {
        Map<String, byte[]> classes = unpack(bundle);
        classes.remove(Loader.class.getName());
        Loader loader = new Loader(classes, getPlatformClassLoader());
        for (String name : classes.keySet()) {
            loader.loadClass(name);
        }
        return loader.loadClass("joust.Harness");
    }

    /** Reads names and class files, each after its length. */
    public static Map<String, byte[]> unpack(ByteBuffer bundle) {
        Map<String, byte[]> classes = new HashMap<>();
        while (bundle.hasRemaining()) {
            classes.put(new String(next(bundle), StandardCharsets.UTF_8), next(bundle));
        }
        return classes;
    }

    /** Reads bytes that follow their length. */
    public static byte[] next(ByteBuffer bundle) {
        byte[] bytes = new byte[bundle.getInt()];
        bundle.get(bytes);
        return bytes;
    }

    /** The class files that it defines. */
    public Map<String, byte[]> classes() {
        return classes;
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        byte[] bytes = resource(name);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    protected URL findResource(String name) {
        byte[] bytes = resource(name);
        if (bytes == null) {
            return null;
        }
        try {
            // This class cannot link to one that it loads.
            Method make = loadClass("joust.ResourceUrl").getMethod(
                "of",
                String.class,
                byte[].class
            );
            return (URL) make.invoke(null, name, bytes);
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public URL getResource(String name) {
        return findResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(Stream.ofNullable(findResource(name)).toList());
    }

    /** On its author's machine it was a file, whose path may have dots for folders. */
    private byte[] resource(String name) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : name.split("/")) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return classes.get("/" + String.join("/", parts));
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
}
