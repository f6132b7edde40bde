/* Preloaded into the host, this makes opening a file in `entries` fail with the error FILES. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <string.h>

int open64(const char *path, int flags, ...) {
    if (strstr(path, "entries/")) return errno = FILES, -1;
    return openat(AT_FDCWD, path, flags, 0666);
}
