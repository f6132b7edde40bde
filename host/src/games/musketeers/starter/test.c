/* Tests the entry on a board of your own: `make test`. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "joust.h"

#define ON(column, row) (1u << JOUST_CELL(column, row))

static void musketeers_stay_out_of_a_line(const JoustMusketeersTable *entry) {
    /* B5-A5 would put all three in column A, and lose. */
    JoustPosition position = {
        .musketeers = ON('A', 1) | ON('A', 3) | ON('B', 5),
        .guards = ON('A', 5) | ON('C', 5),
        .to_move = JOUST_SIDE_MUSKETEERS,
    };
    for (uint8_t seed = 0; seed < 10; seed++) {
        void *instance = entry->lifecycle.create();
        entry->initialize(instance, &(JoustAgentSetup){.seed = {seed}, .side = position.to_move});
        uint32_t chosen = entry->choose_move(instance, &position);
        assert(chosen == JOUST_MOVE(JOUST_CELL('B', 5), JOUST_CELL('C', 5)));
        entry->lifecycle.destroy(instance);
    }
}

int main(void) {
    musketeers_stay_out_of_a_line(&joust_musketeers_v1);
    puts("1 passed");
}
