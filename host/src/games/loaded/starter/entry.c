/* An entry that plays at random. view.json shows what the game tells it before an action, and
 * configuration.json what it is told at the start. The end of joust.h has the functions that read both. */
#include "joust.h"

/* Whatever you want to remember from move to move goes in here. Every call gets it as `instance`. */
typedef struct Player {
    JoustRandom random;
    int seat;
} Player;

static void *create(void) {
    return calloc(1, sizeof(Player));
}

static const char *name(void *instance) {
    (void)instance;
    return "{{name}}";
}

static void begin(void *instance, const JoustPlayerSetup *setup) {
    Player *player = (Player *)instance;
    player->random = joust_player_random(setup);
    player->seat = (int)setup->seat;
    /* Read a number as in: int rows = joust_int(joust_field(setup->configuration, "rows")); */
}

static uint32_t act(void *instance, const JoustTurn *turn) {
    Player *player = (Player *)instance;
    /* Read an array as in: int32_t board[42]; joust_ints(joust_field(turn->view, "board"), board, 42); */
    return turn->legal_actions[joust_next_int(&player->random, (int32_t)turn->legal_action_count)];
}

/* This is all that the host sees. joust_abi.h lists the other calls that you can add. */
const JoustPlayerTable joust_player_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustPlayerTable, create, free, name),
    .begin = begin,
    .act = act,
};
