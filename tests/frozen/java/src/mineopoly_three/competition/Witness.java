package mineopoly_three.competition;

import java.awt.Point;
import java.util.List;
import joust.Joust;
import mineopoly_three.action.TurnAction;
import mineopoly_three.game.Economy;
import mineopoly_three.strategy.PlayerBoardView;
import mineopoly_three.strategy.RandomStrategy;

/** The source of the jar beside it. Never update either. */
public class Witness extends RandomStrategy {

    private boolean hasDrawn;

    @Override
    public TurnAction getTurnAction(
        PlayerBoardView view,
        Economy economy,
        int charge,
        boolean isRedTurn
    ) {
        if (!hasDrawn && Joust.isDrawing()) {
            hasDrawn = true;
            Point here = view.getYourLocation();
            Joust.mark(here, Joust.Ink.GREEN);
            Joust.path(List.of(here, view.getOtherPlayerLocation()), Joust.Ink.WHITE);
            Joust.note(economy.getCurrentPrices() + " " + view.getTileTypeAtLocation(here));
            Joust.note(view.getItemsOnGround().get(new Point(1, 8)).get(0).getItemType().name());
            Joust.note(Joust.parameter("text", "") + Joust.parameter("whole", 1));
            Joust.note(Joust.parameter("real", 0.5) + " " + Joust.parameter("flag", false));
            Joust.note(Joust.timeLeft().toMinutes() + " minutes");
        }
        return super.getTurnAction(view, economy, charge, isRedTurn);
    }
}
