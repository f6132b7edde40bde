package mineopoly_three.competition;

import static org.junit.Assert.assertEquals;

import java.awt.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.item.ItemType;
import mineopoly_three.strategy.PlayerBoardView;
import mineopoly_three.tiles.TileType;
import org.junit.Test;

public class StrategyTest {

    private static final int SIZE = 14;
    private static final Point ORE = new Point(5, 5);

    @Test
    public void walksToOreAndMinesIt() {
        Economy economy = new Economy(new ItemType[] {
            ItemType.DIAMOND,
            ItemType.EMERALD,
            ItemType.RUBY,
        });
        Point start = new Point(4, 5);
        Strategy strategy = new Strategy();
        strategy.initialize(
            SIZE,
            5,
            80,
            30 * SIZE * SIZE,
            viewFrom(start),
            start,
            true,
            new Random(1)
        );

        assertEquals(
            TurnAction.MOVE_RIGHT,
            strategy.getTurnAction(viewFrom(start), economy, 80, true)
        );
        assertEquals(TurnAction.MINE, strategy.getTurnAction(viewFrom(ORE), economy, 79, false));
    }

    /** A board with its markets and rechargers, and one ruby ore. */
    private static PlayerBoardView viewFrom(Point you) {
        TileType[][] rows = new TileType[SIZE][SIZE];
        Map<Point, List<InventoryItem>> items = new HashMap<>();
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                rows[y][x] = TileType.EMPTY;
                items.put(new Point(x, y), new ArrayList<>());
            }
        }
        // The top row comes first.
        rows[3][3] = rows[10][10] = TileType.RED_MARKET;
        rows[3][10] = rows[10][3] = TileType.BLUE_MARKET;
        rows[6][6] = rows[6][7] = rows[7][6] = rows[7][7] = TileType.RECHARGE;
        rows[SIZE - 1 - ORE.y][ORE.x] = TileType.RESOURCE_RUBY;
        return new PlayerBoardView(rows, items, you, new Point(0, 0), 0);
    }
}
