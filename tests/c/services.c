/* A Three Musketeers entry that is named after its parameters, and draws each move that it makes. */
#include <stdio.h>

#include "joust.h"

static const char *name(void *instance) {
    static char text[80];
    (void)instance;
    snprintf(text, sizeof text, "%d %g %d %s", joust_parameter_int("depth", 3),
             joust_parameter_double("greed", 0.5), joust_parameter_bool("bold", false),
             joust_parameter_text("style", "plain"));
    return text;
}

static uint32_t choose_move(void *instance, const JoustPosition *position) {
    (void)instance;
    uint32_t moves[JOUST_MAX_MOVES];
    int count = joust_legal_moves(position, moves);
    JoustPoint way[2] = {joust_cell_point(JOUST_MOVE_FROM(moves[0])), joust_cell_point(JOUST_MOVE_TO(moves[0]))};
    joust_mark(way[1], JOUST_INK_GREEN);
    joust_path(way, 2, JOUST_INK_WHITE);
    joust_note("%d moves, %d whole seconds", count, (int)joust_seconds_left());
    return moves[0];
}

const JoustMusketeersTable joust_musketeers_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMusketeersTable, NULL, NULL, name),
    .choose_move = choose_move,
};
