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

    private static final TileType[] TILES = TileType.values();
    private static final ItemType[] ITEMS = ItemType.values();
    private static final InventoryItem[] NONE = {};

    private final int size;
    private final TileType[][] rows;
    private byte[] cells;
    private byte[] incoming;

    /** What lies on each tile, oldest first. Views share this, so a change makes a new array. */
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

    TileType[][] tiles() {
        return rows;
    }

    ItemsOnGround items() {
        return new ItemsOnGround(size, piles);
    }

    void update(ByteBuffer data, int start) {
        byte[] before = cells;
        data.get(start, incoming);
        cells = incoming;
        incoming = before;
        int cell = nextChange(before, 0);
        if (cell >= 0) {
            piles = piles.clone();
        }
        for (; cell >= 0; cell = nextChange(before, cell + 1)) {
            int at = CELL_BYTES * cell;
            rows[size - 1 - cell / size][cell % size] = TILES[cells[at]];
            piles[cell] = pile(
                piles[cell],
                cells[at + 1] < 0 ? null : ITEMS[cells[at + 1]],
                cells[at + 2] != 0
            );
        }
    }

    private int nextChange(byte[] before, int cell) {
        int from = CELL_BYTES * cell;
        int same = Arrays.mismatch(before, from, before.length, cells, from, cells.length);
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
