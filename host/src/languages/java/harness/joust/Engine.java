package joust;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The way to Joust's own engine, for the simulator. In a game that is in this process. In a unit
 * test it is the program {@code joust}, which runs beside the test and ends with it.
 */
public final class Engine {

    private static Process program;

    private Engine() {}

    /** The answer to a request, which comes in two parts. Nothing is kept between requests. */
    public static byte[] call(byte[] head, byte[] body) {
        byte[] answer = Joust.line != null ? Joust.simulate(head, body) : askProgram(head, body);
        // The last byte says whether the rest is a refusal.
        byte[] rest = Arrays.copyOf(answer, answer.length - 1);
        if (answer[rest.length] != 0) {
            throw new IllegalArgumentException(new String(rest, StandardCharsets.UTF_8));
        }
        return rest;
    }

    /**
     * In a unit test, the answer to a question about a match of any game. The fields are the seat,
     * the built-in, the game, the seed, the size, the position and the actions, or empty.
     */
    public static byte[] ask(String question, Object... fields) {
        StringBuilder request = new StringBuilder("match\0").append("1\0").append(question);
        for (Object field : fields) {
            request.append('\0').append(field);
        }
        return call(request.append('\0').toString().getBytes(StandardCharsets.UTF_8), new byte[0]);
    }

    private static synchronized byte[] askProgram(byte[] head, byte[] body) {
        String path = System.getenv().getOrDefault("JOUST", "joust");
        try {
            if (program == null) {
                // A course's own game may print, and would fill a pipe that nobody reads.
                program = new ProcessBuilder(path, "simulate")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            }
            DataOutputStream requests = new DataOutputStream(program.getOutputStream());
            requests.writeInt(head.length + body.length);
            requests.write(head);
            requests.write(body);
            requests.flush();
            DataInputStream answers = new DataInputStream(program.getInputStream());
            byte[] answer = new byte[answers.readInt()];
            answers.readFully(answer);
            return answer;
        } catch (IOException failure) {
            program = null;
            throw new UncheckedIOException(
                "the simulator needs Joust, and `" +
                    path +
                    " simulate` does not answer. Put an up-to-date joust on the PATH, or its path in the environment variable JOUST",
                failure
            );
        }
    }
}
