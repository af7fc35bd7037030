// Plays the rig's workers in this process. The linker puts __wrap_crew_take_berth in place of the
// server's own.
#include "base/clock.h"
#include "base/memory.h"
#include "rig.h"
#include "runner/sitting.h"

enum {
    MAX_WORKERS = 4
};

// Only these load, as each would add to the start of every run.
static struct {
    const char *name;
    struct game *game;
} games[] = {{.name = "connect4"}, {.name = "gallery"}};

struct worker {
    struct room *room;
    struct sitting *sitting;
    struct buffer inbox, outbox;
};

static struct worker workers[MAX_WORKERS];
static int worker_count;
static struct stable stable;

static struct game **find_game(const char *name) {
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (strcmp(games[i].name, name) == 0) {
            return &games[i].game;
        }
    }
    return NULL;
}

bool rig_has_game(const char *name) {
    return find_game(name) != NULL;
}

const struct game *rig_game_of(const struct edition *edition) {
    struct game **game = find_game(edition->name);
    struct error error;
    struct game_request request = contents_request(&edition->contents, false);
    *game = *game ? *game : game_open(&request, &error);
    REQUIRE_DONE(*game, &error);
    return *game;
}

static void hear_server(struct worker *worker) {
    struct reader reader = reader_of(buffer_span(&worker->inbox));
    struct error error;
    for (struct note note; note_read(&reader, &note);) {
        if (note.kind == NOTE_OPEN) {
            worker->sitting = sitting_open(rig_game_of(worker->room->edition), &stable, &note,
                                           &worker->outbox, &error);
        } else if (worker->sitting) {
            sitting_hear(worker->sitting, &note);
        }
    }
    REQUIRE(reader_finished(&reader));
    worker->inbox.size = 0;
}

static void tell_server(struct worker *worker) {
    struct room *room = worker->room;
    struct reader reader = reader_of(buffer_span(&worker->outbox));
    for (struct note note; room->phase != PHASE_FINISHED && note_read(&reader, &note);) {
        room->berth.hear(room, &note);
    }
    worker->outbox.size = 0;
}

bool rig_workers_work(void) {
    bool busy = false;
    for (struct worker *worker = workers; worker < workers + worker_count; worker++) {
        hear_server(worker);
        if (worker->sitting && sitting_deadline(worker->sitting) <= clock_now()) {
            worker->sitting = sitting_work(worker->sitting) ? worker->sitting : NULL;
            busy = true;
        }
        tell_server(worker);
    }
    return busy;
}

void rig_workers_dismiss(void) {
    for (; worker_count > 0; worker_count--) {
        struct worker *worker = &workers[worker_count - 1];
        if (worker->sitting) {
            sitting_hear(worker->sitting, &(struct note){.kind = NOTE_CLOSE});
            while (sitting_work(worker->sitting)) {
            }
        }
        buffer_free(&worker->inbox);
        buffer_free(&worker->outbox);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
bool __wrap_crew_take_berth(struct crew *crew, struct edition *edition, struct berth *berth,
                            struct error *error) {
    (void)crew;
    (void)edition;
    if (berth->alone || worker_count == MAX_WORKERS) {
        return error_set(error, ERROR_BUSY, "the rig runs no upload, and few matches");
    }
    workers[worker_count] = (struct worker){.room = berth->data};
    berth->outbox = &workers[worker_count++].inbox;
    return true;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
