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
    connection->pipe_ended = false;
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

static void set_watch(struct pollfd *watch, int descriptor, bool wanted, short events) {
    watch->fd = wanted ? descriptor : -1;
    watch->events = events;
}

void connection_watch(const struct connection *connection, struct pollfd *watches) {
    const struct process *process = &connection->process;
    bool listening = process->keeper && !connection->hung_up;
    set_watch(&watches[WATCH_SOCKET], process->socket, listening,
              connection->outbox.size > 0 ? POLLIN | POLLOUT : POLLIN);
    set_watch(&watches[WATCH_ANSWERS], process->answers, listening && !connection->pipe_ended,
              POLLIN);
    set_watch(&watches[WATCH_OUTPUT], process->output, process->keeper && !connection->silent,
              POLLIN);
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

// Returns whether more may come.
static bool receive_from(int descriptor, struct buffer *inbox) {
    ssize_t size = read(descriptor, buffer_reserve(inbox, READ_SIZE), READ_SIZE);
    inbox->size += size > 0 ? (size_t)size : 0;
    return size > 0 || (size < 0 && errno == EAGAIN);
}

void connection_receive(struct connection *connection, const struct pollfd *watches) {
    if (watches[WATCH_ANSWERS].revents) {
        connection->pipe_ended = !receive_from(connection->process.answers, &connection->inbox);
    }
    if (watches[WATCH_SOCKET].revents & ~POLLOUT) {
        connection->hung_up = !receive_from(connection->process.socket, &connection->inbox);
    }
}

void connection_read_output(struct connection *connection, const struct log *log, int seat) {
    char text[READ_SIZE];
    ssize_t size = read(connection->process.output, text, sizeof text);
    if (size > 0) {
        log_write(log, seat, text, (size_t)size);
    }
    connection->silent = size == 0;
}
