/* The twin of ../musketeers/lib.rs. Never update this file. */
#include "witness.h"

struct position { uint32_t musketeers, guards, to_move; };
struct setup { uint8_t seed[32]; struct budget budget; uint32_t side; };
struct table {
    struct lifecycle lifecycle;
    void (*initialize)(void *, const struct setup *);
    uint32_t (*choose_move)(void *, const struct position *);
    void (*end_game)(void *, uint32_t);
};

static void initialize(void *instance, const struct setup *setup) {
    for (int byte = 0; byte < 32; byte++) see(instance, setup->seed[byte]);
    SAY(instance, "initialize %u", setup->side);
    begin(instance, setup->budget);
}

static int is_legal(const struct position *position, int code) {
    uint32_t pieces = position->to_move ? position->guards : position->musketeers;
    uint32_t targets = position->to_move ? ~(position->musketeers | pieces) : position->guards;
    int from = code / 25, to = code % 25;
    int distance = abs(from % 5 - to % 5) + abs(from / 5 - to / 5);
    return distance == 1 && (pieces >> from & targets >> to & 1);
}

static uint32_t choose_move(void *instance, const struct position *position) {
    struct witness *witness = instance;
    see(witness, position->musketeers);
    see(witness, position->guards);
    see(witness, position->to_move);
    uint32_t code = witness->digest % 625;
    while (!is_legal(position, code)) code = (code + 1) % 625;
    SAY(witness, "choose_move %07x %07x %u gives %u", position->musketeers, position->guards,
        position->to_move, code);
    return answer(witness, code);
}

static void end_game(void *instance, uint32_t winner) {
    SAY(instance, "end_game %u", winner);
}

const struct table joust_musketeers_v1 = {LIFECYCLE(struct table), initialize, choose_move, end_game};
