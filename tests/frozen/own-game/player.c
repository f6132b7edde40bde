/* The same entry in C, with its own copy of the types. Never update this file. */
#include <inttypes.h>
#include <stdio.h>

struct setup {
    uint8_t seed[32];
    uint64_t cpu_micros, memory_bytes;
    const char *configuration;
    uint32_t seat;
};
struct turn {
    const char *view;
    const uint32_t *legal_actions;
    uint32_t legal_action_count;
};
struct table {
    uint32_t version, size;
    void *lifecycle[5];
    void (*begin)(void *, const struct setup *);
    uint32_t (*act)(void *, const struct turn *);
    void (*end)(void *, int32_t, int32_t);
};

static void begin(void *instance, const struct setup *setup) {
    printf("begin %u %u %u %" PRIu64 " %" PRIu64 " %s\n", setup->seat, setup->seed[0], setup->seed[31],
           setup->cpu_micros, setup->memory_bytes, setup->configuration);
}

static uint32_t act(void *instance, const struct turn *turn) {
    printf("act %u %s\n", turn->legal_action_count, turn->view);
    return turn->legal_actions[0];
}

static void end(void *instance, int32_t first, int32_t second) {
    printf("end %d %d\n", first, second);
}

const struct table joust_player_v1 = {1, sizeof(struct table), {0}, begin, act, end};
