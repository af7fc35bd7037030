#include "runner/connection.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 16
};

bool connection_open(struct connection *connection, const struct launch *launch,
                     struct error *error) {
    connection->parting = false;
    connection->hung_up = false;
    connection->silent = false;
    return process_start(&connection->process, launch, error);
}

bool connection_close(struct connection *connection, struct error *ending) {
    connection->inbox.size = 0;
    connection->outbox.size = 0;
    return process_stop(&connection->process, ending);
}

void connection_free(struct connection *connection) {
    struct error ignored;
    if (connection->process.keeper) {
        connection_close(connection, &ignored);
    }
    buffer_free(&connection->inbox);
    buffer_free(&connection->outbox);
}

void connection_watch(const struct connection *connection, struct pollfd *watches) {
    bool running = connection->process.keeper;
    watches[0].fd = running && !connection->hung_up ? connection->process.socket : -1;
    watches[0].events = connection->outbox.size > 0 ? POLLIN | POLLOUT : POLLIN;
    watches[1].fd = running && !connection->silent ? connection->process.output : -1;
    watches[1].events = POLLIN;
}

void connection_flush(struct connection *connection) {
    struct buffer *outbox = &connection->outbox;
    ssize_t size = send(connection->process.socket, outbox->bytes, outbox->size, MSG_NOSIGNAL);
    if (size >= 0 || errno != EAGAIN) {
        buffer_drop_front(outbox, size >= 0 ? (size_t)size : outbox->size);
    }
    if (connection->parting && outbox->size == 0) {
        shutdown(connection->process.socket, SHUT_WR);
    }
}

void connection_receive(struct connection *connection) {
    struct buffer *inbox = &connection->inbox;
    ssize_t size = recv(connection->process.socket, buffer_reserve(inbox, READ_SIZE), READ_SIZE, 0);
    connection->hung_up = size == 0 || (size < 0 && errno != EAGAIN);
    inbox->size += size > 0 ? (size_t)size : 0;
}

void connection_read_output(struct connection *connection, const struct log *log, int seat) {
    char text[READ_SIZE];
    ssize_t size = read(connection->process.output, text, sizeof text);
    if (size > 0) {
        log_write(log, seat, text, (size_t)size);
    }
    connection->silent = size == 0;
}
