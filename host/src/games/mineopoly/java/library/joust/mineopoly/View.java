package joust.mineopoly;

import static mineopoly_three.util.DistanceUtil.getManhattanDistance;

import java.awt.Point;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import mineopoly_three.action.TurnAction;
import mineopoly_three.item.ItemType;
import mineopoly_three.strategy.PlayerBoardView;
import mineopoly_three.tiles.TileType;

/**
 * The course's view, with all else that its player may know. Every view from Joust or from a
 * {@link Simulator} is one, so the same code can choose an action in both.
 */
public final class View extends PlayerBoardView {

    static final int CAPACITY = 5;

    // Where the fields of a `RawView` are.
    static final int SIZE = 0;
    private static final int COLOR = 4;
    static final int TURN = 8;
    private static final int POSITION = 12;
    private static final int OTHER_POSITION = 20;
    private static final int CHARGE = 28;
    static final int SCORE = 32;
    private static final int OTHER_SCORE = 36;
    private static final int PRICES = 40;
    private static final int INVENTORY = 52;
    static final int BYTES = 68;

    private static final ItemType[] ITEMS = ItemType.values();
    private static final TurnAction[] ACTIONS = TurnAction.values();

    /** Where the first four actions move. */
    private static final int[][] STEPS = { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } };

    final Ground ground;
    private final byte[] cells;
    private final int[] fields = new int[BYTES / Integer.BYTES];

    /** The view whose fields start at {@code start}, on ground that is up to date. */
    View(Ground ground, ByteBuffer data, int start) {
        super(
            ground.tiles(),
            ground.items(),
            point(data, start + POSITION),
            point(data, start + OTHER_POSITION),
            data.getInt(start + OTHER_SCORE)
        );
        this.ground = ground;
        cells = ground.cells();
        for (int field = 0; field < fields.length; field++) {
            fields[field] = data.getInt(start + Integer.BYTES * field);
        }
    }

    /** The view that a strategy was given, with the methods of this class. */
    public static View of(PlayerBoardView view) {
        if (view instanceof View) {
            return (View) view;
        }
        throw new IllegalArgumentException(
            "this view was made with `new`, so it has no turn, score or load. In a test, get one from a Simulator"
        );
    }

    /** The number of tiles along each side of the board. */
    public int getSize() {
        return field(SIZE);
    }

    public Color getColor() {
        return field(COLOR) == 0 ? Color.RED : Color.BLUE;
    }

    /** How many turns are complete: 0 in the first turn and 999 in the last. */
    public int getTurn() {
        return field(TURN);
    }

    public int getCharge() {
        return field(CHARGE);
    }

    public int getScore() {
        return field(SCORE);
    }

    /** The score that ends the game. */
    public int getTargetScore() {
        return targetScore(getSize());
    }

    /** What one gem of this kind sells for now. An autominer cannot be sold, and has 0. */
    public int getPrice(ItemType gem) {
        return gem.isResource() ? field(PRICES + Integer.BYTES * gem.ordinal()) : 0;
    }

    /** How many of an item your robot carries. */
    public int getCarried(ItemType item) {
        return field(INVENTORY + Integer.BYTES * item.ordinal());
    }

    /** How many more items your robot can carry. */
    public int getRoom() {
        int room = CAPACITY;
        for (ItemType item : ITEMS) {
            room -= getCarried(item);
        }
        return room;
    }

    /** What the gems that you carry would sell for now. */
    public int getLoadValue() {
        int value = 0;
        for (ItemType item : ITEMS) {
            value += getCarried(item) * getPrice(item);
        }
        return value;
    }

    /** The gem that lies on a tile, or null. */
    public ItemType getGemAt(Point tile) {
        int gem = cell(tile, Ground.GEM);
        return gem < 0 ? null : ITEMS[gem];
    }

    /** The kind of ore that is still to be mined on a tile, or null. */
    public ItemType getOreAt(Point tile) {
        int ore = cell(tile, Ground.TILE) - Ground.FIRST_ORE;
        return ore < 0 ? null : ITEMS[ore];
    }

    /** Every tile of one type. Like the other lists, it is new, and goes row by row from the bottom left. */
    public List<Point> getTilesOf(TileType type) {
        return find(Ground.TILE, type.ordinal(), type.ordinal());
    }

    /** The tiles whose ore is still to be mined. */
    public List<Point> getOres() {
        return find(Ground.TILE, Ground.FIRST_ORE, Byte.MAX_VALUE);
    }

    /** The tiles on which a gem lies. */
    public List<Point> getGems() {
        return find(Ground.GEM, 0, Byte.MAX_VALUE);
    }

    /** The first move of a shortest way to a tile, around the other robot. It is null if you are there. */
    public TurnAction stepToward(Point goal) {
        Point here = getYourLocation();
        Point other = getOtherPlayerLocation();
        TurnAction best = null;
        long least = Long.MAX_VALUE;
        for (int move = 0; move < STEPS.length && !here.equals(goal); move++) {
            Point next = new Point(here.x + STEPS[move][0], here.y + STEPS[move][1]);
            if (cell(next, Ground.TILE) < 0 || (next.equals(other) && !next.equals(goal))) {
                continue;
            }
            int wide = Math.abs(next.x - goal.x);
            int high = Math.abs(next.y - goal.y);
            int byOther = getManhattanDistance(next, other) + getManhattanDistance(other, goal);
            boolean isBlocked =
                (wide == 0 || high == 0) && byOther == wide + high && !other.equals(goal);
            // Among equal ways, closing the wider gap first keeps a way around open.
            long cost = ((long) (wide + high + (isBlocked ? 2 : 0)) << 32) + Math.max(wide, high);
            if (cost < least) {
                best = ACTIONS[move];
                least = cost;
            }
        }
        return best;
    }

    /** As the engine reads it. The entry may have changed the points and the map, so they are not used. */
    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES + cells.length).order(ByteOrder.LITTLE_ENDIAN);
        for (int field : fields) {
            bytes.putInt(field);
        }
        return bytes.put(cells).array();
    }

    static int targetScore(int size) {
        return 30 * size * size;
    }

    private int field(int offset) {
        return fields[offset / Integer.BYTES];
    }

    private List<Point> find(int part, int lowest, int highest) {
        List<Point> found = new ArrayList<>();
        int size = getSize();
        for (int at = part; at < cells.length; at += Ground.CELL_BYTES) {
            if (cells[at] >= lowest && cells[at] <= highest) {
                int cell = at / Ground.CELL_BYTES;
                found.add(new Point(cell % size, cell / size));
            }
        }
        return found;
    }

    /** One of a cell's bytes, or -1 off the board. */
    private int cell(Point tile, int part) {
        int size = getSize();
        boolean isOff = tile.x < 0 || tile.y < 0 || tile.x >= size || tile.y >= size;
        return isOff ? -1 : cells[Ground.CELL_BYTES * (tile.y * size + tile.x) + part];
    }

    private static Point point(ByteBuffer data, int at) {
        return new Point(data.getInt(at), data.getInt(at + Integer.BYTES));
    }
}
