package mineopoly_three.competition;

import java.awt.Point;
import java.util.Random;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.item.ItemType;
import mineopoly_three.strategy.MinePlayerStrategy;
import mineopoly_three.strategy.PlayerBoardView;
import mineopoly_three.tiles.TileType;
import mineopoly_three.util.DistanceUtil;

/**
 * A Mine-opoly entry: it mines the nearest ore and sells each full load.
 *
 * <p>It never recharges, so it soon crawls, and it ignores the prices. Start there.
 */
public class Strategy implements MinePlayerStrategy {

    private int size;
    private int capacity;
    private TileType market;
    private int carried;

    @Override
    public void initialize(
        int boardSize,
        int maxInventorySize,
        int maxCharge,
        int winningScore,
        PlayerBoardView startingBoard,
        Point startTileLocation,
        boolean isRedPlayer,
        Random random
    ) {
        size = boardSize;
        capacity = maxInventorySize;
        market = isRedPlayer ? TileType.RED_MARKET : TileType.BLUE_MARKET;
        carried = 0;
    }

    @Override
    public TurnAction getTurnAction(
        PlayerBoardView boardView,
        Economy economy,
        int currentCharge,
        boolean isRedTurn
    ) {
        Point here = boardView.getYourLocation();
        Point goal = nearestGoal(boardView);
        if (goal == null) {
            return null;
        } else if (goal.x != here.x) {
            return goal.x > here.x ? TurnAction.MOVE_RIGHT : TurnAction.MOVE_LEFT;
        } else if (goal.y != here.y) {
            return goal.y > here.y ? TurnAction.MOVE_UP : TurnAction.MOVE_DOWN;
        }
        // The last hit on an ore leaves a gem on the ground.
        return hasGem(boardView, here) ? TurnAction.PICK_UP_RESOURCE : TurnAction.MINE;
    }

    @Override
    public void onReceiveItem(InventoryItem itemReceived) {
        carried++;
    }

    @Override
    public void onSoldInventory(int totalSellPrice) {
        carried = 0;
    }

    @Override
    public String getName() {
        return "{{name}}";
    }

    @Override
    public void endRound(int pointsScored, int opponentPointsScored) {}

    /** The nearest gem or ore while there is room for it, and otherwise a market. */
    private Point nearestGoal(PlayerBoardView view) {
        Point nearest = null;
        int shortest = Integer.MAX_VALUE;
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                Point tile = new Point(x, y);
                int distance = DistanceUtil.getManhattanDistance(view.getYourLocation(), tile);
                if (distance < shortest && isGoal(view, tile)) {
                    nearest = tile;
                    shortest = distance;
                }
            }
        }
        return nearest;
    }

    private boolean isGoal(PlayerBoardView view, Point tile) {
        TileType type = view.getTileTypeAtLocation(tile);
        if (carried == capacity) {
            return type == market;
        }
        for (ItemType item : ItemType.values()) {
            if (item.getResourceTileType() == type) {
                return true;
            }
        }
        return hasGem(view, tile);
    }

    private static boolean hasGem(PlayerBoardView view, Point tile) {
        for (InventoryItem item : view.getItemsOnGround().get(tile)) {
            if (item.getItemType().isResource()) {
                return true;
            }
        }
        return false;
    }
}
