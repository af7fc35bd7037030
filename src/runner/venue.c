#include "runner/venue.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/disk.h"
#include "runner/sitting.h"

enum {
    READ_SIZE = 1 << 16
};

struct venue {
    struct game *game;
    struct error failure; // Why there is none: each room is then told so.
    struct trail *trail;
    struct stable stable;
    struct buffer inbox, outbox;
    struct sitting *sittings[VENUE_MAX_SLOTS];
    uint32_t slot_count; // None from here on has ever been used.
};

static void open_sitting(struct venue *venue, const struct note *note) {
    struct error error = venue->failure;
    struct sitting *sitting =
        venue->game ? sitting_open(venue->game, &venue->stable, note, &venue->outbox, &error)
                    : NULL;
    venue->sittings[note->slot] = sitting;
    venue->slot_count = note->slot < venue->slot_count ? venue->slot_count : note->slot + 1;
    if (!sitting) {
        struct note failed = {.kind = NOTE_FAILED,
                              .slot = note->slot,
                              .number = error.code == ERROR_SYSTEM,
                              .payload = span_of(error.message)};
        note_write(&venue->outbox, &failed);
    }
}

// Returns false once the server has hung up.
static bool read_notes(struct venue *venue) {
    ssize_t size = read(VENUE_SOCKET, buffer_reserve(&venue->inbox, READ_SIZE), READ_SIZE);
    if (size <= 0) {
        return size < 0 && errno == EINTR;
    }
    venue->inbox.size += (size_t)size;
    struct reader reader = reader_of(buffer_span(&venue->inbox));
    for (struct note note; note_read(&reader, &note) && note.slot < VENUE_MAX_SLOTS;) {
        venue->trail->slot = note.slot;
        if (note.kind == NOTE_OPEN) {
            open_sitting(venue, &note);
        } else if (venue->sittings[note.slot]) {
            sitting_hear(venue->sittings[note.slot], &note);
        }
    }
    buffer_drop_front(&venue->inbox, venue->inbox.size - reader.left);
    return !reader.failed;
}

// Returns the next deadline.
static int64_t work(struct venue *venue) {
    int64_t now = clock_now();
    int64_t next = CLOCK_NEVER;
    for (uint32_t slot = 0; slot < venue->slot_count; slot++) {
        struct sitting **sitting = &venue->sittings[slot];
        if (*sitting && sitting_deadline(*sitting) <= now) {
            venue->trail->slot = slot;
            *sitting = sitting_work(*sitting) ? *sitting : NULL;
        }
        if (*sitting && sitting_deadline(*sitting) < next) {
            next = sitting_deadline(*sitting);
        }
    }
    return next;
}

// Returns whether there is something to read. Ticks are kept to less than poll's millisecond.
static bool wait_until(struct venue *venue, int64_t deadline) {
    struct pollfd watch = {.fd = VENUE_SOCKET, .events = POLLIN};
    if (venue->sittings[0] && sitting_has_uploads(venue->sittings[0])) {
        sitting_wait(venue->sittings[0], &watch);
        return watch.revents;
    }
    int64_t left = deadline - clock_now();
    left = left > 0 ? left : 0;
    struct timespec timeout = {.tv_sec = left / CLOCK_SECOND, .tv_nsec = left % CLOCK_SECOND};
    return ppoll(&watch, 1, deadline == CLOCK_NEVER ? NULL : &timeout, NULL) > 0;
}

// Writing blocks, which bounds the outbox: the server always reads.
static void serve(struct venue *venue) {
    for (bool going = true; going;) {
        int64_t deadline = work(venue);
        going = disk_write_all(VENUE_SOCKET, buffer_span(&venue->outbox));
        venue->outbox.size = 0;
        going = going && (!wait_until(venue, deadline) || read_notes(venue));
    }
}

bool venue_run(const struct game_request *request, const char *location, const char *const *hidden,
               struct error *error) {
    struct venue venue = {
        .trail =
            mmap(NULL, sizeof *venue.trail, PROT_READ | PROT_WRITE, MAP_SHARED, VENUE_TRAIL, 0),
        .stable.hidden = hidden,
    };
    if (venue.trail == MAP_FAILED) {
        return error_system(error, "only a server can start a worker for its rooms");
    }
    if (!watchdog_start(&venue.trail->watch, error)) {
        return false;
    }
    venue.game = game_open(request, &venue.failure);
    if (venue.game) {
        venue.game->location = location;
    }
    serve(&venue);
    for (uint32_t slot = 0; slot < venue.slot_count; slot++) {
        if (venue.sittings[slot]) {
            sitting_hear(venue.sittings[slot], &(struct note){.kind = NOTE_CLOSE});
            while (sitting_work(venue.sittings[slot])) {
            }
        }
    }
    stable_close(&venue.stable);
    game_close(venue.game);
    buffer_free(&venue.inbox);
    buffer_free(&venue.outbox);
    return true;
}
