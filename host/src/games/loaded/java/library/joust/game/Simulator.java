package joust.game;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.function.IntSupplier;
import joust.Engine;
import joust_game.GamePlayer;
import joust_game.Json;

/**
 * Your course's own game, played by its real rules in a unit test:
 *
 * <pre>{@code
 * Simulator game = new Simulator("../connect_four", seed);
 * assertEquals(0, game.play(new Strategy(), "random"));
 * }</pre>
 *
 * <p>An entry cannot use it during a game, since a view need not show all of a game. An illegal
 * action, or a size that the game has not, throws an {@link IllegalArgumentException}.
 */
public final class Simulator {

    /** In place of a seat. */
    public static final int NOBODY = -1;

    private final String game;
    private final long seed;
    private final String size;

    private String actions;
    private int toAct;
    private int[] scores;

    /** The game that {@code joust match GAME --seed SEED} starts. */
    public Simulator(String game, long seed) {
        this(game, seed, "", "");
    }

    /** The same with {@code --size SIZE}. */
    public Simulator(String game, long seed, int size) {
        this(game, seed, Integer.toString(size), "");
    }

    private Simulator(String game, long seed, String size, String actions) {
        this.game = game;
        this.seed = seed;
        this.size = size;
        goTo(actions);
    }

    /** The same game, which can go its own way from here. */
    public Simulator copy() {
        return new Simulator(game, seed, size, actions);
    }

    /** The seat whose action is next, or {@link #NOBODY} at the end. */
    public int toAct() {
        return toAct;
    }

    public boolean isOver() {
        return toAct == NOBODY;
    }

    /** Those of seat 0 and seat 1. Both are 0 until the game is over. */
    public int[] getScores() {
        return scores.clone();
    }

    /** The seat that has won. It is {@link #NOBODY} while the game goes on, and for a draw. */
    public int getWinner() {
        return scores[0] == scores[1] ? NOBODY : scores[0] > scores[1] ? 0 : 1;
    }

    /** What both seats are told at the start. */
    public Json getConfiguration() {
        return Json.parse(ask("first view", 0, "", ""));
    }

    /** Those of the seat that is to act. A game that is over has none. */
    public int[] getLegalActions() {
        return isOver() ? new int[0] : view(toAct).get("legal_actions").asInts();
    }

    /** The view that a seat would be given now. */
    public Json view(int seat) {
        return Json.parse(ask("view", seat, "", actions));
    }

    /** Takes one action for whoever is to act. */
    public void step(int action) {
        goTo(actions + " " + action);
    }

    /** Plays the rest of the game with all the calls that Joust would make, and gives the winner. */
    public int play(GamePlayer first, GamePlayer second) {
        return finish(seat(0, first), seat(1, second), first, second);
    }

    /** The same against a built-in, which is {@code "random"}. */
    public int play(GamePlayer first, String builtin) {
        return finish(seat(0, first), seat(1, builtin), first);
    }

    /** The same from seat 1. */
    public int play(String builtin, GamePlayer second) {
        return finish(seat(0, builtin), seat(1, second), second);
    }

    /** A picture of all of the game. */
    @Override
    public String toString() {
        return ask("picture", "", "", actions);
    }

    private IntSupplier seat(int seat, GamePlayer player) {
        byte[] seeds = Engine.ask("seeds", seat, "", game, seed, size, "", actions);
        Random random = new Random(ByteBuffer.wrap(seeds).order(ByteOrder.LITTLE_ENDIAN).getLong());
        player.begin(seat, getConfiguration());
        return () -> {
            Json view = view(seat);
            return player.act(view, view.get("legal_actions").asInts(), random);
        };
    }

    private IntSupplier seat(int seat, String builtin) {
        return () -> Integer.parseInt(ask("choice", seat, builtin, actions));
    }

    private int finish(IntSupplier first, IntSupplier second, GamePlayer... told) {
        while (!isOver()) {
            step((toAct == 0 ? first : second).getAsInt());
        }
        for (GamePlayer player : told) {
            player.end(getScores());
        }
        return getWinner();
    }

    private void goTo(String next) {
        String[] status = ask("status", "", "", next).split(" ");
        actions = next;
        toAct = Integer.parseInt(status[0]);
        scores = new int[] { Integer.parseInt(status[1]), Integer.parseInt(status[2]) };
    }

    private String ask(String question, Object seat, String builtin, String after) {
        byte[] answer = Engine.ask(question, seat, builtin, game, seed, size, "", after);
        return new String(answer, StandardCharsets.UTF_8);
    }
}
