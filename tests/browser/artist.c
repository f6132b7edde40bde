/* An entry for both games that draws where it is and where it goes. */
#include "joust.h"

static const char *name(void *self) { return "artist"; }

static uint32_t turn_action(void *self, const JoustView *view, const JoustCell *cells) {
    JoustPoint way[3] = {view->position, {view->position.x, 0}, {view->turn % view->size, 0}};
    joust_mark(view->position, JOUST_INK_YELLOW);
    joust_path(way, 3, JOUST_INK_PURPLE);
    joust_note("<b>turn</b> %d", view->turn);
    return JOUST_ACTION_MOVE_DOWN;
}

static uint32_t choose_move(void *self, const JoustPosition *position) {
    uint32_t moves[JOUST_MAX_MOVES];
    joust_legal_moves(position, moves);
    JoustPoint way[2] = {joust_cell_point(JOUST_MOVE_FROM(moves[0])), joust_cell_point(JOUST_MOVE_TO(moves[0]))};
    joust_path(way, 2, JOUST_INK_WHITE);
    return moves[0];
}

const JoustMineopolyTable joust_mineopoly_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMineopolyTable, NULL, NULL, name),
    .turn_action = turn_action,
};

const JoustMusketeersTable joust_musketeers_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMusketeersTable, NULL, NULL, name),
    .choose_move = choose_move,
};
