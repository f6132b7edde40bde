package mineopoly_three.strategy;

import java.awt.Point;
import java.util.Random;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.item.InventoryItem;

/** The built-in {@code random}. It does anything but pick up a gem. */
public class RandomStrategy implements MinePlayerStrategy {

    private static final TurnAction[] CHOICES = {
        TurnAction.MOVE_UP,
        TurnAction.MOVE_DOWN,
        TurnAction.MOVE_RIGHT,
        TurnAction.MOVE_LEFT,
        TurnAction.MINE,
        TurnAction.PICK_UP_AUTOMINER,
        TurnAction.PLACE_AUTOMINER,
        null,
    };

    private Random dice;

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
        dice = random;
    }

    @Override
    public TurnAction getTurnAction(
        PlayerBoardView boardView,
        Economy economy,
        int currentCharge,
        boolean isRedTurn
    ) {
        return CHOICES[dice.nextInt(CHOICES.length)];
    }

    @Override
    public void onReceiveItem(InventoryItem itemReceived) {}

    @Override
    public void onSoldInventory(int totalSellPrice) {}

    @Override
    public String getName() {
        return "RandomStrategy";
    }

    @Override
    public void endRound(int pointsScored, int opponentPointsScored) {}
}
