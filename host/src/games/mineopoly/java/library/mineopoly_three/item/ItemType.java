package mineopoly_three.item;

import mineopoly_three.tiles.TileType;

/** What a robot can carry. For the autominer, every getter gives 0, null or false. */
public enum ItemType {
    DIAMOND(TileType.RESOURCE_DIAMOND, 3, 150, 5, 500, 0.075, 0.8, 1.0),
    EMERALD(TileType.RESOURCE_EMERALD, 2, 100, 4, 450, 0.09, 0.5, 0.8),
    RUBY(TileType.RESOURCE_RUBY, 1, 50, 3, 400, 0.1, 0.3, 0.5),
    AUTOMINER(null, 0, 0, 0, 0, 0, 0, 0);

    private final TileType ore;
    private final int hits;
    private final int firstPrice;
    private final int rise;
    private final int topPrice;
    private final double share;
    private final double innerRing;
    private final double outerRing;

    ItemType(
        TileType ore,
        int hits,
        int firstPrice,
        int rise,
        int topPrice,
        double share,
        double innerRing,
        double outerRing
    ) {
        this.ore = ore;
        this.hits = hits;
        this.firstPrice = firstPrice;
        this.rise = rise;
        this.topPrice = topPrice;
        this.share = share;
        this.innerRing = innerRing;
        this.outerRing = outerRing;
    }

    /** Whether it is a gem, which can be sold. */
    public boolean isResource() {
        return ore != null;
    }

    /** The ore that it comes from. */
    public TileType getResourceTileType() {
        return ore;
    }

    /** How many hits its ore takes. */
    public int getTurnsToMine() {
        return hits;
    }

    public int getStartingPrice() {
        return firstPrice;
    }

    public int getPriceIncreasePerTurn() {
        return rise;
    }

    public int getMaxPrice() {
        return topPrice;
    }

    /** The share of the board's tiles that its ring is given. */
    public double getSpawnCountRatio() {
        return share;
    }

    /** Where its ring starts, as a share of the way from the centre to the edge. */
    public double getMinSpawnDistanceRatio() {
        return innerRing;
    }

    /** Where its ring ends. */
    public double getMaxSpawnDistanceRatio() {
        return outerRing;
    }
}
