package mineopoly_three.util;

import java.awt.Point;

/** The number of moves between two tiles. */
public class DistanceUtil {

    public static int getManhattanDistance(Point from, Point to) {
        return getManhattanDistance(from.x, from.y, to.x, to.y);
    }

    public static int getManhattanDistance(int x1, int y1, int x2, int y2) {
        return Math.abs(x2 - x1) + Math.abs(y2 - y1);
    }
}
