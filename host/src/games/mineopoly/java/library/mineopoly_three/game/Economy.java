package mineopoly_three.game;

import java.util.LinkedHashMap;
import java.util.Map;
import mineopoly_three.item.ItemType;

/** The prices, which both players share. In a game, one of these stays up to date. */
public class Economy {

    private final ItemType[] gems;

    /** An economy in which these gems have their starting prices, for a test. */
    public Economy(ItemType[] gems) {
        this.gems = gems.clone();
    }

    /** A new map of what each gem sells for. In a game its order is diamond, emerald, ruby. */
    public Map<ItemType, Integer> getCurrentPrices() {
        Map<ItemType, Integer> prices = new LinkedHashMap<>();
        for (ItemType gem : gems) {
            prices.put(gem, gem.getStartingPrice());
        }
        return prices;
    }
}
