/* Tests the entry on the view in view.json: `make test`. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "joust.h"

enum { ROOM = 1 << 20 };

static const char *text_of(const char *path, char text[ROOM]) {
    FILE *file = fopen(path, "r");
    assert(file);
    text[fread(text, 1, ROOM - 1, file)] = 0;
    fclose(file);
    return text;
}

static void it_chooses_a_legal_action(const JoustPlayerTable *entry) {
    static char configuration[ROOM], view[ROOM];
    static int32_t legal[ROOM];
    JoustPlayerSetup setup = {.seed = {1}, .configuration = text_of("configuration.json", configuration)};
    JoustTurn turn = {.view = text_of("view.json", view), .legal_actions = (const uint32_t *)legal};
    int count = joust_ints(joust_field(turn.view, "legal_actions"), legal, ROOM);
    turn.legal_action_count = (uint32_t)count;

    void *instance = entry->lifecycle.create();
    entry->begin(instance, &setup);
    uint32_t chosen = entry->act(instance, &turn);
    entry->lifecycle.destroy(instance);

    bool is_legal = false;
    for (int nth = 0; nth < count; nth++) is_legal |= turn.legal_actions[nth] == chosen;
    assert(is_legal);
}

int main(void) {
    it_chooses_a_legal_action(&joust_player_v1);
    puts("1 passed");
}
