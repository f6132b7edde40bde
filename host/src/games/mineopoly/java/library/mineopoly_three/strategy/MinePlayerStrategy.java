package mineopoly_three.strategy;

import java.awt.Point;
import java.util.Random;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;

/** What an entry implements. It also needs a constructor without arguments. */
public interface MinePlayerStrategy {
    /** Starts a game. {@code random} is seeded from the game's seed. */
    void initialize(
        int boardSize,
        int maxInventorySize,
        int maxCharge,
        int winningScore,
        PlayerBoardView startingBoard,
        Point startTileLocation,
        boolean isRedPlayer,
        Random random
    );

    /** Chooses this turn's action, or null for none. {@code isRedTurn} says who acts first. */
    TurnAction getTurnAction(
        PlayerBoardView boardView,
        Economy economy,
        int currentCharge,
        boolean isRedTurn
    );

    /** Follows a pick-up that succeeded. */
    void onReceiveItem(InventoryItem itemReceived);

    /** Follows a sale that earned something. */
    void onSoldInventory(int totalSellPrice);

    /** The name that results show. */
    String getName();

    /** Ends a game. */
    void endRound(int pointsScored, int opponentPointsScored);
}
