/* An entry for both games with an awkward name. It prints, and it fails. */
#include <stdint.h>
#include <stdio.h>

typedef struct { const char *message, *location; } Failure;

typedef struct {
    uint32_t version, size;
    void *create, *destroy;
    const char *(*name)(void *);
    Failure (*take_failure)(void);
    void *flush;
} Lifecycle;

typedef struct { int32_t size, color, turn; } ViewStart;

static int failed;

static const char *name(void *self) { return "</script><b>x"; }

static Failure take_failure(void) {
#ifdef WORDY
    static char message[480];
    for (int i = 0; i < 479; i++) message[i] = "a long story "[i % 13];
#else
    const char *message = "lost <i>it</i>";
#endif
    Failure failure = {failed ? message : NULL, "/home/student/secret/entry.c:7:1"};
    failed = 0;
    return failure;
}

/* Walks up. As blue it fails in mid-turn, unless it is built to print all that it can instead. */
static uint32_t turn_action(void *self, const ViewStart *view, const void *cells) {
    printf("private note %d <!-- </script>\n", view->turn);
#ifdef WORDY
    for (int i = 1; i <= 40; i++) printf("line %d\n", i);
#endif
#ifdef FLOOD
    for (int i = 0; i < 500; i++) putchar('<');
#else
    failed = view->color == 1 && view->turn == 6;
#endif
    return failed ? UINT32_MAX : 0;
}

static uint32_t choose_move(void *self, const void *position) {
    puts("private note");
    failed = 1;
    return UINT32_MAX;
}

#define LIFECYCLE(table) {1, sizeof table, .name = name, .take_failure = take_failure}

const struct { Lifecycle lifecycle; void *initialize, *turn_action, *notices[2], *end_round; }
    joust_mineopoly_v1 = {LIFECYCLE(joust_mineopoly_v1), .turn_action = turn_action};

const struct { Lifecycle lifecycle; void *initialize, *choose_move, *end_game; }
    joust_musketeers_v1 = {LIFECYCLE(joust_musketeers_v1), .choose_move = choose_move};
