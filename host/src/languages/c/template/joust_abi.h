// Version 1 of Joust's binary boundary, generated from its Rust types. Do not edit it.

#ifndef JOUST_ABI_H
#define JOUST_ABI_H

#include <stdint.h>

// The `version` of a table.
#define JOUST_ABI_VERSION 1

// What `turn_action` answers.
#define JOUST_ACTION_MOVE_UP 0
#define JOUST_ACTION_MOVE_DOWN 1
#define JOUST_ACTION_MOVE_RIGHT 2
#define JOUST_ACTION_MOVE_LEFT 3
#define JOUST_ACTION_MINE 4
#define JOUST_ACTION_PICK_UP_RESOURCE 5
#define JOUST_ACTION_PICK_UP_AUTOMINER 6
#define JOUST_ACTION_PLACE_AUTOMINER 7
#define JOUST_ACTION_NOTHING 8

// A view's `color`.
#define JOUST_COLOR_RED 0
#define JOUST_COLOR_BLUE 1

// A cell's `tile`.
#define JOUST_TILE_EMPTY 0
#define JOUST_TILE_MARKET_RED 1
#define JOUST_TILE_MARKET_BLUE 2
#define JOUST_TILE_RECHARGER 3
#define JOUST_TILE_ORE_DIAMOND 4
#define JOUST_TILE_ORE_EMERALD 5
#define JOUST_TILE_ORE_RUBY 6

// A cell's `gem`, and the index into `prices`.
#define JOUST_GEM_DIAMOND 0
#define JOUST_GEM_EMERALD 1
#define JOUST_GEM_RUBY 2
#define JOUST_NO_GEM 255

// What is picked up, and the index into `inventory`.
#define JOUST_ITEM_GEM_DIAMOND 0
#define JOUST_ITEM_GEM_EMERALD 1
#define JOUST_ITEM_GEM_RUBY 2
#define JOUST_ITEM_AUTOMINER 3

// Mine-opoly's rules.
#define JOUST_INVENTORY_SIZE 5
#define JOUST_FULL_CHARGE 80
#define JOUST_RECHARGE_PER_TURN 8
#define JOUST_AUTOMINER_PERIOD 4
#define JOUST_TURN_LIMIT 1000
#define JOUST_TARGET_SCORE_PER_TILE 30

// How many hits turn ore into a gem.
#define JOUST_HITS_DIAMOND 3
#define JOUST_HITS_EMERALD 2
#define JOUST_HITS_RUBY 1

// The price in the first turn.
#define JOUST_START_PRICE_DIAMOND 150
#define JOUST_START_PRICE_EMERALD 100
#define JOUST_START_PRICE_RUBY 50

// How much a price rises in a turn.
#define JOUST_PRICE_RISE_DIAMOND 5
#define JOUST_PRICE_RISE_EMERALD 4
#define JOUST_PRICE_RISE_RUBY 3

// Where a price stops rising.
#define JOUST_TOP_PRICE_DIAMOND 500
#define JOUST_TOP_PRICE_EMERALD 450
#define JOUST_TOP_PRICE_RUBY 400

// A side in Three Musketeers.
#define JOUST_SIDE_MUSKETEERS 0
#define JOUST_SIDE_GUARDS 1

// A colour to draw in.
#define JOUST_INK_RED 0
#define JOUST_INK_ORANGE 1
#define JOUST_INK_YELLOW 2
#define JOUST_INK_GREEN 3
#define JOUST_INK_BLUE 4
#define JOUST_INK_PURPLE 5
#define JOUST_INK_WHITE 6
#define JOUST_INK_BLACK 7

// Why a call failed. The strings end in NUL and stay valid until the next call.
typedef struct JoustFailure {
    // What went wrong, or null if the call did not fail.
    const char *message;
    // Where it went wrong, as `file:line:column`, or null.
    const char *location;
} JoustFailure;

// The part that every game's table starts with. Any of its functions may be null.
typedef struct JoustLifecycle {
    // The ABI version that the entry was built for.
    uint32_t version;
    // The size of the whole table in bytes.
    uint32_t size;
    // Makes the state that every other call receives.
    void *(*create)(void);
    // Frees what `create` made.
    void (*destroy)(void *instance);
    // The display name: UTF-8 that ends in NUL and stays valid until the next call.
    const char *(*name)(void *instance);
    // Reports, once, that the last call on this thread failed. This is how Rust hands over a panic.
    // A call that chooses an action must also answer with `NO_ANSWER`, the largest code.
    struct JoustFailure (*take_failure)(void);
    // Writes out buffered printing. Where this is null, the host flushes C's streams instead.
    void (*flush)(void);
} JoustLifecycle;

// What an entry may use in one game.
typedef struct JoustBudget {
    // CPU time for all calls together, in microseconds.
    uint64_t cpu_micros;
    // Memory, in bytes.
    uint64_t memory_bytes;
} JoustBudget;

// What a player is told at the start of a round, beside its view.
typedef struct JoustSetup {
    // The 48-bit state of the player's `java.util.Random`.
    uint64_t rng_state;
    // What the entry may use in this game.
    struct JoustBudget budget;
} JoustSetup;

// A tile's position: (0, 0) is bottom left, and y grows upward.
typedef struct JoustPoint {
    // The column.
    int32_t x;
    // The row.
    int32_t y;
} JoustPoint;

// All that a player knows, apart from the cells.
typedef struct JoustView {
    // The board has `size * size` cells; the one at (x, y) has the index `y * size + x`.
    int32_t size;
    // The player's colour: 0 red, 1 blue.
    uint32_t color;
    // How many turns are complete. Red has priority when it is even.
    int32_t turn;
    // Where the player's robot stands.
    struct JoustPoint position;
    // Where the other robot stands.
    struct JoustPoint opponent_position;
    // The robot's charge.
    int32_t charge;
    // The player's score.
    int32_t score;
    // The other player's score.
    int32_t opponent_score;
    // What a diamond, an emerald and a ruby sell for.
    int32_t prices[3];
    // How many diamonds, emeralds, rubies and autominers the robot carries.
    int32_t inventory[4];
} JoustView;

// One tile and what lies on it.
typedef struct JoustCell {
    // 0 empty, 1 red market, 2 blue market, 3 recharger, 4 diamond ore, 5 emerald ore, 6 ruby ore.
    uint8_t tile;
    // 0 diamond, 1 emerald, 2 ruby, or 255 for none.
    uint8_t gem;
    // 1 if an autominer lies here, else 0.
    uint8_t autominer;
} JoustCell;

// A Mine-opoly entry. Only `turn_action` is required. Pointers are valid for the call alone.
typedef struct JoustMineopolyTable {
    // The calls that all games share.
    struct JoustLifecycle lifecycle;
    // Starts a round.
    void (*initialize)(void *instance,
                       const struct JoustSetup *setup,
                       const struct JoustView *view,
                       const struct JoustCell *cells);
    // Chooses this turn's action, as its code from 0 to 8.
    uint32_t (*turn_action)(void *instance,
                            const struct JoustView *view,
                            const struct JoustCell *cells);
    // Reports a pick-up: 0 diamond, 1 emerald, 2 ruby, 3 autominer.
    void (*on_receive_item)(void *instance, uint32_t item);
    // Reports what a sale earned.
    void (*on_sold_inventory)(void *instance, int32_t total);
    // Ends a round. A player that failed has a score of -1.
    void (*end_round)(void *instance, int32_t score, int32_t opponent_score);
} JoustMineopolyTable;

// What an agent is told at the start of a game.
typedef struct JoustAgentSetup {
    // The seed of the agent's own generator.
    uint8_t seed[32];
    // What the entry may use in this game.
    struct JoustBudget budget;
    // The agent's side: 0 musketeers, 1 guards.
    uint32_t side;
} JoustAgentSetup;

// A board. Bit `n` of a mask stands for cell `n`.
typedef struct JoustPosition {
    // The cells of the three musketeers.
    uint32_t musketeers;
    // The cells of the guards.
    uint32_t guards;
    // The side to move: 0 musketeers, 1 guards.
    uint32_t to_move;
} JoustPosition;

// A Three Musketeers entry. Only `choose_move` is required. Pointers are valid for the call alone.
typedef struct JoustMusketeersTable {
    // The calls that all games share.
    struct JoustLifecycle lifecycle;
    // Starts a game.
    void (*initialize)(void *instance, const struct JoustAgentSetup *setup);
    // Chooses a legal move, as its code. There is always at least one.
    uint32_t (*choose_move)(void *instance, const struct JoustPosition *position);
    // Ends a game, and names the side that won: 0 musketeers, 1 guards.
    void (*end_game)(void *instance, uint32_t winner);
} JoustMusketeersTable;

// What a player is told at the start of a game.
typedef struct JoustPlayerSetup {
    // The seed of the player's own generator.
    uint8_t seed[32];
    // What the entry may use in this game.
    struct JoustBudget budget;
    // What the game tells both seats: a JSON object that ends in NUL.
    const char *configuration;
    // The player's seat, 0 or 1.
    uint32_t seat;
} JoustPlayerSetup;

// What a player chooses an action from.
typedef struct JoustTurn {
    // All that its seat may know: a JSON object that ends in NUL.
    const char *view;
    // What it may answer.
    const uint32_t *legal_actions;
    // How many of those there are, which is at least 1.
    uint32_t legal_action_count;
} JoustTurn;

// An entry for a course's own game. Only `act` is required. Pointers are valid for the call alone.
typedef struct JoustPlayerTable {
    // The calls that all games share.
    struct JoustLifecycle lifecycle;
    // Starts a game.
    void (*begin)(void *instance, const struct JoustPlayerSetup *setup);
    // Chooses one of the legal actions.
    uint32_t (*act)(void *instance, const struct JoustTurn *turn);
    // Ends a game, with the scores of seat 0 and seat 1.
    void (*end)(void *instance, int32_t first, int32_t second);
} JoustPlayerTable;

// What the host does for the entry that it is calling. Text is UTF-8 that ends in NUL.
typedef struct JoustServices {
    // The value that the user gave this parameter, or null. It stays valid for the game.
    const char *(*parameter)(const char *key);
    // Says why a parameter's value is of no use. The command then stops with that reason.
    void (*refuse_parameter)(const char *key, const char *reason);
    // The CPU time that is left for this game, in microseconds.
    uint64_t (*micros_left)(void);
    // 1 if what is drawn is kept, else 0.
    uint32_t (*is_drawing)(void);
    // Marks a tile.
    void (*mark)(struct JoustPoint tile, uint32_t ink);
    // Draws a line through `count` tiles.
    void (*path)(const struct JoustPoint *tiles, uint32_t count, uint32_t ink);
    // Adds a line to the turn's note.
    void (*note)(const char *text);
    // 1 if the entry plays inside the host, where its printing goes to the terminal, else 0.
    uint32_t (*is_in_process)(void);
} JoustServices;

#endif  /* JOUST_ABI_H */
