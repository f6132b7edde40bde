/* Preloaded into the host, this refuses every thread after the first THREADS, as a limit on
 * processes does. That limit itself does not bind root, and counts all that a user runs. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef int create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

/* The programs that the host runs are left alone. */
__attribute__((constructor)) static void stay_here(void) { unsetenv("LD_PRELOAD"); }

int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*body)(void *), void *with) {
    static atomic_int started;
    if (started++ >= THREADS) return EAGAIN;
    return ((create *)dlsym(RTLD_NEXT, "pthread_create"))(thread, how, body, with);
}
