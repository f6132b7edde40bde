package joust_game;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value in a game's view or configuration, as in {@code view.get("board").asInts()}.
 *
 * <p>Asking for what is not there throws an {@link IllegalArgumentException} that says what is.
 */
public final class Json {

    private static final int LONGEST_QUOTE = 80;

    private final String text;
    private final int start;
    private final int end;

    /** An object's fields, or null. */
    private Map<String, Json> fields;

    /** An array's items, or null. */
    private List<Json> items;

    /** Reads the value that starts at {@code from}, or after the spaces there. */
    private Json(String text, int from) {
        this.text = text;
        start = skipSpaces(from);
        end = switch (text.charAt(start)) {
            case '{' -> readFields();
            case '[' -> readItems();
            case '"' -> endOfString();
            default -> endOfWord();
        };
    }

    /** The value in a text, such as a view that a test gives your entry. */
    public static Json parse(String text) {
        return new Json(text, 0);
    }

    /** Whether this object has such a field. */
    public boolean has(String key) {
        return fields().containsKey(key);
    }

    /** A field of this object. */
    public Json get(String key) {
        Json value = fields().get(key);
        if (value == null) {
            throw new IllegalArgumentException("no field " + key + ", only " + keys());
        }
        return value;
    }

    /** The names of this object's fields. */
    public List<String> keys() {
        return new ArrayList<>(fields().keySet());
    }

    /** An item of this array, counted from 0. */
    public Json get(int index) {
        expect(items != null && index >= 0 && index < items.size(), "array with the item " + index);
        return items.get(index);
    }

    /** The items of this array. */
    public List<Json> items() {
        expect(items != null, "array");
        return new ArrayList<>(items);
    }

    /** How many items this array has, or how many fields this object has. */
    public int size() {
        return items == null ? fields().size() : items.size();
    }

    public boolean isNull() {
        return text.charAt(start) == 'n';
    }

    public boolean asBoolean() {
        expect("tf".indexOf(text.charAt(start)) >= 0, "boolean");
        return text.charAt(start) == 't';
    }

    public int asInt() {
        long whole = asLong();
        expect(whole == (int) whole, "int");
        return (int) whole;
    }

    public long asLong() {
        try {
            return Long.parseLong(text, start, end, 10);
        } catch (NumberFormatException notPlain) {
            double number = asDouble();
            expect(number == (long) number, "whole number");
            return (long) number;
        }
    }

    public double asDouble() {
        expect("-0123456789".indexOf(text.charAt(start)) >= 0, "number");
        return Double.parseDouble(toString());
    }

    public String asString() {
        expect(text.charAt(start) == '"', "string");
        StringBuilder string = new StringBuilder();
        for (int at = start + 1; at < end - 1; at++) {
            char next = text.charAt(at);
            if (next == '\\' && text.charAt(++at) == 'u') {
                next = (char) Integer.parseInt(text, at + 1, at + 5, 16);
                at += 4;
            } else if (next == '\\') {
                int named = "bfnrt".indexOf(text.charAt(at));
                next = named < 0 ? text.charAt(at) : "\b\f\n\r\t".charAt(named);
            }
            string.append(next);
        }
        return string.toString();
    }

    /** An array of whole numbers. */
    public int[] asInts() {
        expect(items != null, "array");
        int[] numbers = new int[items.size()];
        for (int index = 0; index < numbers.length; index++) {
            numbers[index] = items.get(index).asInt();
        }
        return numbers;
    }

    /** An array of such arrays. */
    public int[][] asGrid() {
        expect(items != null, "array");
        int[][] rows = new int[items.size()][];
        for (int index = 0; index < rows.length; index++) {
            rows[index] = items.get(index).asInts();
        }
        return rows;
    }

    /** The value as JSON. */
    @Override
    public String toString() {
        return text.substring(start, end);
    }

    private Map<String, Json> fields() {
        expect(fields != null, "object");
        return fields;
    }

    private void expect(boolean isMet, String kind) {
        if (!isMet) {
            String quote = text.substring(start, Math.min(end, start + LONGEST_QUOTE));
            throw new IllegalArgumentException(quote + " is no " + kind);
        }
    }

    private int readFields() {
        fields = new LinkedHashMap<>();
        int at = skipSpaces(start + 1);
        while (text.charAt(at) != '}') {
            Json key = new Json(text, at);
            Json value = new Json(text, skipSpaces(key.end) + 1);
            fields.put(key.asString(), value);
            at = skipComma(value.end);
        }
        return at + 1;
    }

    private int readItems() {
        items = new ArrayList<>();
        int at = skipSpaces(start + 1);
        while (text.charAt(at) != ']') {
            Json item = new Json(text, at);
            items.add(item);
            at = skipComma(item.end);
        }
        return at + 1;
    }

    private int endOfString() {
        int at = start + 1;
        while (text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    private int endOfWord() {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) > ' ' && ",]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    private int skipComma(int from) {
        int at = skipSpaces(from);
        return text.charAt(at) == ',' ? skipSpaces(at + 1) : at;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }
}
