package joust.mineopoly;

import java.nio.ByteBuffer;
import joust.Driver;
import mineopoly_three.strategy.MinePlayerStrategy;

/** Passes the host's calls on to a strategy. */
public final class MineopolyDriver implements Driver {

    // The operations, as `java.rs` numbers them.
    private static final int INITIALIZE = 0;
    private static final int TURN_ACTION = 1;
    private static final int RECEIVE_ITEM = 2;
    private static final int SOLD_INVENTORY = 3;
    private static final int END_ROUND = 4;

    /** The cells follow a view's fields. */
    private static final int CELLS = View.BYTES;

    private final MinePlayerStrategy strategy;
    private final Player player;

    public MineopolyDriver(Class<?> entry) throws ReflectiveOperationException {
        strategy = (MinePlayerStrategy) Driver.construct(entry.getDeclaredConstructor());
        player = new Player(strategy);
    }

    @Override
    public String name() {
        return strategy.getName();
    }

    @Override
    public int call(int operation, ByteBuffer data) {
        switch (operation) {
            case TURN_ACTION -> {
                return Player.codeOf(player.act(data, 0, CELLS));
            }
            case INITIALIZE -> {
                int size = data.getInt(View.SIZE);
                long generatorState = data.getLong(CELLS + Ground.CELL_BYTES * size * size);
                player.initialize(data, 0, CELLS, generatorState);
            }
            case RECEIVE_ITEM -> player.receive(data.getInt());
            case SOLD_INVENTORY -> player.sell(data.getInt());
            case END_ROUND -> strategy.endRound(data.getInt(), data.getInt());
            default -> throw new IllegalArgumentException("no operation " + operation);
        }
        return 0;
    }
}
