/* Runs a command in a terminal, and prints all that it shows there. */
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
    struct winsize size = {.ws_row = 24, .ws_col = 120};
    int terminal, status;
    pid_t child = count > 1 ? forkpty(&terminal, NULL, NULL, &size) : -1;
    if (child == 0) _exit(execvp(words[1], words + 1));
    if (child < 0) return 126;

    char shown[4096];
    for (ssize_t length; (length = read(terminal, shown, sizeof shown)) > 0;) {
        if (write(1, shown, length) != length) return 126;
    }
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 126;
}
