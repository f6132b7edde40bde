/* A Mine-opoly entry that says who wrote it wherever it can: WHO is in its name, its printing, its
 * build's warning and, if it FAILS, its fault. NAME may replace its name. */
#include <stdint.h>
#include <stdio.h>

#pragma message "built by " WHO
#ifndef NAME
#define NAME "The robot of " WHO
#endif

typedef struct { const char *message, *location; } Failure;

static int turns, failed;

static const char *name(void *self) { return NAME; }

static Failure take_failure(void) {
    Failure failure = {failed ? WHO " saw gems/turn fall, so score/charge is NaN" : NULL,
                       "/home/" WHO "/entry.c:7:1"};
    failed = 0;
    return failure;
}

static uint32_t turn_action(void *self, const void *view, const void *cells) {
    if (turns++ < 3) puts("printed by " WHO);
#ifdef FAILS
    failed = turns > 3;
#endif
    return failed ? UINT32_MAX : 8;
}

__attribute__((visibility("default"))) const struct table {
    uint32_t version, size;
    void *create, *destroy;
    const char *(*name)(void *);
    Failure (*take_failure)(void);
    void *flush, *initialize;
    uint32_t (*turn_action)(void *, const void *, const void *);
    void *notices[2], *end_round;
} joust_mineopoly_v1 = {1, sizeof(struct table), .name = name, .take_failure = take_failure,
                        .turn_action = turn_action};
