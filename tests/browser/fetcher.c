/* A Mine-opoly entry that fetches one gem, and prints and draws as it gets it. It crashes there if
 * it is built to CRASH_IN_NOTICE, and at turn 2 if it is built to CRASH_IN_ACTION. */
#include <stdio.h>
#include <stdlib.h>

#include "joust.h"

static int turn, has_gem;

static const char *name(void *self) { return "fetcher"; }

static uint32_t turn_action(void *self, const JoustView *view, const JoustCell *cells) {
    JoustPoint at = view->position, way[3] = {{0, 4}, {-1, 5}, {0, 6}};
    turn = view->turn;
    if (turn < 3) {
        const int inks[] = {JOUST_INK_RED, JOUST_INK_BLUE, JOUST_INK_RED};
        for (int i = 0; i < 3; i++) joust_mark((JoustPoint){1, 1}, inks[i]);
        joust_path(way, 3, JOUST_INK_WHITE);
    }
#ifdef CRASH_IN_ACTION
    if (turn == 2) abort();
#endif
    if (has_gem) return JOUST_ACTION_NOTHING;
    int ore = 0;
    while (cells[ore].tile < JOUST_TILE_ORE_DIAMOND && cells[ore].gem == 255) ore++;
    int x = ore % view->size, y = ore / view->size;
    if (at.y != y) return at.y < y ? JOUST_ACTION_MOVE_UP : JOUST_ACTION_MOVE_DOWN;
    if (at.x != x) return at.x < x ? JOUST_ACTION_MOVE_RIGHT : JOUST_ACTION_MOVE_LEFT;
    return cells[ore].gem == 255 ? JOUST_ACTION_MINE : JOUST_ACTION_PICK_UP_RESOURCE;
}

static void on_receive_item(void *self, uint32_t item) {
    has_gem = 1;
    printf("got it at turn %d\n", turn);
    fflush(stdout);
    joust_note("got it at turn %d", turn);
#ifdef CRASH_IN_NOTICE
    abort();
#endif
}

const JoustMineopolyTable joust_mineopoly_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMineopolyTable, NULL, NULL, name),
    .turn_action = turn_action,
    .on_receive_item = on_receive_item,
};
