package mineopoly_three.strategy;

import java.awt.Point;
import java.util.List;
import java.util.Map;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.tiles.TileType;

/**
 * What a player sees. (0, 0) is the bottom left tile, and y grows upward.
 *
 * <p>A view that you keep shows the tiles as they are now, and all else as it was.
 */
public class PlayerBoardView {

    private final TileType[][] rows;
    private final Map<Point, List<InventoryItem>> items;
    private final Point you;
    private final Point other;
    private final int otherScore;

    /** A view of these tiles, whose first row is the top one. */
    public PlayerBoardView(
        TileType[][] tiles,
        Map<Point, List<InventoryItem>> items,
        Point you,
        Point other,
        int otherScore
    ) {
        this.rows = tiles;
        this.items = items;
        this.you = you;
        this.other = other;
        this.otherScore = otherScore;
    }

    /** The tile there, or null off the board. */
    public TileType getTileTypeAtLocation(int x, int y) {
        int size = rows.length;
        return x < 0 || y < 0 || x >= size || y >= size ? null : rows[size - 1 - y][x];
    }

    /** The tile there, or null off the board. */
    public TileType getTileTypeAtLocation(Point location) {
        return getTileTypeAtLocation(location.x, location.y);
    }

    /** What lies on each tile. In a game every tile is a key, most with an empty list. */
    public Map<Point, List<InventoryItem>> getItemsOnGround() {
        return items;
    }

    public Point getYourLocation() {
        return you;
    }

    public Point getOtherPlayerLocation() {
        return other;
    }

    public int getOtherPlayerScore() {
        return otherScore;
    }
}
