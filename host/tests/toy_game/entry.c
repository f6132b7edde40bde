/* An entry for the game of sticks, which takes as many as TAKE says. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint32_t act(const char *view) {
    int left = atoi(strchr(view, ':') + 1);
    return TAKE;
}

const struct table {
    uint32_t version, size;
    void *lifecycle[5];
    uint32_t (*act)(const char *view);
} joust_json_v1 = {1, sizeof(struct table), {0}, act};
