package joust;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Gives an entry's objects hash codes that differ from each other, and are the same in every game.
 *
 * <p>The JVM's own depend on all that it has done before, so a worker has it hash every object to
 * 1. That would make a large table of an entry's objects slow. So each class that would inherit
 * {@code Object.hashCode} gets a field and this method:
 *
 * <pre>public int hashCode() { return hash = IdentityHashes.orNext(hash); }</pre>
 */
public final class IdentityHashes {

    private static final int INTERFACE = 0x0200;
    private static final int HIDDEN_FIELD = 0x1082; // private transient synthetic
    private static final int PUBLIC_METHOD = 0x1001; // public synthetic

    // The kinds of constants, as the JVM's specification numbers them.
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;

    /** How many objects have been hashed in this game. */
    static int count;

    private final byte[] file;
    private final ByteBuffer in;
    private final ByteArrayOutputStream addedBytes = new ByteArrayOutputStream();
    private final DataOutputStream added = new DataOutputStream(addedBytes);

    /** Where each of the file's own constants starts, after its kind. */
    private int[] constants;

    private int constantCount;

    private IdentityHashes(byte[] file) {
        this.file = file;
        this.in = ByteBuffer.wrap(file);
    }

    /** An object's hash code, given what its field holds. */
    public static int orNext(int hash) {
        return hash != 0 ? hash : (++count * 0x9e3779b9) & Integer.MAX_VALUE;
    }

    /** The class file with the field and the method, if it needs them. */
    static byte[] addTo(byte[] file) {
        try {
            return new IdentityHashes(file).rewrite();
        } catch (IOException | RuntimeException malformed) {
            // The JVM says what is wrong with it, if it is ever loaded.
            return file;
        }
    }

    private byte[] rewrite() throws IOException {
        readConstants();
        int constantsEnd = in.position();
        int flags = in.getChar();
        int self = in.getChar();
        String parent = text(in.getChar(constants[in.getChar()]));
        skip(2 * in.getChar());
        int fieldsStart = in.position();
        skipMembers();
        int methodsStart = in.position();
        boolean hasHashCode = skipMembers();
        if (hasHashCode || (flags & INTERFACE) != 0 || !parent.equals("java/lang/Object")) {
            return file;
        }

        byte[] field = field();
        byte[] method = method(self, field);
        if (constantCount > Character.MAX_VALUE) {
            return file;
        }
        return ByteBuffer.allocate(file.length + added.size() + field.length + method.length)
            .put(file, 0, 8)
            .putChar((char) constantCount)
            .put(file, 10, constantsEnd - 10)
            .put(addedBytes.toByteArray())
            .put(file, constantsEnd, fieldsStart - constantsEnd)
            .putChar((char) (in.getChar(fieldsStart) + 1))
            .put(field)
            .put(file, fieldsStart + 2, methodsStart - fieldsStart - 2)
            .putChar((char) (in.getChar(methodsStart) + 1))
            .put(method)
            .put(file, methodsStart + 2, file.length - methodsStart - 2)
            .array();
    }

    private byte[] field() throws IOException {
        ByteBuffer field = ByteBuffer.allocate(8).putChar((char) HIDDEN_FIELD);
        return field.putChar(addText("joust$hash")).putChar(addText("I")).array();
    }

    private byte[] method(int self, byte[] field) throws IOException {
        ByteBuffer declared = ByteBuffer.wrap(field);
        char hash = add(FIELD, self, add(NAME_AND_TYPE, declared.getChar(2), declared.getChar(4)));
        char owner = add(CLASS, addText("joust/IdentityHashes"));
        char orNext = add(METHOD, owner, add(NAME_AND_TYPE, addText("orNext"), addText("(I)I")));

        ByteBuffer code = ByteBuffer.allocate(13);
        code.put((byte) 0x2a).put((byte) 0x2a); // aload_0, twice
        code.put((byte) 0xb4).putChar(hash); // getfield
        code.put((byte) 0xb8).putChar(orNext); // invokestatic
        code.put((byte) 0x5a); // dup_x1
        code.put((byte) 0xb5).putChar(hash); // putfield
        code.put((byte) 0xac); // ireturn

        ByteBuffer method = ByteBuffer.allocate(26 + code.capacity());
        method
            .putChar((char) PUBLIC_METHOD)
            .putChar(addText("hashCode"))
            .putChar(addText("()I"));
        // One attribute, with a stack of three and one local. It has no handlers or attributes.
        method
            .putChar((char) 1)
            .putChar(addText("Code"))
            .putInt(12 + code.capacity());
        method
            .putChar((char) 3)
            .putChar((char) 1)
            .putInt(code.capacity());
        return method.put(code.array()).array();
    }

    private void readConstants() {
        constantCount = in.position(8).getChar();
        constants = new int[constantCount];
        for (int index = 1; index < constantCount; index++) {
            int kind = in.get();
            constants[index] = in.position();
            switch (kind) {
                case UTF8 -> skip(in.getChar());
                case CLASS, 8, 16, 19, 20 -> skip(2);
                case 15 -> skip(3);
                case 5, 6 -> {
                    // A long or a double takes two places.
                    skip(8);
                    index++;
                }
                default -> skip(4);
            }
        }
    }

    /** Passes the fields or the methods, and says whether {@code hashCode()} was one. */
    private boolean skipMembers() {
        boolean found = false;
        for (int members = in.getChar(); members > 0; members--) {
            skip(2);
            String name = text(in.getChar());
            String type = text(in.getChar());
            found |= name.equals("hashCode") && type.equals("()I");
            for (int attributes = in.getChar(); attributes > 0; attributes--) {
                skip(2);
                skip(in.getInt());
            }
        }
        return found;
    }

    private void skip(int bytes) {
        in.position(in.position() + bytes);
    }

    private String text(int index) {
        int start = constants[index];
        return new String(file, start + 2, in.getChar(start), StandardCharsets.ISO_8859_1);
    }

    private char addText(String text) throws IOException {
        added.writeByte(UTF8);
        added.writeUTF(text);
        return (char) constantCount++;
    }

    private char add(int kind, int... references) throws IOException {
        added.writeByte(kind);
        for (int reference : references) {
            added.writeShort(reference);
        }
        return (char) constantCount++;
    }
}
