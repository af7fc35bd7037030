// A hand: one worker of the crew, as the server sees it.
#pragma once

#include "server/crew.h"

struct hand {
    struct server *server;
    struct edition *edition;
    void (*gone)(void *data, struct hand *hand); // Called last, before it is freed.
    void *data;
    struct hand *next; // The crew's.

    uint64_t level; // The hash of its rooms' 3D level's name, or 0.
    bool spent;     // It takes no room after its first.
    bool alone;     // It takes one room at a time.
    bool leaving;   // It has died or been dismissed, and takes no more rooms.
    int room_count;
    int64_t idle_since;
    int64_t stopped_since; // By a signal, as far as the crew has seen; else 0.

    // The hand's own.
    uv_process_t process;
    uv_pipe_t socket;
    uv_prepare_t flusher;
    uv_write_t write;
    int descriptor, trail; // The socket's, and that of the memory that it shares.
    int open_handles;
    bool exited, hung_up;
    int status; // As waitpid's.
    struct buffer inbox, outbox, sending;
    struct buffer slots; // struct slot.
};

// Fill in the first four members, and `alone`, of a zeroed hand on the heap. It is `gone` later
// even if this fails. It mounts `map_path` too, unless that is NULL.
bool hand_start(struct hand *hand, const char *map_path, struct error *error);

// Hangs up, upon which it exits. A second call kills it.
void hand_dismiss(struct hand *hand);

void hand_flush(struct hand *hand); // Sends its notes now.
void hand_take(struct hand *hand, struct berth *berth);
