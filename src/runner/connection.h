// The line to a bot's process: frames both ways, and its prints. Nothing blocks.
#pragma once

#include <poll.h>

#include "base/buffer.h"
#include "base/log.h"
#include "sandbox/process.h"

// poll() looks at them in this order, so it never finds a hang-up without the answer that came
// before it, or an answer without its prints.
enum {
    WATCH_SOCKET,
    WATCH_ANSWERS,
    WATCH_OUTPUT,
};

// A zeroed connection is closed.
struct connection {
    struct process process;
    struct buffer inbox, outbox;
    bool parting;                     // Whether the socket is shut once the outbox is empty.
    bool hung_up, pipe_ended, silent; // Whether its socket, its answers and its output have ended.
};

bool connection_open(struct connection *connection, const struct launch *launch,
                     struct error *error);

// Stops the process, as process_stop does.
bool connection_close(struct connection *connection, struct error *ending);
void connection_free(struct connection *connection);

void connection_watch(const struct connection *connection, struct pollfd *watches);

// A failure shows as the end of the socket, when that is next read.
void connection_flush(struct connection *connection);
// Adds to the inbox from whichever watches are ready.
void connection_receive(struct connection *connection, const struct pollfd *watches);
void connection_read_output(struct connection *connection, const struct log *log, int seat);
