/* Calls each function of version 1 of the table of services, by its own copy of the types. Never update this file. */
#include <stdio.h>

#include "../c/witness.h"

struct point { int32_t x, y; };
struct services {
    const char *(*parameter)(const char *);
    void (*refuse_parameter)(const char *, const char *);
    uint64_t (*micros_left)(void);
    uint32_t (*is_drawing)(void);
    void (*mark)(struct point, uint32_t);
    void (*path)(const struct point *, uint32_t, uint32_t);
    void (*note)(const char *);
    uint32_t (*is_in_process)(void);
};
struct table {
    struct lifecycle lifecycle;
    void (*initialize)(void *, const void *, const void *, const void *);
    uint32_t (*turn_action)(void *, const void *, const void *);
    void (*others[3])(void);
};

static const struct services *host;

void joust_services_v1(const struct services *services) {
    host = services;
}

static void initialize(void *instance, const void *setup, const void *view, const void *cells) {
    const struct point way[3] = {{0, 1}, {2, 3}, {9, 9}};
    char text[100];
    if (host->parameter("wrong")) host->refuse_parameter("wrong", "as planned");
    for (int ink = 0; ink < 8; ink++) host->mark((struct point){ink, 5}, ink);
    host->path(way, 3, 4);
    snprintf(text, sizeof text, "%s, %d minutes, drawing %u, in process %u", host->parameter("word"),
             (int)(host->micros_left() / 60000000), host->is_drawing(), host->is_in_process());
    host->note(text);
}

static uint32_t turn_action(void *instance, const void *view, const void *cells) {
    return 8;
}

const struct table joust_mineopoly_v1 = {LIFECYCLE(struct table), initialize, turn_action};
