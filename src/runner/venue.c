#include "runner/venue.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "assets/catalog.h"
#include "base/clock.h"
#include "base/disk.h"
#include "base/files_mods.h"
#include "base/files_scripts.h"
#include "runner/metronome.h"
#include "runner/sitting.h"
#include "runner/worker.h"

enum {
    READ_SIZE = 1 << 16,
    MAX_HELD_SIZE = 16 << 10,
};

struct venue {
    const struct game_request *request;
    const struct venue_terms *terms;
    struct game *game;    // For the next room.
    struct error failure; // Why there is none: each room is then told so.
    struct trail *trail;
    struct stable stable;
    struct buffer inbox, outbox;
    struct sitting *sittings[VENUE_MAX_SLOTS];
    struct game *games[VENUE_MAX_SLOTS]; // Theirs.
    int64_t
        deadlines[VENUE_MAX_SLOTS]; // Theirs, side by side, so that finding one touches no other.
    struct buffer held[VENUE_MAX_SLOTS]; // Inputs that wait for a tick, as notes.
    uint32_t lock_step_count;            // Of those that are not in real time.
    uint32_t slot_count;                 // None from here on has ever been used.
};

static void open_game(struct venue *venue) {
    venue->game = game_open(venue->request, &venue->failure);
    if (venue->game) {
        venue->game->location = venue->terms->location;
        files_relocate_mods(venue->game->files, venue->terms->mod_locations);
    }
    if (venue->game && venue->terms->shared) {
        files_withhold_scripts(venue->game->files);
    }
}

static void close_if_unused(struct venue *venue, struct game *game) {
    bool used = game == venue->game;
    for (uint32_t slot = 0; !used && slot < venue->slot_count; slot++) {
        used = venue->sittings[slot] && venue->games[slot] == game;
    }
    if (!used) {
        game_close(game);
    }
}

// Matches share their game's catalog, so one must not find it filled by those before it. A worn
// game is better than none, and the next match tries again.
static void renew_game(struct venue *venue) {
    struct game *worn = venue->game;
    open_game(venue);
    venue->game = venue->game ? venue->game : worn;
    close_if_unused(venue, worn);
}

static void open_sitting(struct venue *venue, const struct note *note) {
    if (venue->game && catalog_is_worn(venue->game->rules.catalog)) {
        renew_game(venue);
    }
    struct error error = venue->failure;
    struct sitting *sitting =
        venue->game ? sitting_open(venue->game, &venue->stable, note, &venue->outbox, &error)
                    : NULL;
    venue->sittings[note->slot] = sitting;
    venue->games[note->slot] = venue->game;
    venue->slot_count = note->slot < venue->slot_count ? venue->slot_count : note->slot + 1;
    venue->lock_step_count += sitting && !sitting_is_in_real_time(sitting);
    if (!sitting) {
        struct note failed = {.kind = NOTE_FAILED,
                              .slot = note->slot,
                              .number = error.code == ERROR_SYSTEM,
                              .payload = span_of(error.message)};
        note_write(&venue->outbox, &failed);
    }
}

static void hand_over_inputs(struct venue *venue, uint32_t slot) {
    struct reader reader = reader_of(buffer_span(&venue->held[slot]));
    for (struct note note; reader.left > 0 && note_read(&reader, &note) && venue->sittings[slot];) {
        sitting_hear(venue->sittings[slot], &note);
    }
    venue->held[slot].size = 0;
}

// An input is held back until its tick, so that its room's memory is fetched once for both.
static void take_note(struct venue *venue, const struct note *note) {
    uint32_t slot = note->slot;
    bool is_input =
        note->kind == NOTE_INPUT || note->kind == NOTE_HELD_INPUT || note->kind == NOTE_COMMANDS;
    if (is_input && venue->deadlines[slot] != CLOCK_NEVER &&
        venue->held[slot].size + note->payload.size < MAX_HELD_SIZE) {
        note_write(&venue->held[slot], note);
        return;
    }
    venue->trail->slot = slot;
    venue->deadlines[slot] = 0;
    hand_over_inputs(venue, slot);
    if (note->kind == NOTE_OPEN) {
        open_sitting(venue, note);
    } else if (venue->sittings[slot]) {
        sitting_hear(venue->sittings[slot], note);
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
        take_note(venue, &note);
    }
    buffer_drop_front(&venue->inbox, venue->inbox.size - reader.left);
    return !reader.failed;
}

static void work_on(struct venue *venue, uint32_t slot) {
    struct sitting **sitting = &venue->sittings[slot];
    venue->trail->slot = slot;
    hand_over_inputs(venue, slot);
    if (*sitting) {
        bool in_lock_step = !sitting_is_in_real_time(*sitting);
        *sitting = sitting_work(*sitting) ? *sitting : NULL;
        if (!*sitting) {
            venue->lock_step_count -= in_lock_step;
            close_if_unused(venue, venue->games[slot]);
        }
    }
    venue->deadlines[slot] = *sitting ? sitting_deadline(*sitting) : CLOCK_NEVER;
}

// Returns the next deadline.
static int64_t work(struct venue *venue) {
    int64_t now = clock_now();
    int64_t next = CLOCK_NEVER;
    for (uint32_t slot = 0; slot < venue->slot_count; slot++) {
        if (venue->deadlines[slot] <= now) {
            work_on(venue, slot);
        }
        next = venue->deadlines[slot] < next ? venue->deadlines[slot] : next;
    }
    return next;
}

// Returns whether there is something to read. Ticks are kept to less than poll's millisecond.
static bool wait_until(struct venue *venue, int64_t deadline) {
    struct pollfd watch = {.fd = VENUE_SOCKET, .events = POLLIN};
    if (venue->sittings[0] && sitting_has_uploads(venue->sittings[0])) {
        sitting_wait(venue->sittings[0], &watch);
        venue->deadlines[0] = sitting_deadline(venue->sittings[0]);
        return watch.revents;
    }
    int64_t left = deadline - clock_now();
    left = left > 0 ? left : 0;
    struct timespec timeout = {.tv_sec = left / CLOCK_SECOND, .tv_nsec = left % CLOCK_SECOND};

    // In real time no action counts before the next tick, so one that is near is worth sleeping
    // for.
    if (venue->lock_step_count == 0 && left > 0 && left <= METRONOME_GRID_MS * CLOCK_MILLISECOND) {
        nanosleep(&timeout, NULL);
        timeout = (struct timespec){0};
    }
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

bool venue_run(const struct game_request *request, const struct venue_terms *terms,
               struct error *error) {
    struct venue venue = {
        request,
        terms,
        .trail =
            mmap(NULL, sizeof *venue.trail, PROT_READ | PROT_WRITE, MAP_SHARED, VENUE_TRAIL, 0),
        .stable.hidden = terms->hidden,
    };
    if (venue.trail == MAP_FAILED) {
        return error_system(error, "only a server can start a worker for its rooms");
    }
    if (!watchdog_start(&venue.trail->watch, error)) {
        return false;
    }
    open_game(&venue);
    serve(&venue);
    for (uint32_t slot = 0; slot < venue.slot_count; slot++) {
        if (venue.sittings[slot]) {
            sitting_hear(venue.sittings[slot], &(struct note){.kind = NOTE_CLOSE});
            while (sitting_work(venue.sittings[slot])) {
            }
            venue.sittings[slot] = NULL;
            close_if_unused(&venue, venue.games[slot]);
        }
        buffer_free(&venue.held[slot]);
    }
    stable_close(&venue.stable);
    game_close(venue.game);
    buffer_free(&venue.inbox);
    buffer_free(&venue.outbox);
    return true;
}

int venue_make_trail(void) {
    int trail = memfd_create("trail", MFD_CLOEXEC);
    if (trail >= 0 && ftruncate(trail, sizeof(struct trail)) != 0) {
        close(trail);
        return -1;
    }
    return trail;
}

// Only the room that was in a call when it died can be to blame.
uint32_t venue_report_loss(int trail, int status, struct result *loss) {
    struct trail last = {0};
    bool in_call = pread(trail, &last, sizeof last, 0) == sizeof last && last.watch.call;
    last.watch.call = in_call ? "the game's code" : NULL; // Its address was the venue's.
    worker_report_loss(&last.watch, status, 0, 0, loss);
    loss->host_failed = loss->host_failed || !in_call;
    return last.slot;
}
