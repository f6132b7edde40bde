package joust.build;

/** Joust's classes for the game, which are on this program's class path. */
final class Library {

    static final ClassLoader LOADER = Library.class.getClassLoader();

    private Library() {}

    static boolean has(String name) {
        return LOADER.getResource(name.replace('.', '/') + ".class") != null;
    }

    static String path() {
        return System.getProperty("java.class.path");
    }
}
