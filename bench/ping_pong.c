// ping_pong TURNS COMMAND...: prints the round trips a second with a command that has a socket as
// its descriptor 3. Each is 200 bytes down and 4 up. The command's start-up is not timed.
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void exchange(int socket, long turns) {
    char question[200] = {0};
    char answer[4];
    for (long turn = 0; turn < turns; turn++) {
        if (write(socket, question, sizeof question) <= 0 ||
            read(socket, answer, sizeof answer) <= 0) {
            exit(1);
        }
    }
}

int main(int count, char **arguments) {
    int ends[2];
    if (count < 3 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return 2;
    }
    if (fork() == 0) {
        close(ends[0]);
        dup2(ends[1], 3);
        execvp(arguments[2], arguments + 2);
        return 1;
    }
    close(ends[1]);
    long turns = strtol(arguments[1], NULL, 10);
    exchange(ends[0], 1);
    double start = seconds();
    exchange(ends[0], turns);
    printf("%f\n", (double)turns / (seconds() - start));
    close(ends[0]);
    wait(NULL);
    return 0;
}
