package joust.mineopoly;

import java.awt.Point;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.item.ItemType;
import mineopoly_three.strategy.MinePlayerStrategy;

/** Calls a strategy through one game as the course's engine does, for Joust and for the simulator. */
final class Player {

    private static final int FULL_CHARGE = 80;
    private static final int NOTHING = 8;
    private static final long SEED_SCRAMBLER = 0x5DEECE66DL;
    private static final ItemType[] ITEMS = ItemType.values();
    private static final ItemType[] GEMS = { ItemType.DIAMOND, ItemType.EMERALD, ItemType.RUBY };

    private final MinePlayerStrategy strategy;
    private final Economy economy = new Economy(GEMS.clone()) {
        @Override
        public Map<ItemType, Integer> getCurrentPrices() {
            Map<ItemType, Integer> prices = new LinkedHashMap<>();
            for (ItemType gem : GEMS) {
                // A strategy that kept the economy sees what its sale did to the prices.
                int sold = hasSold ? view.getCarried(gem) : 0;
                prices.put(gem, (view.getPrice(gem) * (8 - sold)) / 8);
            }
            return prices;
        }
    };
    private Ground ground;
    private View view;
    private boolean hasSold;

    Player(MinePlayerStrategy strategy) {
        this.strategy = strategy;
    }

    /** An action's code, as the engine has it. */
    static int codeOf(TurnAction action) {
        return action == null ? NOTHING : action.ordinal();
    }

    /** Starts a game, given where its view's fields and cells are in {@code data}. */
    void initialize(ByteBuffer data, int fields, int cells, long generatorState) {
        int size = data.getInt(fields + View.SIZE);
        ground = new Ground(size);
        look(data, fields, cells);
        strategy.initialize(
            size,
            View.CAPACITY,
            FULL_CHARGE,
            view.getTargetScore(),
            view,
            new Point(view.getYourLocation()),
            view.getColor() == Color.RED,
            new Random(generatorState ^ SEED_SCRAMBLER)
        );
    }

    /** Tells a strategy that starts in mid-game what it would have heard of its score and its load. */
    void catchUp() {
        if (view.getScore() > 0) {
            strategy.onSoldInventory(view.getScore());
        }
        for (ItemType item : ITEMS) {
            for (int count = 0; count < view.getCarried(item); count++) {
                receive(item.ordinal());
            }
        }
    }

    TurnAction act(ByteBuffer data, int fields, int cells) {
        look(data, fields, cells);
        return strategy.getTurnAction(view, economy, view.getCharge(), view.getTurn() % 2 == 0);
    }

    void receive(int item) {
        strategy.onReceiveItem(new InventoryItem(ITEMS[item]));
    }

    void sell(int total) {
        hasSold = true;
        strategy.onSoldInventory(total);
    }

    /** Brings the live tiles and prices up to date, and takes a snapshot of the rest. */
    private void look(ByteBuffer data, int fields, int cells) {
        ground.update(data, cells);
        view = new View(ground, data, fields);
        hasSold = false;
    }
}
