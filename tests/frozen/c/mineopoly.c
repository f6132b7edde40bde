/* The twin of ../mineopoly/lib.rs. Never update this file. */
#include "witness.h"

struct cell { uint8_t tile, gem, autominer; };
struct view {
    int32_t size;
    uint32_t color;
    int32_t turn, x, y, opponent_x, opponent_y, charge, score, opponent_score;
    int32_t prices[3], inventory[4];
};
struct setup { uint64_t rng_state; struct budget budget; };
struct table {
    struct lifecycle lifecycle;
    void (*initialize)(void *, const struct setup *, const struct view *, const struct cell *);
    uint32_t (*turn_action)(void *, const struct view *, const struct cell *);
    void (*on_receive_item)(void *, uint32_t);
    void (*on_sold_inventory)(void *, int32_t);
    void (*end_round)(void *, int32_t, int32_t);
};

static void look(struct witness *witness, const struct view *view, const struct cell *cells) {
    for (size_t word = 0; word < sizeof *view / 4; word++) see(witness, ((const uint32_t *)view)[word]);
    for (int at = 0; at < view->size * view->size; at++) {
        see(witness, cells[at].tile);
        see(witness, cells[at].gem);
        see(witness, cells[at].autominer);
    }
}

static uint32_t plan(const struct view *view, const struct cell *cells) {
    const int32_t *held = view->inventory;
    int fetching = view->turn < 25 && held[3] == 0;
    int full = held[0] + held[1] + held[2] + held[3] == 5;
    int least = INT32_MAX;
    uint32_t action = 8;
    for (int at = 0; at < view->size * view->size; at++) {
        struct cell cell = cells[at];
        int wanted = fetching ? cell.autominer == 1
                     : full   ? cell.tile == 1 + view->color
                              : cell.tile >= 4 || cell.gem != 255;
        int dx = at % view->size - view->x, dy = at / view->size - view->y;
        if (!wanted || abs(dx) + abs(dy) >= least) continue;
        least = abs(dx) + abs(dy);
        uint32_t work = fetching ? 6 : cell.gem != 255 ? 5 : 4;
        action = dx > 0 ? 2 : dx < 0 ? 3 : dy > 0 ? 0 : dy < 0 ? 1 : work;
    }
    return view->turn == 40 ? 7 : action;
}

static void initialize(void *instance, const struct setup *setup, const struct view *view,
                       const struct cell *cells) {
    look(instance, view, cells);
    SAY(instance, "initialize %" PRIu64, setup->rng_state);
    begin(instance, setup->budget);
}

static uint32_t turn_action(void *instance, const struct view *view, const struct cell *cells) {
    struct witness *witness = instance;
    look(witness, view, cells);
    uint32_t whim = witness->digest >> 16;
    return answer(witness, whim % 8 == 0 ? whim % 9 : plan(view, cells));
}

static void on_receive_item(void *instance, uint32_t item) {
    SAY(instance, "on_receive_item %u", item);
}

static void on_sold_inventory(void *instance, int32_t total) {
    SAY(instance, "on_sold_inventory %d", total);
}

static void end_round(void *instance, int32_t score, int32_t opponent_score) {
    SAY(instance, "end_round %d %d", score, opponent_score);
}

const struct table joust_mineopoly_v1 = {
    LIFECYCLE(struct table), initialize, turn_action, on_receive_item, on_sold_inventory, end_round,
};
