package joust.mineopoly;

import java.awt.Point;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import mineopoly_three.item.InventoryItem;

/**
 * One view's mutable map of every tile to a list of its own. The course builds all of that for
 * each turn, which is most of what its games cost. This makes only what the entry asks for.
 */
final class ItemsOnGround extends AbstractMap<Point, List<InventoryItem>> {

    private static final Map<Integer, Order> ORDERS = new HashMap<>();

    private final int size;
    private final InventoryItem[][] piles;

    /** The first tile that the entry has asked about, or -1, and its list. Most ask about no other. */
    private int firstCell = -1;

    private List<InventoryItem> firstList;

    /** Each other tile's list, once the entry has asked for it. */
    private Object[] lists;

    /** The tiles whose keys the entry has removed, once there are any. */
    private BitSet removed;

    /** A real map, which takes over once the entry adds a key. */
    private Map<Point, List<InventoryItem>> real;

    ItemsOnGround(int size, InventoryItem[][] piles) {
        this.size = size;
        this.piles = piles;
    }

    @Override
    public int size() {
        if (real != null) {
            return real.size();
        }
        return removed == null ? piles.length : piles.length - removed.cardinality();
    }

    @Override
    public boolean containsKey(Object key) {
        return real != null ? real.containsKey(key) : cellOf(key) >= 0;
    }

    @Override
    public List<InventoryItem> get(Object key) {
        if (real != null) {
            return real.get(key);
        }
        int cell = cellOf(key);
        return cell < 0 ? null : listOf(cell);
    }

    @Override
    public List<InventoryItem> put(Point key, List<InventoryItem> items) {
        if (real == null) {
            int cell = cellOf(key);
            if (cell >= 0 && items != null) {
                return new Slot(cell).setValue(items);
            }
            Map<Point, List<InventoryItem>> all = new HashMap<>();
            for (int filled : order().filling) {
                if (!isRemoved(filled)) {
                    all.put(new Point(filled % size, filled / size), listOf(filled));
                }
            }
            real = all;
        }
        return real.put(key, items);
    }

    @Override
    public List<InventoryItem> remove(Object key) {
        if (real != null) {
            return real.remove(key);
        }
        int cell = cellOf(key);
        if (cell < 0) {
            return null;
        }
        markRemoved(cell);
        return listOf(cell);
    }

    @Override
    public Set<Entry<Point, List<InventoryItem>>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return ItemsOnGround.this.size();
            }

            @Override
            public Iterator<Entry<Point, List<InventoryItem>>> iterator() {
                return real != null ? real.entrySet().iterator() : new Walk();
            }
        };
    }

    /** The index of the tile that this is the key of, or -1. */
    private int cellOf(Object key) {
        if (key instanceof Point at && at.x >= 0 && at.y >= 0 && at.x < size && at.y < size) {
            int cell = at.y * size + at.x;
            return isRemoved(cell) ? -1 : cell;
        }
        return -1;
    }

    private boolean isRemoved(int cell) {
        return removed != null && removed.get(cell);
    }

    private void markRemoved(int cell) {
        if (removed == null) {
            removed = new BitSet();
        }
        removed.set(cell);
    }

    @SuppressWarnings("unchecked")
    private List<InventoryItem> listOf(int cell) {
        Object kept = cell == firstCell ? firstList : lists == null ? null : lists[cell];
        if (kept != null) {
            return (List<InventoryItem>) kept;
        }
        ArrayList<InventoryItem> items = new ArrayList<>();
        for (InventoryItem item : piles[cell]) {
            items.add(item);
        }
        keep(cell, items);
        return items;
    }

    private void keep(int cell, List<InventoryItem> items) {
        if (firstCell < 0 || firstCell == cell) {
            firstCell = cell;
            firstList = items;
            return;
        }
        if (lists == null) {
            lists = new Object[piles.length];
        }
        lists[cell] = items;
    }

    private Order order() {
        Order order = ORDERS.get(size);
        if (order == null) {
            order = new Order(size);
            ORDERS.put(size, order);
        }
        return order;
    }

    private final class Slot implements Entry<Point, List<InventoryItem>> {

        private final int cell;
        private final Point tile;

        Slot(int cell) {
            this.cell = cell;
            tile = new Point(cell % size, cell / size);
        }

        @Override
        public Point getKey() {
            return tile;
        }

        @Override
        public List<InventoryItem> getValue() {
            return listOf(cell);
        }

        @Override
        public List<InventoryItem> setValue(List<InventoryItem> items) {
            List<InventoryItem> before = listOf(cell);
            keep(cell, items);
            return before;
        }

        @Override
        public boolean equals(Object other) {
            return Map.entry(tile, getValue()).equals(other);
        }

        @Override
        public int hashCode() {
            return tile.hashCode() ^ getValue().hashCode();
        }

        @Override
        public String toString() {
            return tile + "=" + getValue();
        }
    }

    /** Entries break ties by the order of the course's map, so real hash maps work it out. */
    private static final class Order {

        /** The order in which the course puts the tiles into a view's map. */
        final int[] filling;

        /** The order in which that map gives them back. */
        final int[] walking;

        Order(int size) {
            int[] topRowFirst = new int[size * size];
            for (int index = 0; index < topRowFirst.length; index++) {
                topRowFirst[index] = (size - 1 - index / size) * size + (index % size);
            }
            filling = hashed(topRowFirst, size);
            walking = hashed(filling, size);
        }

        private static int[] hashed(int[] cells, int size) {
            Map<Point, Integer> map = new HashMap<>();
            for (int cell : cells) {
                map.put(new Point(cell % size, cell / size), cell);
            }
            int[] order = new int[cells.length];
            int count = 0;
            for (int cell : map.values()) {
                order[count++] = cell;
            }
            return order;
        }
    }

    private final class Walk implements Iterator<Entry<Point, List<InventoryItem>>> {

        private final int[] cells = order().walking;
        private int next;
        private int last = -1;

        @Override
        public boolean hasNext() {
            while (next < cells.length && isRemoved(cells[next])) {
                next++;
            }
            return next < cells.length;
        }

        @Override
        public Entry<Point, List<InventoryItem>> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            last = cells[next++];
            return new Slot(last);
        }

        @Override
        public void remove() {
            if (last < 0 || isRemoved(last)) {
                throw new IllegalStateException();
            }
            markRemoved(last);
        }
    }
}
