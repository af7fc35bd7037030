#include "server/hand.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "runner/venue.h"
#include "server/child.h"
#include "server/maps.h"

enum {
    READ_SIZE = 1 << 16
};

// A slot that a room has left stays taken until the worker agrees, or its last notes would reach
// the next room.
struct slot {
    bool taken;
    struct berth *berth;
};

static uint32_t slot_count(const struct hand *hand) {
    return (uint32_t)BUFFER_COUNT(&hand->slots, struct slot);
}

static struct slot *slot_at(const struct hand *hand, uint32_t number) {
    return &BUFFER_ITEMS(&hand->slots, struct slot)[number];
}

void hand_take(struct hand *hand, struct berth *berth) {
    uint32_t number = 0;
    while (number < slot_count(hand) && slot_at(hand, number)->taken) {
        number++;
    }
    if (number == slot_count(hand)) {
        buffer_append(&hand->slots, &(struct slot){0}, sizeof(struct slot));
    }
    *slot_at(hand, number) = (struct slot){true, berth};
    hand->room_count++;
    berth->hand = hand;
    berth->slot = number;
}

static void vacate(struct berth *berth) {
    slot_at(berth->hand, berth->slot)->berth = NULL;
    berth->hand->room_count--;
    berth->hand->idle_since = clock_now();
    berth->hand = NULL;
}

static void free_when_closed(uv_handle_t *handle) {
    struct hand *hand = handle->data;
    if (--hand->open_handles > 0) {
        return;
    }
    hand->gone(hand->data, hand);
    edition_release(hand->edition);
    buffer_free(&hand->inbox);
    buffer_free(&hand->outbox);
    buffer_free(&hand->sending);
    buffer_free(&hand->slots);
    free(hand);
}

static void close_handles(struct hand *hand) {
    uv_handle_t *handles[] = {(uv_handle_t *)&hand->process, (uv_handle_t *)&hand->socket,
                              (uv_handle_t *)&hand->flusher};
    hand->leaving = true;
    for (; hand->open_handles < 3; hand->open_handles++) {
        handles[hand->open_handles]->data = hand;
        uv_close(handles[hand->open_handles], free_when_closed);
    }
    close(hand->trail);
}

static void report_loss(struct hand *hand) {
    struct result loss;
    uint32_t culprit = venue_report_loss(hand->trail, hand->status, &loss);
    server_log(hand->server, "a worker for %s was lost with %d match%s: %s", hand->edition->name,
               hand->room_count, hand->room_count == 1 ? "" : "es", loss.reason);
    hand->server->metrics.workers_lost++;
    for (uint32_t number = 0; number < slot_count(hand); number++) {
        struct berth *berth = slot_at(hand, number)->berth;
        bool own = loss.host_failed || number == culprit;
        if (berth) {
            vacate(berth);
            berth->lose(berth->data, own ? loss.reason : "another match crashed this one's process",
                        !own || loss.host_failed);
        }
    }
}

// Its last notes count, so both its exit and the end of its socket are awaited.
static void settle(struct hand *hand) {
    hand->leaving = true;
    if (hand->exited && hand->hung_up) {
        if (hand->room_count > 0) {
            report_loss(hand);
        }
        close_handles(hand);
    }
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number) {
    struct hand *hand = process->data;
    hand->exited = true;
    hand->status = W_EXITCODE((int)status, signal_number);
    shutdown(hand->descriptor, SHUT_RD); // In case a child of its own still has the other end.
    settle(hand);
}

static void deliver(struct hand *hand, const struct note *note) {
    struct slot *slot = note->slot < slot_count(hand) ? slot_at(hand, note->slot) : NULL;
    struct berth *berth = slot ? slot->berth : NULL;
    if (slot && (note->kind == NOTE_ENDED || note->kind == NOTE_FAILED)) {
        slot->taken = false;
        if (berth) {
            vacate(berth);
        }
        if (hand->spent && !hand->leaving) {
            hand_dismiss(hand);
        }
    }
    if (berth) {
        berth->hear(berth->data, note);
    }
}

static void make_room(uv_handle_t *socket, size_t suggested, uv_buf_t *room) {
    (void)suggested;
    struct hand *hand = socket->data;
    *room = uv_buf_init((char *)buffer_reserve(&hand->inbox, READ_SIZE), READ_SIZE);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *room) {
    (void)room;
    struct hand *hand = socket->data;
    hand->inbox.size += size > 0 ? (size_t)size : 0;
    struct reader reader = reader_of(buffer_span(&hand->inbox));
    for (struct note note; note_read(&reader, &note);) {
        deliver(hand, &note);
    }
    buffer_drop_front(&hand->inbox, hand->inbox.size - reader.left);
    if (reader.failed) {
        child_kill(&hand->process);
    }
    if (size < 0 || reader.failed) {
        uv_read_stop(socket);
        hand->hung_up = true;
        settle(hand);
    }
}

static void flush(uv_prepare_t *flusher);

static void on_written(uv_write_t *write, int status) {
    struct hand *hand = write->handle->data;
    hand->sending.size = 0;
    if (status == 0 && hand->outbox.size > 0 && !hand->leaving) {
        uv_prepare_start(&hand->flusher, flush);
    }
}

static void flush(uv_prepare_t *flusher) {
    struct hand *hand = flusher->data;
    uv_stream_t *socket = (uv_stream_t *)&hand->socket;
    uv_prepare_stop(flusher);
    if (hand->sending.size > 0) {
        return;
    }
    uv_buf_t bytes = uv_buf_init((char *)hand->outbox.bytes, (unsigned)hand->outbox.size);
    int written = uv_try_write(socket, &bytes, 1);
    size_t done = written > 0 ? (size_t)written : 0;
    if (done < hand->outbox.size) {
        buffer_append(&hand->sending, hand->outbox.bytes + done, hand->outbox.size - done);
        bytes = uv_buf_init((char *)hand->sending.bytes, (unsigned)hand->sending.size);
        uv_write(&hand->write, socket, &bytes, 1, on_written);
    }
    hand->outbox.size = 0;
}

void hand_flush(struct hand *hand) {
    if (uv_is_active((uv_handle_t *)&hand->flusher)) {
        flush(&hand->flusher);
    }
}

void berth_send(struct berth *berth, struct note note) {
    struct hand *hand = berth->hand;
    if (berth->outbox) {
        note_write(berth->outbox, &note);
    } else if (hand && hand->outbox.size > CREW_MAX_BACKLOG) {
        child_kill(&hand->process);
    } else if (hand && !hand->leaving) {
        note.slot = berth->slot;
        note_write(&hand->outbox, &note);
        uv_prepare_start(&hand->flusher, flush);
    }
}

void berth_leave(struct berth *berth) {
    if (berth->hand && (berth->alone || berth->secluded)) { // It may be deep in a build or a call.
        berth->hand->leaving = true;
        child_kill(&berth->hand->process);
    }
    if (berth->hand) {
        berth_send(berth, (struct note){.kind = NOTE_CLOSE});
        vacate(berth);
    }
}

// A worker has nothing to save, so one that does not take the hint may be killed.
void hand_dismiss(struct hand *hand) {
    if (hand->leaving) {
        child_kill(&hand->process);
    } else {
        hand->leaving = true;
        shutdown(hand->descriptor, SHUT_WR);
    }
}

static const char *const *arguments_of(const struct hand *hand, const char *map_path,
                                       struct arena *arena) {
    const struct server *server = hand->server;
    const struct edition *edition = hand->edition;
    const char *arguments[10] = {"internal",        "rooms",   edition->path,
                                 edition->location, "--depot", server->depot};
    const char **next = &arguments[6];
    if (hand->alone) {
        *next++ = "--data";
        *next++ = server->settings.data_folder;
    } else if (!hand->spent) {
        *next++ = "--shared";
    }
    *next = edition->trusted ? "--trust" : NULL;
    return maps_add_mounts(server, arguments, map_path, arena);
}

bool hand_start(struct hand *hand, const char *map_path, struct error *error) {
    uv_loop_t *loop = hand->server->loop;
    edition_retain(hand->edition);
    uv_pipe_init(loop, &hand->socket, false);
    uv_prepare_init(loop, &hand->flusher);
    hand->trail = venue_make_trail();
    uv_stdio_container_t descriptors[] = {
        [STDERR_FILENO] = {UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        [VENUE_SOCKET] = {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                          .data.stream = (uv_stream_t *)&hand->socket},
        [VENUE_TRAIL] = {UV_INHERIT_FD, .data.fd = hand->trail},
    };
    struct arena arena = {0};
    struct child_setup setup = {
        .arguments = arguments_of(hand, map_path, &arena),
        .descriptors = descriptors,
        .descriptor_count = VENUE_TRAIL + 1,
        .memory_mib = -1, // Each of its Lua games has a limit of its own.
        .exited = on_exited,
    };
    bool started = child_start(loop, &hand->process, &setup, error);
    arena_free(&arena);
    if (!started) {
        close_handles(hand);
        return false;
    }
    hand->process.data = hand->socket.data = hand->flusher.data = hand;
    uv_fileno((uv_handle_t *)&hand->socket, &hand->descriptor);
    uv_read_start((uv_stream_t *)&hand->socket, make_room, on_read);
    return true;
}
