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
 * A Mine-opoly entry: it mines the nearest ore until it can carry no more.
 *
 * <p>Gems earn points only when they are sold, so first take each load to a market of your colour,
 * RED_MARKET or BLUE_MARKET. Then keep the robot charged, or it will crawl.
 */
public class Strategy implements MinePlayerStrategy {

    private int size;
    private int capacity;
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
        carried = 0;
    }

    @Override
    public TurnAction getTurnAction(
        PlayerBoardView boardView,
        Economy economy,
        int currentCharge,
        boolean isRedTurn
    ) {
        if (carried == capacity) {
            // The robot stays where it is. Where should it go?
            return null;
        }
        Point here = boardView.getYourLocation();
        Point goal = nearestFind(boardView);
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

    /** The nearest gem or ore, or null if there is none. */
    private Point nearestFind(PlayerBoardView view) {
        Point nearest = null;
        int shortest = Integer.MAX_VALUE;
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                Point tile = new Point(x, y);
                int distance = DistanceUtil.getManhattanDistance(view.getYourLocation(), tile);
                if (distance < shortest && isFind(view, tile)) {
                    nearest = tile;
                    shortest = distance;
                }
            }
        }
        return nearest;
    }

    private static boolean isFind(PlayerBoardView view, Point tile) {
        TileType type = view.getTileTypeAtLocation(tile);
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
