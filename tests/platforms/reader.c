/* A Mine-opoly entry whose name shows that it could read its parameter. */
#include "joust.h"

static const char *name(void *instance) {
    (void)instance;
    return joust_parameter_int("depth", 0) == 7 ? "it was given 7" : "it was given nothing";
}

static uint32_t turn_action(void *instance, const JoustView *view, const JoustCell *cells) {
    (void)instance, (void)view, (void)cells;
    return JOUST_ACTION_NOTHING;
}

const JoustMineopolyTable joust_mineopoly_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMineopolyTable, NULL, NULL, name),
    .turn_action = turn_action,
};
