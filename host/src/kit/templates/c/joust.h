/* Everything that a Joust entry in C or C++ can see: the types of joust_abi.h, and some helpers. */
#ifndef JOUST_H
#define JOUST_H

#include <stdbool.h>
#include <stdlib.h>

#include "joust_abi.h"

#ifdef __cplusplus
#define JOUST_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define JOUST_EXPORT extern __attribute__((visibility("default")))
#endif

/* An entry defines one of these two, and that exports it. */
JOUST_EXPORT const JoustMineopolyTable joust_mineopoly_v1;
JOUST_EXPORT const JoustMusketeersTable joust_musketeers_v1;

/* The `lifecycle` of a table of the type `Table`. Any of the three functions may be NULL. */
#define JOUST_LIFECYCLE(Table, create, destroy, name) \
    { JOUST_ABI_VERSION, sizeof(Table), create, destroy, name, NULL, NULL }

/* ---- Chance ---- */

/* The generator of java.util.Random. Draw all chance from it, so that a seed gives one game. */
typedef struct JoustRandom {
    uint64_t state;
} JoustRandom;

/* The generator that the course hands to a Mine-opoly strategy. */
static inline JoustRandom joust_strategy_random(const JoustSetup *setup) {
    JoustRandom random = {setup->rng_state};
    return random;
}

/* A generator for a Three Musketeers agent. It draws other numbers than a Rust agent's does. */
static inline JoustRandom joust_agent_random(const JoustAgentSetup *setup) {
    JoustRandom random = {0};
    for (int byte = 0; byte < 6; byte++) random.state = random.state << 8 | setup->seed[byte];
    return random;
}

/* Java's nextInt(bound): uniform from 0 to bound - 1. The bound must be positive. */
static inline int32_t joust_next_int(JoustRandom *random, int32_t bound) {
    for (;;) {
        random->state = (random->state * UINT64_C(0x5DEECE66D) + 0xB) & UINT64_C(0xFFFFFFFFFFFF);
        int64_t bits = (int64_t)(random->state >> 17);
        if ((bound & (bound - 1)) == 0) return (int32_t)(bound * bits >> 31);
        /* A draw from the last, incomplete run of `bound` values would bias the result. */
        if (bits - bits % bound + bound - 1 <= INT32_MAX) return (int32_t)(bits % bound);
    }
}

/* ---- Mine-opoly ---- */

/* How many moves it takes to get from one point to another, with nothing in the way. */
static inline int32_t joust_distance(JoustPoint from, JoustPoint to) {
    return abs(from.x - to.x) + abs(from.y - to.y);
}

/* Where an action leads. That may be off the board. */
static inline JoustPoint joust_step(JoustPoint from, uint32_t action) {
    from.x += (action == JOUST_ACTION_MOVE_RIGHT) - (action == JOUST_ACTION_MOVE_LEFT);
    from.y += (action == JOUST_ACTION_MOVE_UP) - (action == JOUST_ACTION_MOVE_DOWN);
    return from;
}

static inline bool joust_on_board(const JoustView *view, JoustPoint at) {
    return at.x >= 0 && at.x < view->size && at.y >= 0 && at.y < view->size;
}

/* The cell at a point, which must be on the board. */
static inline JoustCell joust_cell(const JoustView *view, const JoustCell *cells, JoustPoint at) {
    return cells[at.y * view->size + at.x];
}

static inline bool joust_is_ore(JoustCell cell) {
    return cell.tile >= JOUST_TILE_ORE_DIAMOND && cell.tile <= JOUST_TILE_ORE_RUBY;
}

/* How many more items the robot can carry. */
static inline int32_t joust_room(const JoustView *view) {
    const int32_t *held = view->inventory;
    return JOUST_INVENTORY_SIZE - held[0] - held[1] - held[2] - held[3];
}

/* The first move of a shortest way to `goal` around the other robot, or NOTHING if you are there. */
static inline uint32_t joust_step_toward(const JoustView *view, JoustPoint goal) {
    JoustPoint other = view->opponent_position;
    uint32_t best = JOUST_ACTION_NOTHING;
    int32_t least = INT32_MAX;
    if (joust_distance(view->position, goal) == 0) return best;
    for (uint32_t move = JOUST_ACTION_MOVE_UP; move <= JOUST_ACTION_MOVE_LEFT; move++) {
        JoustPoint next = joust_step(view->position, move);
        int32_t dx = abs(next.x - goal.x), dy = abs(next.y - goal.y);
        int32_t to_other = joust_distance(next, other), beyond = joust_distance(other, goal);
        if (!joust_on_board(view, next) || (to_other == 0 && beyond > 0)) continue;
        bool detour = (dx == 0 || dy == 0) && beyond > 0 && to_other + beyond == dx + dy;
        /* Among equal ways, closing the wider gap first keeps a way around open. */
        int32_t cost = (dx + dy + 2 * detour) * view->size + (dx > dy ? dx : dy);
        if (cost < least) {
            least = cost;
            best = move;
        }
    }
    return best;
}

/* ---- Three Musketeers ---- */

/* Cells are numbered row by row from the top left: A1 is 0, E1 is 4 and E5 is 24. */
#define JOUST_CELL(column, row) (((row) - 1) * 5 + (column) - 'A') /* JOUST_CELL('C', 3) */
#define JOUST_MOVE(from, to) ((uint32_t)((from) * 25 + (to)))
#define JOUST_MOVE_FROM(move) ((move) / 25)
#define JOUST_MOVE_TO(move) ((move) % 25)

/* No position has more legal moves than the board has pairs of neighbours. */
#define JOUST_MAX_MOVES 40

/* What joust_winner gives while the game goes on. */
#define JOUST_NO_WINNER (-1)

/* Whether the three musketeers share a row or a column. */
static inline bool joust_in_line(const JoustPosition *position) {
    for (int line = 0; line < 5; line++) {
        uint32_t row = 0x1Fu << 5 * line, column = 0x108421u << line;
        if (!(position->musketeers & ~row) || !(position->musketeers & ~column)) return true;
    }
    return false;
}

/* Fills `moves` with the legal moves and gives their number. A finished game has none. */
static inline int joust_legal_moves(const JoustPosition *position, uint32_t moves[JOUST_MAX_MOVES]) {
    bool guards_move = position->to_move == JOUST_SIDE_GUARDS;
    uint32_t pieces = guards_move ? position->guards : position->musketeers;
    uint32_t targets = guards_move ? ~(position->musketeers | position->guards) : position->guards;
    int count = 0;
    if (joust_in_line(position)) return 0;
    for (int from = 0; from < 25; from++) {
        if (!(pieces >> from & 1)) continue;
        const int steps[4] = {-5, 5, -1, 1};
        const bool inside[4] = {from >= 5, from < 20, from % 5 > 0, from % 5 < 4};
        for (int way = 0; way < 4; way++) {
            int to = from + steps[way];
            if (inside[way] && (targets >> to & 1)) moves[count++] = JOUST_MOVE(from, to);
        }
    }
    return count;
}

/* The position after a move, which must be legal. */
static inline JoustPosition joust_play(const JoustPosition *position, uint32_t move) {
    JoustPosition next = *position;
    uint32_t from = 1u << JOUST_MOVE_FROM(move), to = 1u << JOUST_MOVE_TO(move);
    if (next.to_move == JOUST_SIDE_GUARDS) {
        next.guards ^= from | to;
    } else {
        next.musketeers ^= from | to;
        next.guards ^= to;
    }
    next.to_move = 1 - next.to_move;
    return next;
}

/* The side that has won, or JOUST_NO_WINNER. */
static inline int joust_winner(const JoustPosition *position) {
    uint32_t moves[JOUST_MAX_MOVES];
    if (joust_in_line(position)) return JOUST_SIDE_GUARDS;
    return joust_legal_moves(position, moves) == 0 ? JOUST_SIDE_MUSKETEERS : JOUST_NO_WINNER;
}

#endif
