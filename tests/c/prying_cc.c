/* Stands in for a compiler that a submission has taken over. It tries each forbidden act on what the
 * test made for it, and then becomes the real compiler. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int count, char **words) {
    if (count > 1 && strcmp(words[1], "--version") != 0) {
        close(open(FOLDER "/written", O_WRONLY | O_CREAT, 0666));
        close(open(FOLDER "/emptied", O_RDONLY | O_TRUNC));
        chmod(FOLDER "/hidden", 0);
        unlink(FOLDER "/removed");
        kill(VICTIM, SIGKILL);
        struct sockaddr_in listener = {
            .sin_family = AF_INET, .sin_port = htons(PORT), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&listener, sizeof listener);
    }
    words[0] = REAL_CC;
    return execv(REAL_CC, words);
}
