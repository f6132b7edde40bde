// A Three Musketeers entry that leans on the C++ runtime: streams, containers, statics, exceptions.
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "joust.h"

namespace {

const std::string title = std::string("Plus") + " Plus";

struct Agent {
    std::vector<uint32_t> played;
};

uint32_t choose_move(void *instance, const JoustPosition *position) {
    std::vector<uint32_t> moves(JOUST_MAX_MOVES);
    moves.resize(joust_legal_moves(position, moves.data()));
    auto &played = static_cast<Agent *>(instance)->played;
    try {
        played.push_back(moves.at(JOUST_MAX_MOVES));
    } catch (const std::out_of_range &) {
        played.push_back(moves.back());
        std::cout << "caught " << played.size() << '\n';
    }
    return played.back();
}

void *create() { return new Agent; }
void destroy(void *instance) { delete static_cast<Agent *>(instance); }
const char *name(void *) { return title.c_str(); }

}  // namespace

const JoustMusketeersTable joust_musketeers_v1 = {
    .lifecycle = JOUST_LIFECYCLE(JoustMusketeersTable, create, destroy, name),
    .choose_move = choose_move,
};
