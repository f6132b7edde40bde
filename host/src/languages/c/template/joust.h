/* Everything that a Joust entry in C or C++ can see: the types of joust_abi.h, and some helpers. */
#ifndef JOUST_H
#define JOUST_H

#include <stdbool.h>
#include <stdlib.h>

#include "joust_abi.h"

#ifdef _WIN32
#define JOUST_VISIBLE __attribute__((dllexport))
#else
#define JOUST_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define JOUST_EXPORT extern "C" JOUST_VISIBLE
#else
#define JOUST_EXPORT extern JOUST_VISIBLE
#endif

/* An entry defines one of these three, and that exports it. */
JOUST_EXPORT const JoustMineopolyTable joust_mineopoly_v1;
JOUST_EXPORT const JoustMusketeersTable joust_musketeers_v1;
JOUST_EXPORT const JoustPlayerTable joust_player_v1; /* for a course's own game */

/* The `lifecycle` of a table of the type `Table`. Any of the three functions may be NULL. */
#define JOUST_LIFECYCLE(Table, create, destroy, name) \
    { JOUST_ABI_VERSION, sizeof(Table), create, destroy, name, NULL, NULL }

/* ---- Parameters, the time and drawing ---- */

/* Joust calls this once the library is loaded, so the helpers below work from `create` on. In a test
   the pointer stays NULL. Both are weak, so that every file may include this header. */
JOUST_EXPORT void joust_services_v1(const JoustServices *services);
#ifdef _WIN32
/* A DLL cannot export a weak symbol, so there the linker is told to keep one copy of each. */
__attribute__((selectany, section(".data$joust_services"))) const JoustServices *joust_services = NULL;
__asm__(".section .text$joust_services_v1, \"x\"\n.linkonce discard\n.text");
__attribute__((section(".text$joust_services_v1")))
#else
extern const JoustServices *joust_services;
__attribute__((weak, visibility("hidden"))) const JoustServices *joust_services = NULL;
__attribute__((weak))
#endif
void joust_services_v1(const JoustServices *services) {
    joust_services = services;
}

/* The value that the user gave as ENTRY:KEY=VALUE, or else the default. */
static inline const char *joust_parameter_text(const char *key, const char *otherwise) {
    const char *value = joust_services ? joust_services->parameter(key) : NULL;
    return value ? value : otherwise;
}

/* The same for a whole number. Any other value stops the command. */
static inline int32_t joust_parameter_int(const char *key, int32_t otherwise) {
    const char *value = joust_parameter_text(key, NULL);
    if (!value) return otherwise;
    char *end;
    long long number = strtoll(value, &end, 10);
    if (!*end && number >= INT32_MIN && number <= INT32_MAX) return (int32_t)number;
    joust_services->refuse_parameter(key, "it must be a whole number that fits an int");
    return otherwise;
}

/* The same for any number. */
static inline double joust_parameter_double(const char *key, double otherwise) {
    const char *value = joust_parameter_text(key, NULL);
    if (!value) return otherwise;
    char *end;
    double number = strtod(value, &end);
    if (!*end) return number;
    joust_services->refuse_parameter(key, "it must be a number");
    return otherwise;
}

/* The same for `true` or `false`. */
static inline bool joust_parameter_bool(const char *key, bool otherwise) {
    const char *value = joust_parameter_text(key, otherwise ? "true" : "false");
    if (__builtin_strcmp(value, "true") == 0) return true;
    if (__builtin_strcmp(value, "false") == 0) return false;
    joust_services->refuse_parameter(key, "it must be true or false");
    return otherwise;
}

/* The CPU time that is left for this game. A test starts with 2, and each call takes off 0.001. */
static inline double joust_seconds_left(void) {
    static int test_millis = 2000;
    if (joust_services) return (double)joust_services->micros_left() / 1e6;
    return test_millis > 0 ? test_millis-- / 1e3 : 0;
}

/* Whether what you draw is kept. Ask before you work something out only to draw it. */
static inline bool joust_is_drawing(void) {
    return joust_services && joust_services->is_drawing();
}

/* Marks a tile on the replay page, in an ink such as JOUST_INK_YELLOW. */
static inline void joust_mark(JoustPoint tile, uint32_t ink) {
    if (joust_is_drawing()) joust_services->mark(tile, ink);
}

/* Draws a line through `count` tiles. */
static inline void joust_path(const JoustPoint *tiles, int count, uint32_t ink) {
    if (joust_is_drawing() && count > 0) joust_services->path(tiles, (uint32_t)count, ink);
}

/* Adds a line to the turn's note. It takes what `printf` takes, and is not printing. */
__attribute__((format(printf, 1, 2))) static inline void joust_note(const char *format, ...) {
    if (!joust_is_drawing()) return;
    char text[512];
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    __builtin_vsnprintf(text, sizeof text, format, arguments);
    __builtin_va_end(arguments);
    joust_services->note(text);
}

/* ---- Chance ---- */

/* The generator of java.util.Random. Draw all chance from it, so that a seed gives one game. */
typedef struct JoustRandom {
    uint64_t state;
} JoustRandom;

/* The generator that the course hands to a Mine-opoly strategy. */
static inline JoustRandom joust_strategy_random(const JoustSetup *setup) {
    JoustRandom random = {setup->rng_state};
    return random;
}

/* A generator for a Three Musketeers agent. It draws other numbers than a Rust agent's does. */
static inline JoustRandom joust_agent_random(const JoustAgentSetup *setup) {
    JoustRandom random = {0};
    for (int byte = 0; byte < 6; byte++) random.state = random.state << 8 | setup->seed[byte];
    return random;
}

/* The same for a player of a course's own game. */
static inline JoustRandom joust_player_random(const JoustPlayerSetup *setup) {
    JoustRandom random = {0};
    for (int byte = 0; byte < 6; byte++) random.state = random.state << 8 | setup->seed[byte];
    return random;
}

/* Java's nextInt(bound): uniform from 0 to bound - 1. The bound must be positive. */
static inline int32_t joust_next_int(JoustRandom *random, int32_t bound) {
    for (;;) {
        random->state = (random->state * UINT64_C(0x5DEECE66D) + 0xB) & UINT64_C(0xFFFFFFFFFFFF);
        int64_t bits = (int64_t)(random->state >> 17);
        if ((bound & (bound - 1)) == 0) return (int32_t)(bound * bits >> 31);
        /* A draw from the last, incomplete run of `bound` values would bias the result. */
        if (bits - bits % bound + bound - 1 <= INT32_MAX) return (int32_t)(bits % bound);
    }
}

/* ---- Mine-opoly ---- */

/* How many moves it takes to get from one point to another, with nothing in the way. */
static inline int32_t joust_distance(JoustPoint from, JoustPoint to) {
    return abs(from.x - to.x) + abs(from.y - to.y);
}

/* Where an action leads. That may be off the board. */
static inline JoustPoint joust_step(JoustPoint from, uint32_t action) {
    from.x += (action == JOUST_ACTION_MOVE_RIGHT) - (action == JOUST_ACTION_MOVE_LEFT);
    from.y += (action == JOUST_ACTION_MOVE_UP) - (action == JOUST_ACTION_MOVE_DOWN);
    return from;
}

static inline bool joust_on_board(const JoustView *view, JoustPoint at) {
    return at.x >= 0 && at.x < view->size && at.y >= 0 && at.y < view->size;
}

/* The cell at a point, which must be on the board. */
static inline JoustCell joust_cell(const JoustView *view, const JoustCell *cells, JoustPoint at) {
    return cells[at.y * view->size + at.x];
}

static inline bool joust_is_ore(JoustCell cell) {
    return cell.tile >= JOUST_TILE_ORE_DIAMOND && cell.tile <= JOUST_TILE_ORE_RUBY;
}

/* How many more items the robot can carry. */
static inline int32_t joust_room(const JoustView *view) {
    const int32_t *held = view->inventory;
    return JOUST_INVENTORY_SIZE - held[0] - held[1] - held[2] - held[3];
}

/* The score that ends the game. */
static inline int32_t joust_target_score(int32_t size) {
    return JOUST_TARGET_SCORE_PER_TILE * size * size;
}

/* A colour's market number 0 or 1. Its robot starts on number 0. */
static inline JoustPoint joust_market(int32_t size, uint32_t color, int number) {
    int32_t low = size / 4, high = 3 * size / 4;
    JoustPoint at = {(color == JOUST_COLOR_RED) == (number == 0) ? low : high, number == 0 ? high : low};
    return at;
}

/* Recharger number 0 to 3. */
static inline JoustPoint joust_recharger(int32_t size, int number) {
    JoustPoint at = {size / 2 - 1 + number % 2, size / 2 - 1 + number / 2};
    return at;
}

/* Where autominer number 0 or 1 lies at the start. */
static inline JoustPoint joust_autominer_start(int32_t size, int number) {
    JoustPoint at = {number == 0 ? 1 : size - 2, size - 2};
    return at;
}

/* The nearer of your markets. */
static inline JoustPoint joust_nearest_market(const JoustView *view) {
    JoustPoint first = joust_market(view->size, view->color, 0);
    JoustPoint second = joust_market(view->size, view->color, 1);
    return joust_distance(view->position, second) < joust_distance(view->position, first) ? second : first;
}

/* The nearest recharger, even if the other robot is on it. */
static inline JoustPoint joust_nearest_recharger(const JoustView *view) {
    int half = view->size / 2;
    return joust_recharger(view->size, (view->position.x >= half) + 2 * (view->position.y >= half));
}

/* How many hits turn the ore of a gem, such as JOUST_GEM_RUBY, into that gem. */
static inline int32_t joust_hits_to_mine(int gem) {
    const int32_t hits[3] = {JOUST_HITS_DIAMOND, JOUST_HITS_EMERALD, JOUST_HITS_RUBY};
    return hits[gem];
}

/* What a gem's `price` becomes in `turns` turns without a sale. */
static inline int32_t joust_price_after(int gem, int32_t price, int32_t turns) {
    const int32_t rise[3] = {JOUST_PRICE_RISE_DIAMOND, JOUST_PRICE_RISE_EMERALD, JOUST_PRICE_RISE_RUBY};
    const int32_t top[3] = {JOUST_TOP_PRICE_DIAMOND, JOUST_TOP_PRICE_EMERALD, JOUST_TOP_PRICE_RUBY};
    price += turns * rise[gem];
    return price < top[gem] ? price : top[gem];
}

/* What `price` falls to when `sold` gems of its kind are sold. Both players share the prices. */
static inline int32_t joust_price_after_sale(int32_t price, int32_t sold) {
    return price * (8 - sold) / 8;
}

/* What the gems that you carry would sell for now. */
static inline int32_t joust_load_value(const JoustView *view) {
    int32_t total = 0;
    for (int gem = 0; gem < 3; gem++) total += view->inventory[gem] * view->prices[gem];
    return total;
}

/* The first move of a shortest way to `goal` around the other robot, or NOTHING if you are there. */
static inline uint32_t joust_step_toward(const JoustView *view, JoustPoint goal) {
    JoustPoint other = view->opponent_position;
    uint32_t best = JOUST_ACTION_NOTHING;
    int32_t least = INT32_MAX;
    if (joust_distance(view->position, goal) == 0) return best;
    for (uint32_t move = JOUST_ACTION_MOVE_UP; move <= JOUST_ACTION_MOVE_LEFT; move++) {
        JoustPoint next = joust_step(view->position, move);
        int32_t dx = abs(next.x - goal.x), dy = abs(next.y - goal.y);
        int32_t to_other = joust_distance(next, other), beyond = joust_distance(other, goal);
        if (!joust_on_board(view, next) || (to_other == 0 && beyond > 0)) continue;
        bool detour = (dx == 0 || dy == 0) && beyond > 0 && to_other + beyond == dx + dy;
        /* Among equal ways, closing the wider gap first keeps a way around open. */
        int32_t cost = (dx + dy + 2 * detour) * view->size + (dx > dy ? dx : dy);
        if (cost < least) {
            least = cost;
            best = move;
        }
    }
    return best;
}

/* ---- Three Musketeers ---- */

/* Cells are numbered row by row from the top left: A1 is 0, E1 is 4 and E5 is 24. */
#define JOUST_CELL(column, row) (((row) - 1) * 5 + (column) - 'A') /* JOUST_CELL('C', 3) */
#define JOUST_MOVE(from, to) ((uint32_t)((from) * 25 + (to)))
#define JOUST_MOVE_FROM(move) ((move) / 25)
#define JOUST_MOVE_TO(move) ((move) % 25)

/* A cell as a tile to draw on. */
static inline JoustPoint joust_cell_point(uint32_t cell) {
    JoustPoint at = {(int32_t)(cell % 5), (int32_t)(cell / 5)};
    return at;
}

/* No position has more legal moves than the board has pairs of neighbours. */
#define JOUST_MAX_MOVES 40

/* What joust_winner gives while the game goes on. */
#define JOUST_NO_WINNER (-1)

/* Whether the three musketeers share a row or a column. */
static inline bool joust_in_line(const JoustPosition *position) {
    for (int line = 0; line < 5; line++) {
        uint32_t row = 0x1Fu << 5 * line, column = 0x108421u << line;
        if (!(position->musketeers & ~row) || !(position->musketeers & ~column)) return true;
    }
    return false;
}

/* Fills `moves` with the legal moves and gives their number. A finished game has none. */
static inline int joust_legal_moves(const JoustPosition *position, uint32_t moves[JOUST_MAX_MOVES]) {
    bool guards_move = position->to_move == JOUST_SIDE_GUARDS;
    uint32_t pieces = guards_move ? position->guards : position->musketeers;
    uint32_t targets = guards_move ? ~(position->musketeers | position->guards) : position->guards;
    int count = 0;
    if (joust_in_line(position)) return 0;
    for (int from = 0; from < 25; from++) {
        if (!(pieces >> from & 1)) continue;
        const int steps[4] = {-5, 5, -1, 1};
        const bool inside[4] = {from >= 5, from < 20, from % 5 > 0, from % 5 < 4};
        for (int way = 0; way < 4; way++) {
            int to = from + steps[way];
            if (inside[way] && (targets >> to & 1)) moves[count++] = JOUST_MOVE(from, to);
        }
    }
    return count;
}

/* The position after a move, which must be legal. */
static inline JoustPosition joust_play(const JoustPosition *position, uint32_t move) {
    JoustPosition next = *position;
    uint32_t from = 1u << JOUST_MOVE_FROM(move), to = 1u << JOUST_MOVE_TO(move);
    if (next.to_move == JOUST_SIDE_GUARDS) {
        next.guards ^= from | to;
    } else {
        next.musketeers ^= from | to;
        next.guards ^= to;
    }
    next.to_move = 1 - next.to_move;
    return next;
}

/* The side that has won, or JOUST_NO_WINNER. */
static inline int joust_winner(const JoustPosition *position) {
    uint32_t moves[JOUST_MAX_MOVES];
    if (joust_in_line(position)) return JOUST_SIDE_GUARDS;
    return joust_legal_moves(position, moves) == 0 ? JOUST_SIDE_MUSKETEERS : JOUST_NO_WINNER;
}

/* ---- A course's own game ---- */

/* A value in the game's JSON, as a pointer to where it starts. A view or a configuration is one.
   Nothing is allocated, so it is valid for as long as that text is. NULL stands for no value.

       int mark = joust_int(joust_field(turn->view, "mark"));
       int32_t board[42];
       joust_ints(joust_field(turn->view, "board"), board, 42);
       for (JoustJson card = joust_first(hand); card; card = joust_next(card)) ...

   Reading a value as what it is not, or reading NULL, ends the entry with a message. */
typedef const char *JoustJson;

static inline const char *joust_json_trim(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') text++;
    return text;
}

/* Ends the entry unless `value` starts with one of `starts`. */
static inline void joust_json_expect(JoustJson value, const char *starts, const char *kind) {
    if (value && *value && __builtin_strchr(starts, *value)) return;
    if (value) __builtin_printf("expected %s in the JSON, but found %.40s\n", kind, value);
    if (!value) __builtin_printf("expected %s in the JSON, but that field or item is missing\n", kind);
    exit(1);
}

/* The comma, colon or closing bracket after a value. */
static inline const char *joust_json_skip(const char *text) {
    for (int depth = 0; *text; text++) {
        if (*text == '"') {
            while (*++text != '"') text += *text == '\\';
        } else if (*text == '[' || *text == '{') {
            depth++;
        } else if (*text == ']' || *text == '}' ? depth-- == 0 : depth == 0 && (*text == ',' || *text == ':')) {
            break;
        }
    }
    return text;
}

/* The first item of an array, or the first key of an object. An empty one gives NULL. */
static inline JoustJson joust_first(JoustJson container) {
    joust_json_expect(container, "[{", "an array or an object");
    JoustJson first = joust_json_trim(container + 1);
    return *first == ']' || *first == '}' ? NULL : first;
}

/* The item after this one, or the key after this one. The last gives NULL. */
static inline JoustJson joust_next(JoustJson item) {
    const char *end = joust_json_skip(item);
    if (*end == ':') end = joust_json_skip(end + 1);
    return *end == ',' ? joust_json_trim(end + 1) : NULL;
}

/* How many items an array has, or how many fields an object has. */
static inline int joust_length(JoustJson container) {
    int length = 0;
    for (JoustJson item = joust_first(container); item; item = joust_next(item)) length++;
    return length;
}

/* The item of an array with this index, from 0, or NULL. */
static inline JoustJson joust_item(JoustJson array, int index) {
    joust_json_expect(array, "[", "an array");
    JoustJson item = index < 0 ? NULL : joust_first(array);
    while (item && index-- > 0) item = joust_next(item);
    return item;
}

/* Copies a string or a key as UTF-8, cut to fit `size` bytes with its NUL, and gives `buffer`. */
static inline const char *joust_string(JoustJson value, char *buffer, int size) {
    joust_json_expect(value, "\"", "a string");
    int length = 0;
    for (const char *at = value + 1; *at != '"'; at++) {
        uint32_t code = (unsigned char)*at;
        int more = 0; /* How many bytes follow the first. */
        if (*at == '\\' && *++at != 'u') {
            const char *names = "bfnrt", *name = __builtin_strchr(names, *at);
            code = (unsigned char)(name ? "\b\f\n\r\t"[name - names] : *at);
        } else if (code == '\\') {
            char digits[5] = {at[1], at[2], at[3], at[4], 0};
            code = (uint32_t)strtoul(digits, NULL, 16);
            at += 4;
            if (code >> 10 == 0x36 && at[1] == '\\' && at[2] == 'u') { /* A pair of surrogates. */
                __builtin_memcpy(digits, at + 3, 4);
                code = 0x10000 + ((code & 0x3FF) << 10) + ((uint32_t)strtoul(digits, NULL, 16) & 0x3FF);
                at += 6;
            }
            more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        }
        if (length + more + 1 >= size) break;
        buffer[length++] = (char)((more ? 0xFF80u >> more : 0) | code >> 6 * more);
        while (more-- > 0) buffer[length++] = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    if (size > 0) buffer[length] = 0;
    return buffer;
}

/* The field of an object with this key, of up to 250 bytes, or NULL. */
static inline JoustJson joust_field(JoustJson object, const char *key) {
    joust_json_expect(object, "{", "an object");
    for (JoustJson found = joust_first(object); found; found = joust_next(found)) {
        char text[256];
        if (__builtin_strcmp(joust_string(found, text, (int)sizeof text), key) != 0) continue;
        return joust_json_trim(joust_json_skip(found) + 1);
    }
    return NULL;
}

/* Whether a value is JSON's null, or is missing. */
static inline bool joust_is_null(JoustJson value) {
    return !value || *value == 'n';
}

static inline bool joust_bool(JoustJson value) {
    joust_json_expect(value, "tf", "true or false");
    return *value == 't';
}

static inline double joust_double(JoustJson value) {
    joust_json_expect(value, "-0123456789", "a number");
    return strtod(value, NULL);
}

/* A whole number that needs more than 32 bits. */
static inline int64_t joust_long(JoustJson value) {
    joust_json_expect(value, "-0123456789", "a number");
    char *end;
    int64_t whole = strtoll(value, &end, 10);
    return *end == '.' || *end == 'e' || *end == 'E' ? (int64_t)joust_double(value) : whole;
}

static inline int32_t joust_int(JoustJson value) {
    return (int32_t)joust_long(value);
}

/* Copies up to `room` numbers of an array, and gives how many. Arrays in it are read row by row. */
static inline int joust_ints(JoustJson array, int32_t *numbers, int room) {
    joust_json_expect(array, "[", "an array");
    int count = 0;
    for (JoustJson item = joust_first(array); item && count < room; item = joust_next(item)) {
        if (*item == '[') {
            count += joust_ints(item, numbers + count, room - count);
        } else {
            numbers[count++] = joust_int(item);
        }
    }
    return count;
}

#endif
