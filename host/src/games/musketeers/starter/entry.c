/* A Three Musketeers entry: it looks one move ahead, and otherwise plays at random.
 *
 * Look further by calling joust_legal_moves on each next position, or teach `value` what is good. */
#include "joust.h"

/* Whatever you want to remember from move to move goes in here. Every call gets it as `instance`. */
typedef struct Agent {
    JoustRandom random;
    int side;
} Agent;

static void *create(void) {
    return calloc(1, sizeof(Agent));
}

static const char *name(void *instance) {
    (void)instance;
    return "{{name}}";
}

static void initialize(void *instance, const JoustAgentSetup *setup) {
    Agent *agent = (Agent *)instance;
    agent->random = joust_agent_random(setup);
    agent->side = (int)setup->side;
}

/* How good `position` is for `side`. */
static int value(const JoustPosition *position, int side) {
    int winner = joust_winner(position);
    if (winner == JOUST_NO_WINNER) return 0;
    return winner == side ? 1 : -1;
}

static uint32_t choose_move(void *instance, const JoustPosition *position) {
    Agent *agent = (Agent *)instance;
    uint32_t moves[JOUST_MAX_MOVES], best = 0;
    int count = joust_legal_moves(position, moves), best_value = INT32_MIN;
    /* Of equally good moves the first one is played, so start anywhere. */
    int first = joust_next_int(&agent->random, count);
    for (int tried = 0; tried < count; tried++) {
        uint32_t move = moves[(first + tried) % count];
        JoustPosition next = joust_play(position, move);
        int next_value = value(&next, agent->side);
        if (next_value > best_value) {
            best_value = next_value;
            best = move;
        }
    }
    return best;
}

/* This is all that the host sees. joust_abi.h lists the other calls that you can add. */
const JoustMusketeersTable joust_musketeers_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMusketeersTable, create, free, name),
    .initialize = initialize,
    .choose_move = choose_move,
};
