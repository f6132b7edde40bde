package joust.mineopoly;

import java.awt.Point;
import java.nio.ByteBuffer;
import java.util.Random;
import joust.Driver;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.item.ItemType;
import mineopoly_three.strategy.MinePlayerStrategy;
import mineopoly_three.strategy.PlayerBoardView;

/** Calls a strategy as the course's engine does. */
public final class MineopolyDriver implements Driver {

    // The operations, as `java.rs` numbers them.
    private static final int INITIALIZE = 0;
    private static final int TURN_ACTION = 1;
    private static final int RECEIVE_ITEM = 2;
    private static final int SOLD_INVENTORY = 3;
    private static final int END_ROUND = 4;

    // Where the fields of a `RawView` are. The cells follow it.
    private static final int SIZE = 0;
    private static final int COLOR = 4;
    private static final int TURN = 8;
    private static final int POSITION = 12;
    private static final int OTHER_POSITION = 20;
    private static final int CHARGE = 28;
    private static final int OTHER_SCORE = 36;
    private static final int PRICES = 40;
    private static final int INVENTORY = 52;
    private static final int CELLS = 68;

    private static final int INVENTORY_SIZE = 5;
    private static final int FULL_CHARGE = 80;
    private static final int NOTHING = 8;
    private static final long SEED_SCRAMBLER = 0x5DEECE66DL;
    private static final ItemType[] ITEMS = ItemType.values();

    private final MinePlayerStrategy strategy;
    private final int[] prices = new int[3];
    private final int[] carried = new int[3];
    private final Economy economy = new Economy(new ItemType[] { ITEMS[0], ITEMS[1], ITEMS[2] }) {
        @Override
        protected int priceOf(ItemType gem) {
            return prices[gem.ordinal()];
        }
    };
    private Ground ground;

    public MineopolyDriver(Class<?> entry) throws ReflectiveOperationException {
        strategy = (MinePlayerStrategy) Driver.construct(entry.getDeclaredConstructor());
    }

    @Override
    public String name() {
        return strategy.getName();
    }

    @Override
    public int call(int operation, ByteBuffer data) {
        switch (operation) {
            case TURN_ACTION -> {
                boolean isRedTurn = data.getInt(TURN) % 2 == 0;
                TurnAction action = strategy.getTurnAction(
                    view(data),
                    economy,
                    data.getInt(CHARGE),
                    isRedTurn
                );
                return action == null ? NOTHING : action.ordinal();
            }
            case INITIALIZE -> initialize(data);
            case RECEIVE_ITEM -> strategy.onReceiveItem(new InventoryItem(ITEMS[data.getInt()]));
            case SOLD_INVENTORY -> {
                // A strategy that kept the economy sees what its sale did to the prices.
                for (int gem = 0; gem < prices.length; gem++) {
                    prices[gem] = (prices[gem] * (8 - carried[gem])) / 8;
                }
                strategy.onSoldInventory(data.getInt());
            }
            case END_ROUND -> strategy.endRound(data.getInt(), data.getInt());
            default -> throw new IllegalArgumentException("no operation " + operation);
        }
        return 0;
    }

    private void initialize(ByteBuffer data) {
        int size = data.getInt(SIZE);
        ground = new Ground(size);
        Random random = new Random(
            data.getLong(CELLS + Ground.CELL_BYTES * size * size) ^ SEED_SCRAMBLER
        );
        boolean isRed = data.getInt(COLOR) == 0;
        strategy.initialize(
            size,
            INVENTORY_SIZE,
            FULL_CHARGE,
            30 * size * size,
            view(data),
            point(data, POSITION),
            isRed,
            random
        );
    }

    /** Brings the live tiles and prices up to date, and takes a snapshot of the rest. */
    private PlayerBoardView view(ByteBuffer data) {
        for (int gem = 0; gem < prices.length; gem++) {
            prices[gem] = data.getInt(PRICES + 4 * gem);
            carried[gem] = data.getInt(INVENTORY + 4 * gem);
        }
        ground.update(data, CELLS);
        return new PlayerBoardView(
            ground.tiles(),
            ground.items(),
            point(data, POSITION),
            point(data, OTHER_POSITION),
            data.getInt(OTHER_SCORE)
        );
    }

    private static Point point(ByteBuffer data, int at) {
        return new Point(data.getInt(at), data.getInt(at + 4));
    }
}
