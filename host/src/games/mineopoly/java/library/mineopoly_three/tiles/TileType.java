package mineopoly_three.tiles;

/** What a tile is, apart from what lies on it. */
public enum TileType {
    EMPTY,
    /** The red robot sells all its gems when it steps onto this. */
    RED_MARKET,
    BLUE_MARKET,
    RECHARGE,
    RESOURCE_DIAMOND,
    RESOURCE_EMERALD,
    RESOURCE_RUBY,
}
