// A test: a participant's current version plays the test opponent. Until it has ended, a match
// that waits stands in for it in the store.
#include "server/contest/jobs.h"

#include "base/clock.h"
#include "base/hash.h"
#include "server/contest/lineup.h"

static const char *describe(const struct job *job, struct arena *arena) {
    return arena_format(arena, "a test of %s", lineup_name(job->participant, arena));
}

static bool line_up(const struct job *job, struct order *order, struct upload *upload,
                    struct arena *arena, struct error *error) {
    lineup_begin_practice(order, PURPOSE_TEST, job->contest, arena);
    order->id = job->match_id;
    if (!lineup_seat_opponent(order, job->contest, arena, error) ||
        !lineup_find_current(job->contest, job->participant, arena, upload, error)) {
        return false;
    }
    uint64_t side = hash_bytes(job->match_id, MATCH_ID_SIZE) % (uint64_t)lineup_side_count(order);
    lineup_seat(order, (int)side, job->contest, upload, arena);
    return true;
}

static bool prepare(struct job *job, struct order *order, struct arena *arena,
                    struct error *error) {
    struct upload upload;
    return line_up(job, order, &upload, arena, error) &&
           (upload.version || error_set(error, ERROR_NOT_FOUND, "no upload has passed its trial"));
}

static bool keep(struct job *job, struct room *room, struct error *error) {
    struct store *store = job->contest->store;
    if (!store_begin(store, error)) {
        return false;
    }
    bool written =
        store_remove_match(store, job->match_id, error) && room_keep(room, true, error) &&
        store_prune_matches(store, job->participant, PURPOSE_TEST, CONTEST_KEPT_MATCHES, error);
    return room_settle(room, store_end(store, written, error));
}

// What the host says of its own failure is for the admin.
static bool give_up(struct job *job, const struct error *cause) {
    struct arena arena = {0};
    struct stored_match match;
    struct result result;
    struct error error;
    bool ended = store_find_match(job->contest->store, job->match_id, &arena, &match, &error);
    if (ended) {
        result_of_abort(&result, match.seat_count, match.team_count, 0,
                        cause->code == ERROR_NOT_FOUND ? cause->message : ROOM_HOST_FAULT);
        result.host_failed = true;
        match.result = &result;
        match.status = STATUS_ABORTED;
        match.ended_ms = clock_epoch_ms();
        ended = store_update_match(job->contest->store, &match, &error);
    }
    arena_free(&arena);
    return ended || error.code == ERROR_NOT_FOUND;
}

static const struct job_kind TEST = {PURPOSE_TEST, describe, prepare, keep, give_up};

bool test_request(struct contest *contest, int participant, char id[MATCH_ID_SIZE + 1],
                  struct error *error) {
    struct job job = {&TEST, contest, .participant = participant};
    secret_make(job.match_id, MATCH_ID_SIZE);
    memcpy(id, job.match_id, sizeof job.match_id);
    struct arena arena = {0};
    struct order order;
    struct upload upload;
    bool stored = line_up(&job, &order, &upload, &arena, error);
    if (stored && !upload.version && !queue_count(contest->queue, PURPOSE_TRIAL, participant)) {
        stored = error_set(error, ERROR_REFUSED, "there is nothing to test: upload a bot first");
    }
    if (stored) {
        struct stored_match match = order_describe(&order, &arena);
        stored = store_add_match(contest->store, &match, error);
    }
    if (stored) {
        queue_add(contest->queue, &job);
    }
    arena_free(&arena);
    return stored;
}

static int owner_of(const struct stored_match *match) {
    int owner = 0;
    for (int seat = 1; seat <= match->seat_count && !owner; seat++) {
        owner = match->seats[seat].participant;
    }
    return owner;
}

// Any other match that waited has been aborted. Pages come newest first.
bool tests_resume(struct contest *contest, struct error *error) {
    struct match_filter filter = {.statuses = 1U << STATUS_WAITING};
    struct match_page page = {.count = MATCH_PAGE_SIZE};
    struct arena arena = {0};
    struct buffer jobs = {0};
    bool listed = true;
    while (listed && page.count == MATCH_PAGE_SIZE) {
        listed = store_list_matches(contest->store, &filter, &arena, &page, error);
        for (int i = 0; listed && i < page.count; i++) {
            struct job job = {&TEST, .participant = owner_of(&page.matches[i])};
            memcpy(job.match_id, page.matches[i].id, sizeof job.match_id);
            buffer_append(&jobs, &job, sizeof job);
            filter.before = page.matches[i].number;
        }
    }
    for (size_t left = BUFFER_COUNT(&jobs, struct job); left > 0; left--) {
        queue_add(contest->queue, &BUFFER_ITEMS(&jobs, struct job)[left - 1]);
    }
    buffer_free(&jobs);
    arena_free(&arena);
    return listed;
}
