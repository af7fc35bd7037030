// Finding rooms, and the sweep that clears them.
#include "server/room.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "server/tape.h"

enum {
    BUCKET_COUNT = 4096,
    SWEEP_PARTS = 120, // Of the server's patience.
};

struct rooms {
    struct server *server;
    struct room *buckets[BUCKET_COUNT];
    struct buffer list; // struct room *, oldest first.
    uv_timer_t sweeper;
    int64_t swept_at;
};

static const char STOPPED[] = "the server stopped";

static size_t bucket_of(const char *id) {
    return hash_bytes(id, strlen(id)) % BUCKET_COUNT;
}

// A try that its patron has not kept is no match: there will be another, perhaps with the same id.
static bool is_discarded(const struct room *room) {
    return room->patron.hear_end && room->phase == PHASE_FINISHED && room->match.number == 0;
}

struct room *rooms_find(const struct rooms *rooms, const char *id) {
    struct room *room = rooms ? rooms->buckets[bucket_of(id)] : NULL;
    while (room && (strcmp(room->match.id, id) != 0 || is_discarded(room))) {
        room = room->next_in_bucket;
    }
    return room;
}

struct room *const *rooms_list(const struct rooms *rooms, size_t *count) {
    *count = rooms ? BUFFER_COUNT(&rooms->list, struct room *) : 0;
    return rooms ? BUFFER_ITEMS(&rooms->list, struct room *) : NULL;
}

static void unlist(struct rooms *rooms, const struct room *room) {
    struct room **place = &rooms->buckets[bucket_of(room->match.id)];
    while (*place != room) {
        place = &(*place)->next_in_bucket;
    }
    *place = room->next_in_bucket;
}

// Rooms are freed only here, so none goes while another part is in the middle of using it. An idle
// server does not sweep.
static void sweep(uv_timer_t *sweeper) {
    struct rooms *rooms = sweeper->data;
    struct server *server = rooms->server;
    struct room **list = BUFFER_ITEMS(&rooms->list, struct room *);
    int64_t now = clock_now();
    int64_t stall = server_stall(&rooms->swept_at, sweeper, now);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&rooms->list, struct room *); i++) {
        if (stall) {
            room_forgive_stall(list[i], stall, now);
        }
        if (room_check_patience(list[i], now)) {
            unlist(rooms, list[i]);
            room_free(list[i]);
        } else {
            list[kept++] = list[i];
        }
    }
    rooms->list.size = kept * sizeof(struct room *);
    crew_sweep(server->crew, now);
    if (kept == 0 && server->metrics.workers == 0) {
        uv_timer_stop(sweeper);
    }
}

bool rooms_check_space(const struct rooms *rooms, int creator, struct error *error) {
    if (!rooms) {
        return error_set(error, ERROR_BUSY, "the server is stopping");
    }
    int own = 0;
    for (size_t i = 0; creator && i < BUFFER_COUNT(&rooms->list, struct room *); i++) {
        const struct room *room = BUFFER_ITEMS(&rooms->list, struct room *)[i];
        own += room->match.creator == creator && room->phase != PHASE_FINISHED;
    }
    if (own >= ROOMS_MAX_OWN) {
        return error_set(error, ERROR_REFUSED, "%d of your matches have not ended", own);
    }
    return rooms->server->metrics.rooms < ROOMS_MAX ||
           error_set(error, ERROR_BUSY, "the server has %d matches already; try again later",
                     ROOMS_MAX);
}

void rooms_add(struct rooms *rooms, struct room *room) {
    struct room **bucket = &rooms->buckets[bucket_of(room->match.id)];
    room->next_in_bucket = *bucket;
    *bucket = room;
    buffer_append(&rooms->list, (const void *)&room, sizeof(struct room *));
    if (!uv_is_active((uv_handle_t *)&rooms->sweeper)) {
        uint64_t period = (uint64_t)rooms->server->settings.patience_ms / SWEEP_PARTS + 1;
        rooms->swept_at = clock_now();
        uv_timer_start(&rooms->sweeper, sweep, period, period);
    }
}

static bool abort_leftover(struct server *server, struct stored_match *match, struct error *error) {
    struct result result;
    if (!store_begin(server->store, error)) {
        return false;
    }
    bool mended = tape_mend(server, match, STOPPED, &result, error);
    match->result = &result;
    match->status = STATUS_ABORTED;
    match->ended_ms = clock_epoch_ms();
    mended = mended && store_update_match(server->store, match, error);
    match->result = NULL;
    return store_end(server->store, mended, error);
}

// A test that waits is a job, and is left for the contest.
static bool abort_leftovers(struct server *server, struct error *error) {
    struct match_filter filter = {.statuses = 1U << STATUS_WAITING | 1U << STATUS_RUNNING};
    struct match_page page;
    struct arena arena = {0};
    bool going;
    do {
        arena_reset(&arena);
        going = store_list_matches(server->store, &filter, &arena, &page, error);
        for (int i = 0; going && i < page.count; i++) {
            going = page.matches[i].purpose == PURPOSE_TEST ||
                    abort_leftover(server, &page.matches[i], error);
            filter.before = page.matches[i].number;
        }
    } while (going && page.count == MATCH_PAGE_SIZE);
    arena_free(&arena);
    return going;
}

struct rooms *rooms_open(struct server *server, struct error *error) {
    if (!abort_leftovers(server, error)) {
        return NULL;
    }
    struct rooms *rooms = memory_zeroed(sizeof *rooms);
    rooms->server = server;
    uv_timer_init(server->loop, &rooms->sweeper);
    rooms->sweeper.data = rooms;
    return rooms;
}

static void free_rooms(uv_handle_t *sweeper) {
    struct rooms *rooms = sweeper->data;
    buffer_free(&rooms->list);
    free(rooms);
}

void rooms_close(struct rooms *rooms) {
    if (!rooms) {
        return;
    }
    size_t count;
    struct room *const *list = rooms_list(rooms, &count);
    rooms->server->rooms = NULL;
    for (size_t i = 0; i < count; i++) {
        room_abort(list[i], STOPPED, true);
        room_store_ending(list[i], &(struct error){0});
        room_free(list[i]);
    }
    uv_close((uv_handle_t *)&rooms->sweeper, free_rooms);
}
