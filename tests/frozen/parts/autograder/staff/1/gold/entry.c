#include "joust.h"

static uint32_t choose_move(void *instance, const JoustPosition *position) {
    (void)instance;
    uint32_t moves[JOUST_MAX_MOVES];
    joust_legal_moves(position, moves);
    return moves[0];
}

const JoustMusketeersTable joust_musketeers_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMusketeersTable, NULL, NULL, NULL),
    .choose_move = choose_move,
};
