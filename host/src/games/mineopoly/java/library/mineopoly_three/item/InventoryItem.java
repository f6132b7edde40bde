package mineopoly_three.item;

/** One gem or autominer. Two of a kind are not equal. */
public class InventoryItem {

    private final ItemType type;

    public InventoryItem(ItemType type) {
        this.type = type;
    }

    public ItemType getItemType() {
        return type;
    }
}
