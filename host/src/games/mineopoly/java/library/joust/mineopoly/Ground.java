package joust.mineopoly;

import java.nio.ByteBuffer;
import java.util.Arrays;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.item.ItemType;
import mineopoly_three.tiles.TileType;

/** The tiles of one game and what lies on them, kept up to date from the host's cells. */
final class Ground {

    /** A cell is its tile, its gem or -1, and whether it has an autominer. */
    static final int CELL_BYTES = 3;

    static final int TILE = 0;
    static final int GEM = 1;
    private static final int AUTOMINER = 2;

    /** The code of the first ore's tile. The others follow in the order of their gems. */
    static final int FIRST_ORE = 4;

    private static final TileType[] TILES = TileType.values();
    private static final ItemType[] ITEMS = ItemType.values();
    private static final InventoryItem[] NONE = {};

    private final int size;
    private final TileType[][] rows;
    private final byte[] incoming;

    /** Views share this, so a change makes a new array. */
    private byte[] cells;

    /** What lies on each tile, oldest first. It is shared in the same way. */
    private InventoryItem[][] piles;

    Ground(int size) {
        this.size = size;
        rows = new TileType[size][size];
        cells = new byte[CELL_BYTES * size * size];
        incoming = new byte[cells.length];
        piles = new InventoryItem[size * size][];
        // No cell looks like this, so the first update takes them all.
        Arrays.fill(cells, (byte) -1);
        Arrays.fill(piles, NONE);
    }

    /** A copy that can go its own way. */
    Ground(Ground original) {
        size = original.size;
        rows = new TileType[size][];
        for (int row = 0; row < size; row++) {
            rows[row] = original.rows[row].clone();
        }
        cells = original.cells;
        incoming = new byte[cells.length];
        piles = original.piles;
    }

    byte[] cells() {
        return cells;
    }

    TileType[][] tiles() {
        return rows;
    }

    ItemsOnGround items() {
        return new ItemsOnGround(size, piles);
    }

    void update(ByteBuffer data, int start) {
        byte[] before = cells;
        data.get(start, incoming);
        int cell = nextChange(before, 0);
        if (cell >= 0) {
            cells = incoming.clone();
            piles = piles.clone();
        }
        for (; cell >= 0; cell = nextChange(before, cell + 1)) {
            int at = CELL_BYTES * cell;
            rows[size - 1 - cell / size][cell % size] = TILES[cells[at + TILE]];
            piles[cell] = pile(
                piles[cell],
                cells[at + GEM] < 0 ? null : ITEMS[cells[at + GEM]],
                cells[at + AUTOMINER] != 0
            );
        }
    }

    private int nextChange(byte[] before, int cell) {
        int from = CELL_BYTES * cell;
        int same = Arrays.mismatch(before, from, before.length, incoming, from, incoming.length);
        return same < 0 ? -1 : cell + same / CELL_BYTES;
    }

    /** What is still there keeps its place. Of two arrivals, the autominer came before its gem. */
    private static InventoryItem[] pile(
        InventoryItem[] before,
        ItemType gem,
        boolean hasAutominer
    ) {
        InventoryItem[] pile = new InventoryItem[2];
        int count = 0;
        for (InventoryItem item : before) {
            if (item.getItemType() == gem) {
                pile[count++] = item;
                gem = null;
            } else if (item.getItemType() == ItemType.AUTOMINER && hasAutominer) {
                pile[count++] = item;
                hasAutominer = false;
            }
        }
        if (hasAutominer) {
            pile[count++] = new InventoryItem(ItemType.AUTOMINER);
        }
        if (gem != null) {
            pile[count++] = new InventoryItem(gem);
        }
        return count == 0 ? NONE : Arrays.copyOf(pile, count);
    }
}
