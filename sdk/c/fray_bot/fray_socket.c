// Frames on the socket that Fray gives to a bot it starts. A turn of ordinary size costs one system
// call each way.
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "fray_private.h"

enum {
    HEADER_SIZE = 5, // The flag, and the length of what follows.
    READ_SIZE = 1 << 16,
};

static struct {
    int descriptor;
    struct fray_buffer outbox, inbox;
    size_t taken; // How much of the inbox has been handed on.
} connection = {.descriptor = -1};

static int find_descriptor(void) {
    const char *text = getenv("FRAY_FD");
    char *end = NULL;
    long number = text && *text ? strtol(text, &end, 10) : -1;
    if (number < 0 || number > INT_MAX || *end || fcntl((int)number, F_SETFD, FD_CLOEXEC) != 0) {
        fputs("This is a bot, and Fray must start it. From its folder, try one of:\n"
              "    fray match " FRAY_GAME_NAME " . house\n"
              "    SERVER_NAME=URL FRAY_TOKEN=TOKEN fray connect .\n",
              stderr);
        exit(EXIT_FAILURE);
    }
    return (int)number;
}

// A failure is not reported: Fray has gone, but may have left the last turn to be read.
static void send_frame(enum fray_flag flag, struct fray_span payload) {
    struct fray_buffer *frame = &connection.outbox;
    uint8_t header[HEADER_SIZE] = {(uint8_t)flag};
    for (size_t i = HEADER_SIZE - 1, size = payload.size; i > 0; i--, size >>= 8) {
        header[i] = (uint8_t)size;
    }
    frame->size = 0;
    fray_append(frame, header, sizeof header);
    fray_append(frame, payload.bytes, payload.size);
    for (size_t sent = 0; sent < frame->size;) {
        ssize_t size =
            send(connection.descriptor, frame->bytes + sent, frame->size - sent, MSG_NOSIGNAL);
        if (size < 0 && errno != EINTR) {
            return;
        }
        sent += size > 0 ? (size_t)size : 0;
    }
}

// The next bytes, which last until the next call, or NULL if the connection ends first.
static const uint8_t *receive(size_t size) {
    struct fray_buffer *inbox = &connection.inbox;
    while (!inbox->bytes || inbox->size - connection.taken < size) {
        ssize_t more = read(connection.descriptor, fray_reserve(inbox, READ_SIZE), READ_SIZE);
        if (more == 0 || (more < 0 && errno != EINTR)) {
            return NULL;
        }
        inbox->size += more > 0 ? (size_t)more : 0;
    }
    const uint8_t *bytes = inbox->bytes + connection.taken;
    connection.taken += size;
    if (connection.taken == inbox->size) {
        connection.taken = 0;
        inbox->size = 0;
    }
    return bytes;
}

bool fray_exchange(enum fray_flag flag, struct fray_span payload, struct fray_span *turn) {
    if (connection.descriptor < 0) {
        connection.descriptor = find_descriptor();
    }
    send_frame(flag, payload);
    const uint8_t *header = receive(HEADER_SIZE);
    if (!header) {
        return false;
    }
    turn->size = 0;
    for (size_t i = 1; i < HEADER_SIZE; i++) {
        turn->size = turn->size << 8 | header[i];
    }
    turn->bytes = receive(turn->size);
    return turn->bytes != NULL;
}
