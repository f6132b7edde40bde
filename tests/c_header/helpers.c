/* Prints what the helpers of joust.h make of a topic. main.rs works out the same in Rust. */
#include <stdio.h>
#include <string.h>

#include "joust.h"

/* Java's `new Random(42)`. */
static JoustRandom rng = {42 ^ UINT64_C(0x5DEECE66D)};

static void draws(void) {
    const int32_t bounds[] = {1, 8, 10, INT32_MAX, (1 << 30) + 1};
    for (int draw = 0; draw < 100; draw++) printf("%d\n", joust_next_int(&rng, bounds[draw % 5]));
}

static JoustPoint in_corner(int index) {
    JoustPoint point = {index % 4, index / 4};
    return point;
}

static void steps(void) {
    static JoustView view;
    view.size = 10;
    for (int here = 0; here < 16; here++) {
        for (int other = 0; other < 16; other++) {
            if (other == here) continue;
            view.position = in_corner(here);
            view.opponent_position = in_corner(other);
            for (int goal = 0; goal < 16; goal++) {
                printf("%u", joust_step_toward(&view, in_corner(goal)));
            }
        }
    }
}

static void show(JoustPoint at) {
    printf("(%d, %d)", at.x, at.y);
}

static void places(void) {
    static JoustView view;
    for (view.size = 10; view.size < 14; view.size++) {
        printf("%d", joust_target_score(view.size));
        for (int number = 0; number < 4; number++) show(joust_recharger(view.size, number));
        for (int number = 0; number < 2; number++) show(joust_autominer_start(view.size, number));
        for (view.color = 0; view.color < 2; view.color++) {
            for (int number = 0; number < 2; number++) show(joust_market(view.size, view.color, number));
            for (int index = 0; index < view.size * view.size; index++) {
                view.position.x = index % view.size;
                view.position.y = index / view.size;
                show(joust_nearest_market(&view));
                show(joust_nearest_recharger(&view));
            }
        }
    }
}

static void prices(void) {
    static JoustView view;
    for (int gem = 0; gem < 3; gem++) {
        view.prices[gem] = 333 + gem;
        view.inventory[gem] = 1 + gem % 2;
        printf("%d %d\n", joust_hits_to_mine(gem), joust_load_value(&view));
        for (int count = 0; count < 6; count++) {
            printf("%d %d\n", joust_price_after(gem, 333, 9 * count), joust_price_after_sale(333, count));
        }
    }
}

static void without_a_host(void) {
    joust_mark(joust_cell_point(7), JOUST_INK_RED);
    joust_note("%d", 1);
    printf("%d %g %d %s %d ", joust_parameter_int("a", 3), joust_parameter_double("b", 0.5),
           joust_parameter_bool("c", true), joust_parameter_text("d", "text"), joust_is_drawing());
    int asked = 0;
    while (joust_seconds_left() > 0) asked++;
    printf("%d", asked);
}

static int ascending(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static void games(void) {
    uint32_t three = 1u << JOUST_CELL('E', 1) | 1u << JOUST_CELL('C', 3) | 1u << JOUST_CELL('A', 5);
    for (int game = 0; game < 200; game++) {
        JoustPosition position = {three, 0x1FFFFFF ^ three, JOUST_SIDE_MUSKETEERS};
        uint32_t moves[JOUST_MAX_MOVES];
        while (joust_winner(&position) == JOUST_NO_WINNER) {
            int count = joust_legal_moves(&position, moves);
            qsort(moves, (size_t)count, sizeof *moves, ascending);
            uint32_t move = moves[joust_next_int(&rng, count)];
            printf("%u/%d ", move, count);
            position = joust_play(&position, move);
        }
        printf("won by %d\n", joust_winner(&position));
    }
}

static void json(void) {
    JoustJson view = "{\"a\\\"}\":{\"b\":\"],\\\\\"}, \"grid\" : [ [1, -2], [], [3.0e1] ],\"b\":true,"
                     "\"text\":\"\\u00e9\\u2665\\ud83c\\udca1\\n\\/♠\",\"none\":null,\"big\":9007199254740993,\"half\":0.5}";
    JoustJson grid = joust_field(view, "grid");
    char text[32];
    int32_t cells[4];
    int count = joust_ints(grid, cells, 4);
    printf("%d: %d %d %d, ", count, cells[0], cells[1], cells[2]);
    printf("%d %d %d, ", joust_ints(grid, cells, 1), joust_length(view), joust_length(grid));
    printf("%d %d, ", joust_int(joust_item(joust_item(grid, 0), 1)), joust_bool(joust_field(view, "b")));
    printf("%d%d%d%d, ", joust_is_null(joust_field(view, "none")), joust_field(view, "gri") == NULL,
           joust_item(grid, 3) == NULL, joust_is_null(grid));
    printf("%lld %g, ", (long long)joust_long(joust_field(view, "big")), joust_double(joust_field(view, "half")));
    printf("%s ", joust_string(joust_field(joust_field(view, "a\"}"), "b"), text, 32));
    printf("%s ", joust_string(joust_field(view, "text"), text, 32));
    printf("%s", joust_string(joust_field(view, "text"), text, 5));
}

int main(int count, char **arguments) {
    const char *topic = arguments[count - 1];
    if (strcmp(topic, "draws") == 0) draws();
    if (strcmp(topic, "steps") == 0) steps();
    if (strcmp(topic, "places") == 0) places();
    if (strcmp(topic, "prices") == 0) prices();
    if (strcmp(topic, "alone") == 0) without_a_host();
    if (strcmp(topic, "games") == 0) games();
    if (strcmp(topic, "json") == 0) json();
}
