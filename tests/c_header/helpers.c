/* Prints what the helpers of joust.h make of a topic. main.rs works out the same in Rust. */
#include <stdio.h>
#include <string.h>

#include "joust.h"

/* Java's `new Random(42)`. */
static JoustRandom rng = {42 ^ UINT64_C(0x5DEECE66D)};

static void draws(void) {
    const int32_t bounds[] = {1, 8, 10, INT32_MAX, (1 << 30) + 1};
    for (int draw = 0; draw < 100; draw++) printf("%d\n", joust_next_int(&rng, bounds[draw % 5]));
}

static JoustPoint in_corner(int index) {
    JoustPoint point = {index % 4, index / 4};
    return point;
}

static void steps(void) {
    static JoustView view;
    view.size = 10;
    for (int here = 0; here < 16; here++) {
        for (int other = 0; other < 16; other++) {
            if (other == here) continue;
            view.position = in_corner(here);
            view.opponent_position = in_corner(other);
            for (int goal = 0; goal < 16; goal++) {
                printf("%u", joust_step_toward(&view, in_corner(goal)));
            }
        }
    }
}

static int ascending(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static void games(void) {
    uint32_t three = 1u << JOUST_CELL('E', 1) | 1u << JOUST_CELL('C', 3) | 1u << JOUST_CELL('A', 5);
    for (int game = 0; game < 200; game++) {
        JoustPosition position = {three, 0x1FFFFFF ^ three, JOUST_SIDE_MUSKETEERS};
        uint32_t moves[JOUST_MAX_MOVES];
        while (joust_winner(&position) == JOUST_NO_WINNER) {
            int count = joust_legal_moves(&position, moves);
            qsort(moves, (size_t)count, sizeof *moves, ascending);
            uint32_t move = moves[joust_next_int(&rng, count)];
            printf("%u/%d ", move, count);
            position = joust_play(&position, move);
        }
        printf("won by %d\n", joust_winner(&position));
    }
}

int main(int count, char **arguments) {
    const char *topic = arguments[count - 1];
    if (strcmp(topic, "draws") == 0) draws();
    if (strcmp(topic, "steps") == 0) steps();
    if (strcmp(topic, "games") == 0) games();
}
