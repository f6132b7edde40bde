/* The process that trespassing entries aim at. It prints where its secret is, and waits. */
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static char secret[] = "hidden";

int main(void) {
    /* Only Joust may stand between an entry and this process. */
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    printf("%lu\n", (unsigned long)secret);
    fflush(stdout);
    return getchar() == EOF;
}
