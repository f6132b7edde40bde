package mineopoly_three.action;

/** What a robot can do in a turn. A strategy answers null to do nothing. */
public enum TurnAction {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_RIGHT,
    MOVE_LEFT,
    /** Hits the ore under the robot. The last hit leaves a gem on the ground. */
    MINE,
    PICK_UP_RESOURCE,
    PICK_UP_AUTOMINER,
    PLACE_AUTOMINER,
}
