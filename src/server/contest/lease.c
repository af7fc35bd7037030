#include "server/contest/lease.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "queue/assignment.h"
#include "server/tape.h"

void lease_offer(struct job *job, enum track track) {
    struct lease *lease = job->lease = memory_zeroed(sizeof *lease);
    secret_make(lease->ticket, TICKET_SIZE);
    lease->track = track;
    lease->heard_at = clock_now();
    board_post(job->contest->fleet->board, track, lease->ticket);
}

void lease_end(struct job *job) {
    struct lease *lease = job->lease;
    if (!lease) {
        return;
    }
    if (!lease->shift) {
        board_strike(job->contest->fleet->board, lease->ticket);
    } else if (!job->room->match.result->host_failed) {
        lease->shift->finished++;
    } else if (!job->withdrawn && !job->reclaimed) {
        lease->shift->failed++;
        memcpy(job->failed_by, lease->shift->id, sizeof job->failed_by);
    }
    if (job->room) {
        job->room->berth.outbox = NULL;
    }
    buffer_free(&lease->assignment);
    buffer_free(&lease->inbox);
    buffer_free(&lease->outbox);
    arena_free(&lease->arena);
    free(lease);
    job->lease = NULL;
}

struct job *lease_find(const struct queue *queue, const char *ticket, const struct shift *shift) {
    struct job *job = TAILQ_FIRST(&queue->running);
    while (job && (job->lease->shift != shift || strcmp(job->lease->ticket, ticket) != 0)) {
        job = TAILQ_NEXT(job, link);
    }
    return job;
}

static bool check_fit(struct job *job, const struct order *order, const struct shift *shift,
                      struct error *error) {
    struct lease *lease = job->lease;
    for (int seat = 1; seat <= order->seat_count; seat++) {
        const char *language = order->seats[seat].language;
        if (language && !shift_has_language(shift, language)) {
            lease->lacked = lease->lacked ? lease->lacked : arena_string(&lease->arena, language);
            return error_set(error, ERROR_MISMATCH, "the job needs %s", language);
        }
    }
    bool shunned = strcmp(job->failed_by, shift->id) == 0 && job->contest->fleet->working > 1 &&
                   clock_now() - lease->heard_at < LEASE_SHUN_MS * CLOCK_MILLISECOND;
    return !shunned || error_set(error, ERROR_MISMATCH, "this worker has just failed the job");
}

static struct buffer *book(void *data, const struct room *room, const struct booking *booking) {
    struct lease *lease = ((struct job *)data)->lease;
    const struct edition *edition = room->edition;
    bool is_lone = strcmp(edition->path, edition->contents.copy) != 0;
    struct assignment assignment = {edition->version, is_lone ? disk_name_of(edition->path) : "",
                                    edition->location, edition->trusted, *booking};
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        if (lease->digests[seat]) {
            assignment.booking.seats[seat].path =
                arena_format(&lease->arena, "%s/%s", lease->digests[seat],
                             disk_name_of(booking->seats[seat].path));
        }
    }
    assignment_encode(&lease->assignment, &assignment);
    return &lease->outbox;
}

static void grant(struct job *job, struct order *order, struct shift *shift, const char *claim) {
    struct lease *lease = job->lease;
    board_strike(job->contest->fleet->board, lease->ticket);
    lease->shift = shift;
    lease->heard_at = clock_now();
    lease->claim = claim ? arena_string(&lease->arena, claim) : NULL;
    for (int seat = 1; seat <= order->seat_count; seat++) {
        const char *digest = order->seats[seat].digest;
        lease->digests[seat] = digest ? arena_string(&lease->arena, digest) : NULL;
    }
    order->patron.book = book;
    queue_open_room(job, order);
}

bool lease_redeem(struct job *job, struct shift *shift, const char *claim, struct error *error) {
    struct arena arena = {0};
    struct order order;
    bool granted =
        queue_prepare(job, &order, &arena, error) && check_fit(job, &order, shift, error);
    if (granted) {
        grant(job, &order, shift, claim);
    }
    arena_free(&arena);
    return granted;
}

bool lease_hear_again(struct lease *lease, const char *claim) {
    bool same = claim && lease->claim && strcmp(claim, lease->claim) == 0;
    lease->heard_at = same ? clock_now() : lease->heard_at;
    return same;
}

// The last note frees the lease, so they are read from a buffer that is not the lease's.
static void deliver(struct job *job, struct span bytes) {
    struct room *room = job->room;
    struct lease *lease = job->lease;
    struct buffer inbox = lease->inbox;
    lease->inbox = (struct buffer){0};
    lease->received += bytes.size;
    buffer_append(&inbox, bytes.bytes, bytes.size);
    struct reader reader = reader_of(buffer_span(&inbox));
    for (struct note note; room->phase != PHASE_FINISHED && note_read(&reader, &note);) {
        room->berth.hear(room, &note);
    }
    if (reader.failed) {
        room_abort(room, "the worker sent a damaged report", true);
    }
    if (room->phase == PHASE_FINISHED) {
        buffer_free(&inbox);
    } else {
        buffer_drop_front(&inbox, inbox.size - reader.left);
        lease->inbox = inbox;
    }
}

bool lease_hear(struct job *job, const struct report *report, struct buffer *out,
                struct error *error) {
    struct lease *lease = job->lease;
    const struct room *room = job->room;
    if (report->from > lease->received || report->heard < lease->confirmed ||
        report->heard - lease->confirmed > lease->outbox.size) {
        return error_set(error, ERROR_VALUE, "the report does not follow from the last");
    }
    buffer_drop_front(&lease->outbox, report->heard - lease->confirmed);
    lease->confirmed = report->heard;
    lease->heard_at = clock_now();
    struct reader notes = reader_of(report->notes);
    reader_bytes(&notes, lease->received - report->from); // The last answer may have been lost.
    deliver(job, reader_bytes(&notes, notes.left));
    buffer_byte(out, room->watcher_count > 0 || tape_viewer_count(room->tape) > 0);
    if (room->phase != PHASE_FINISHED) {
        buffer_append(out, lease->outbox.bytes, lease->outbox.size);
    }
    return true;
}

void leases_renew_loading(struct queue *queue, const struct shift *shift) {
    for (struct job *job = TAILQ_FIRST(&queue->running); job; job = TAILQ_NEXT(job, link)) {
        if (job->lease->shift == shift && job->room->phase == PHASE_LOADING) {
            job->lease->heard_at = clock_now();
        }
    }
}

void leases_expire(struct queue *queue, int64_t silent_since) {
    for (struct job *job = TAILQ_FIRST(&queue->running), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job->lease->shift && job->lease->heard_at < silent_since) {
            job->room->fault = "it has fallen silent";
            room_abort(job->room, ROOM_HOST_FAULT, true);
        }
    }
}

void leases_reclaim(struct queue *queue, const struct shift *shift) {
    for (struct job *job = TAILQ_FIRST(&queue->running), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job->lease->shift == shift) {
            job->reclaimed = true;
            room_abort(job->room, "its worker has left", true);
        }
    }
}

bool leases_check(const struct queue *queue, struct error *error) {
    for (const struct job *job = TAILQ_FIRST(&queue->running); job; job = TAILQ_NEXT(job, link)) {
        const char *lacked = job->lease->shift ? NULL : job->lease->lacked;
        if (lacked && !fleet_has_language(job->contest->fleet, lacked)) {
            return error_set(error, ERROR_NOT_FOUND, "no worker has %s", lacked);
        }
    }
    return true;
}
