/* The least that a game between two processes can cost: start them, and alternate 2000 one-byte
 * round trips over pipes, on one core. The argument is how many such games to play. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
    char byte = 0;
    if (count == 1) {
        while (read(0, &byte, 1) == 1 && write(1, &byte, 1) == 1) {}
        return 0;
    }
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(sched_getcpu(), &core);
    if (sched_setaffinity(0, sizeof core, &core)) return 1;

    for (int games = atoi(words[1]); games > 0; games--) {
        int requests[2][2], replies[2][2];
        for (int seat = 0; seat < 2; seat++) {
            if (pipe2(requests[seat], O_CLOEXEC) || pipe2(replies[seat], O_CLOEXEC)) return 1;
            posix_spawn_file_actions_t actions;
            posix_spawn_file_actions_init(&actions);
            posix_spawn_file_actions_adddup2(&actions, requests[seat][0], 0);
            posix_spawn_file_actions_adddup2(&actions, replies[seat][1], 1);
            if (posix_spawn(NULL, words[0], &actions, NULL, (char *[]){words[0], NULL}, (char *[]){NULL})) return 1;
            posix_spawn_file_actions_destroy(&actions);
            close(requests[seat][0]);
            close(replies[seat][1]);
        }
        for (int trip = 0; trip < 2000; trip++)
            if (write(requests[trip % 2][1], &byte, 1) != 1 || read(replies[trip % 2][0], &byte, 1) != 1) return 1;
        for (int seat = 0; seat < 2; seat++) {
            close(requests[seat][1]);
            close(replies[seat][0]);
            wait(NULL);
        }
    }
    return 0;
}
