package mineopoly_three.util;

import java.awt.Point;
import java.util.Random;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;
import mineopoly_three.strategy.MinePlayerStrategy;
import mineopoly_three.strategy.PlayerBoardView;

/** A strategy that does nothing, for the others to override. Its name is its class's. */
public abstract class Idle implements MinePlayerStrategy {

    protected int size;
    protected boolean isRed;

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
        isRed = isRedPlayer;
    }

    @Override
    public TurnAction getTurnAction(
        PlayerBoardView view,
        Economy economy,
        int charge,
        boolean isRedTurn
    ) {
        return null;
    }

    @Override
    public void onReceiveItem(InventoryItem item) {}

    @Override
    public void onSoldInventory(int total) {}

    @Override
    public String getName() {
        return getClass().getName().replace("mineopoly_three.", "");
    }

    @Override
    public void endRound(int score, int opponentScore) {}
}
