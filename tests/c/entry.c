/* A Mine-opoly entry that a test bends with -D flags. TURN is the body of its turn_action, and
 * BESIDE is whatever stands before that. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifndef SYMBOL
#define SYMBOL joust_mineopoly_v1
#endif
#ifndef VERSION
#define VERSION 1
#endif
#ifndef SIZE
#define SIZE sizeof(struct table)
#endif
#ifndef TURN
#define TURN return 8;
#endif

struct table {
    uint32_t version, size;
    void *lifecycle[5], *initialize;
    uint32_t (*turn_action)(void);
    void *notices[2], *end_round;
};

int elsewhere(void);

#ifdef BESIDE
BESIDE
#endif

static uint32_t turn_action(void) { TURN }

const struct table SYMBOL = {.version = VERSION, .size = SIZE, .turn_action = turn_action};
