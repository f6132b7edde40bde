/* A Mine-opoly entry: it mines the nearest ore until it can carry no more.
 *
 * Gems earn points only when they are sold, so first take each load to one of your markets, as
 * joust_nearest_market finds them. Then keep the robot charged, or it will crawl. */
#include "joust.h"

/* Whatever you want to remember from turn to turn goes in here. Every call gets it as `instance`. */
typedef struct Strategy {
    JoustRandom random; /* For joust_next_int, should you want to leave something to chance. */
} Strategy;

static void *create(void) {
    return calloc(1, sizeof(Strategy));
}

static const char *name(void *instance) {
    (void)instance;
    return "{{name}}";
}

static void initialize(void *instance, const JoustSetup *setup, const JoustView *view,
                       const JoustCell *cells) {
    (void)view, (void)cells;
    ((Strategy *)instance)->random = joust_strategy_random(setup);
}

/* The nearest gem or ore while there is room for it. */
static JoustPoint goal(const JoustView *view, const JoustCell *cells) {
    /* The robot stays where it is. Where should it go? */
    if (joust_room(view) == 0) return view->position;

    JoustPoint nearest = view->position;
    int32_t least = INT32_MAX;
    for (int32_t index = 0; index < view->size * view->size; index++) {
        JoustPoint at = {index % view->size, index / view->size};
        JoustCell cell = joust_cell(view, cells, at);
        bool is_find = joust_is_ore(cell) || cell.gem != JOUST_NO_GEM;
        if (is_find && joust_distance(view->position, at) < least) {
            least = joust_distance(view->position, at);
            nearest = at;
        }
    }
    return nearest;
}

static uint32_t turn_action(void *instance, const JoustView *view, const JoustCell *cells) {
    (void)instance;
    uint32_t move = joust_step_toward(view, goal(view, cells));
    if (move != JOUST_ACTION_NOTHING) return move;
    /* The last hit on an ore leaves a gem on the ground. */
    bool on_gem = joust_cell(view, cells, view->position).gem != JOUST_NO_GEM;
    return on_gem ? JOUST_ACTION_PICK_UP_RESOURCE : JOUST_ACTION_MINE;
}

/* This is all that the host sees. joust_abi.h lists the other calls that you can add. */
const JoustMineopolyTable joust_mineopoly_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMineopolyTable, create, free, name),
    .initialize = initialize,
    .turn_action = turn_action,
};
