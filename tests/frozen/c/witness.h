/* The shared types of version 1, and the state and lifecycle of both entries. Never update this file. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct failure { const char *message, *location; };
struct budget { uint64_t cpu_micros, memory_bytes; };
struct lifecycle {
    uint32_t version, size;
    void *(*create)(void);
    void (*destroy)(void *);
    const char *(*name)(void *);
    struct failure (*take_failure)(void);
    void (*flush)(void);
};

struct witness { uint32_t digest; int doomed; };

static int failed;

#define SAY(instance, format, ...) \
    printf("%08x " format "\n", ((struct witness *)(instance))->digest, __VA_ARGS__)

static void see(struct witness *witness, uint32_t word) {
    witness->digest = ((witness->digest << 5 | witness->digest >> 27) ^ word) * 16777619u;
}

/* With 300 MiB of memory, the entry fails when it is first asked to act. */
static void begin(struct witness *witness, struct budget budget) {
    witness->doomed = budget.memory_bytes == 300 << 20;
    SAY(witness, "budget %" PRIu64 " %" PRIu64, budget.cpu_micros, budget.memory_bytes);
}

static uint32_t answer(struct witness *witness, uint32_t code) {
    failed = witness->doomed;
    return failed ? UINT32_MAX : code;
}

static void *create(void) { return calloc(1, sizeof(struct witness)); }

static void destroy(void *instance) {
    SAY(instance, "%s", "destroy");
    free(instance);
}

static const char *name(void *instance) {
    (void)instance;
    return "Témoin";
}

static struct failure take_failure(void) {
    struct failure failure = {failed ? "as planned" : NULL, failed ? "witness:1:2" : NULL};
    failed = 0;
    return failure;
}

/* With no `flush`, it is the host that flushes stdout. */
#define LIFECYCLE(table) {1, sizeof(table), create, destroy, name, take_failure, NULL}
