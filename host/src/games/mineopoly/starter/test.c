/* Tests the entry on a board of your own: `make test`. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "joust.h"

enum { SIZE = 14 };

static void walks_to_ore_and_mines_it(const JoustMineopolyTable *entry) {
    JoustCell cells[SIZE * SIZE];
    for (int index = 0; index < SIZE * SIZE; index++) {
        cells[index] = (JoustCell){.tile = JOUST_TILE_EMPTY, .gem = JOUST_NO_GEM};
    }
    /* The markets and rechargers are where a real board has them. */
    cells[10 * SIZE + 3].tile = cells[3 * SIZE + 10].tile = JOUST_TILE_MARKET_RED;
    cells[3 * SIZE + 3].tile = cells[10 * SIZE + 10].tile = JOUST_TILE_MARKET_BLUE;
    cells[6 * SIZE + 6].tile = cells[6 * SIZE + 7].tile = JOUST_TILE_RECHARGER;
    cells[7 * SIZE + 6].tile = cells[7 * SIZE + 7].tile = JOUST_TILE_RECHARGER;
    JoustPoint ore = {5, 5};
    cells[ore.y * SIZE + ore.x].tile = JOUST_TILE_ORE_RUBY;
    JoustView view = {
        .size = SIZE, .position = {4, 5}, .charge = JOUST_FULL_CHARGE, .prices = {150, 100, 50}};

    void *instance = entry->lifecycle.create();
    entry->initialize(instance, &(JoustSetup){.rng_state = 1}, &view, cells);
    assert(entry->turn_action(instance, &view, cells) == JOUST_ACTION_MOVE_RIGHT);

    view.position = ore;
    assert(entry->turn_action(instance, &view, cells) == JOUST_ACTION_MINE);
    entry->lifecycle.destroy(instance);
}

int main(void) {
    walks_to_ore_and_mines_it(&joust_mineopoly_v1);
    puts("1 passed");
}
