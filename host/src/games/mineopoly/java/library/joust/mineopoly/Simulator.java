package joust.mineopoly;

import java.awt.Point;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import joust.Engine;
import mineopoly_three.action.TurnAction;
import mineopoly_three.item.ItemType;
import mineopoly_three.strategy.MinePlayerStrategy;
import mineopoly_three.strategy.PlayerBoardView;

/**
 * A game on the engine that Joust itself plays on. An entry can look ahead with it, and a unit test
 * can play whole games:
 *
 * <pre>{@code
 * Simulator game = new Simulator(14, seed);
 * game.play(new Strategy(), new RandomStrategy());
 * assertTrue(game.getScore(Color.RED) >= game.getTargetScore());
 * }</pre>
 *
 * <p>A number that no game can have, such as a size of 3, throws an {@link IllegalArgumentException}.
 */
public final class Simulator {

    /** Each request starts with the game's name and the version of these layouts. */
    private static final byte[] ADDRESS = "mineopoly\n\1".getBytes(StandardCharsets.UTF_8);

    private static final int NEW = 0;
    private static final int FROM_VIEW = 1;
    private static final int PARSE = 2;
    private static final int STEP = 3;
    private static final int STEP_ALONE = 4;
    private static final int WITH_CHARGE = 5;
    private static final int WITH_LOAD = 6;
    private static final int WITH_HITS = 7;
    private static final int WITH_SEED = 8;
    private static final int TEXT = 9;

    // Where the parts of a game are.
    private static final int TO_ACT = 0;
    private static final int WINNER = 4;
    private static final int NOTICE = 8;
    private static final int NOTICE_VALUE = 12;
    private static final int VIEWS = 16;
    private static final int GENERATOR = VIEWS + 2 * View.BYTES;
    private static final int CELLS = GENERATOR + 4 * Long.BYTES;

    private static final int RECEIVED_ITEM = 0;
    private static final int SOLD_INVENTORY = 1;

    /** All of the game. A change replaces it, so copies can share it. */
    private ByteBuffer game;

    /** What its views show. It is brought up to date when one is asked for, and may be null. */
    private Ground ground;

    /** The game that {@code joust match --size SIZE --seed SEED} starts. */
    public Simulator(int size, long seed) {
        this(read(call(NEW, new byte[0], size, seed)), null);
    }

    private Simulator(ByteBuffer game, Ground ground) {
        this.game = game;
        this.ground = ground == null ? null : new Ground(ground);
    }

    /**
     * The game that a view shows, with its player to act.
     *
     * <p>For what a view hides, it takes it that the opponent has a full charge and carries nothing,
     * that no ore has been hit, and that the seed is 0. The {@code with} methods say otherwise.
     */
    public static Simulator fromView(PlayerBoardView boardView) {
        View view = View.of(boardView);
        return new Simulator(read(call(FROM_VIEW, view.toBytes())), view.ground);
    }

    /** The game that {@link #toString} gave these lines for. */
    public static Simulator parse(String... lines) {
        byte[] text = String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
        return new Simulator(read(call(PARSE, text)), null);
    }

    /** The same game, which can go its own way from here. */
    public Simulator copy() {
        return new Simulator(game, ground);
    }

    /** A copy in which a robot has this charge. */
    public Simulator withCharge(Color color, int charge) {
        return with(WITH_CHARGE, color.ordinal(), charge);
    }

    /** A copy in which a robot carries so many of an item. */
    public Simulator withLoad(Color color, ItemType item, int count) {
        return with(WITH_LOAD, color.ordinal(), item.ordinal(), count);
    }

    /** A copy in which the ore on a tile has taken so many hits. */
    public Simulator withHits(Point tile, int hits) {
        return with(WITH_HITS, tile.x, tile.y, hits);
    }

    /** A copy with another seed, for the moves without charge and for the players' generators. */
    public Simulator withSeed(long seed) {
        return with(WITH_SEED, seed);
    }

    /** Whose action is next, or null at the end. The order is red, blue, blue, red, red, blue. */
    public Color toAct() {
        return colorAt(TO_ACT);
    }

    public boolean isOver() {
        return toAct() == null;
    }

    /** Takes one action for whoever is to act, and null waits. A game that is over stays as it is. */
    public void step(TurnAction action) {
        game = read(call(STEP, game.array(), Player.codeOf(action)));
    }

    /** Takes one action for a robot while the other waits, up to where the first is to act again. */
    public void stepAlone(Color color, TurnAction action) {
        game = read(call(STEP_ALONE, game.array(), color.ordinal(), Player.codeOf(action)));
    }

    /** The game as a player sees it now. */
    public View view(Color color) {
        if (ground == null) {
            ground = new Ground(game.getInt(VIEWS + View.SIZE));
        }
        ground.update(game, CELLS);
        return new View(ground, game, fieldsOf(color));
    }

    /** How many turns are complete. */
    public int getTurn() {
        return game.getInt(VIEWS + View.TURN);
    }

    public int getScore(Color color) {
        return game.getInt(fieldsOf(color) + View.SCORE);
    }

    /** The score that ends the game. */
    public int getTargetScore() {
        return View.targetScore(game.getInt(VIEWS + View.SIZE));
    }

    /** Who has won. It is null while the game goes on, and for a draw. */
    public Color getWinner() {
        return colorAt(WINNER);
    }

    /**
     * What a strategy would do as the player who is to act. The game stays as it is.
     *
     * <p>This initializes the strategy, and then tells it of its score and of each item that it carries.
     */
    public TurnAction ask(MinePlayerStrategy strategy) {
        if (isOver()) {
            throw new IllegalStateException("the game is over, so nobody is to act");
        }
        return seat(toAct(), strategy).act(game, fieldsOf(toAct()), CELLS);
    }

    /** Plays the rest of the game with all the calls that Joust would make, and gives the winner. */
    public Color play(MinePlayerStrategy red, MinePlayerStrategy blue) {
        Player[] players = { seat(Color.RED, red), seat(Color.BLUE, blue) };
        for (Color color = toAct(); color != null; color = toAct()) {
            Player player = players[color.ordinal()];
            step(player.act(game, fieldsOf(color), CELLS));
            if (game.getInt(NOTICE) == RECEIVED_ITEM) {
                player.receive(game.getInt(NOTICE_VALUE));
            } else if (game.getInt(NOTICE) == SOLD_INVENTORY) {
                player.sell(game.getInt(NOTICE_VALUE));
            }
        }
        red.endRound(getScore(Color.RED), getScore(Color.BLUE));
        blue.endRound(getScore(Color.BLUE), getScore(Color.RED));
        return getWinner();
    }

    /** All of the game, with a picture of its board. */
    @Override
    public String toString() {
        return new String(call(TEXT, game.array()), StandardCharsets.UTF_8);
    }

    private Player seat(Color color, MinePlayerStrategy strategy) {
        Player player = new Player(strategy);
        player.initialize(game, fieldsOf(color), CELLS, game.getLong(GENERATOR));
        player.catchUp();
        return player;
    }

    private Simulator with(int operation, long... arguments) {
        return new Simulator(read(call(operation, game.array(), arguments)), ground);
    }

    private Color colorAt(int place) {
        int code = game.getInt(place);
        return code < 0 ? null : code == 0 ? Color.RED : Color.BLUE;
    }

    private static int fieldsOf(Color color) {
        return VIEWS + color.ordinal() * View.BYTES;
    }

    private static byte[] call(int operation, byte[] body, long... arguments) {
        ByteBuffer head = read(new byte[ADDRESS.length + 1 + 3 * Long.BYTES]);
        head.put(ADDRESS).put((byte) operation);
        for (long argument : arguments) {
            head.putLong(argument);
        }
        return Engine.call(head.array(), body);
    }

    private static ByteBuffer read(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
