// The queue: runs jobs, each of which is one match on a worker of its own.
//
// The store is the truth. A job leaves no trace there until its match has ended, and then all of
// it in one transaction. So a job that was lost is simply made again, and none counts twice.
//
// Trials and tests are errands. They go before a round's matches, and have one worker more, so a
// round never keeps them waiting; but they leave the round one. A participant's go in order.
//
// With a fleet, a job that is started is only offered, and its room opens once a worker takes it.
#pragma once

#include <sys/queue.h>

#include "contest/tournament.h"
#include "server/contest/contest.h"
#include "server/room.h"

enum {
    QUEUE_ATTEMPTS = 4,     // At a job that the host fails, before its kind is asked what to do.
    QUEUE_RETRY_MS = 250,   // This long before the second, twice that before the third, and so on.
    QUEUE_FULL_MS = 2000,   // Nothing starts for so long once a result has not fitted on the disk.
    QUEUE_SPARE_OFFERS = 4, // Of a round's matches, beyond two for each of a fleet's lanes.
    QUEUE_MAX_OWN = 3,      // Errands of one kind that a participant may have.
};

struct job;

struct job_kind {
    enum purpose purpose;
    const char *(*describe)(const struct job *job, struct arena *arena);

    // Makes the order for its room. ERROR_NOT_FOUND means that there is nothing to play.
    bool (*prepare)(struct job *job, struct order *order, struct arena *arena, struct error *error);

    // Stores what came of it. The match may have been aborted, but not through the host.
    bool (*keep)(struct job *job, struct room *room, struct error *error);

    // When it has nothing to play, and after each QUEUE_ATTEMPTS failures. Returns whether that is
    // the end of the job.
    bool (*give_up)(struct job *job, const struct error *cause);
};

struct job {
    const struct job_kind *kind;
    struct contest *contest;
    int participant;                  // Of an errand.
    int version;                      // Of a trial.
    char match_id[MATCH_ID_SIZE + 1]; // Of a test.
    struct pairing pairing;           // Of a round's match.

    // The queue's.
    int attempts;
    int64_t due;
    int64_t approval_count;          // The contest's, as it started.
    struct room *room;               // While it runs.
    struct lease *lease;             // The same and while it is offered, if there is a fleet.
    char failed_by[SECRET_SIZE + 1]; // The shift that did so last.
    bool withdrawn;
    bool reclaimed; // From a worker that has left, which is no failure.
    TAILQ_ENTRY(job) link;
};

TAILQ_HEAD(jobs, job);

struct queue {
    struct contest *contest;
    struct jobs waiting, running; // Those that are offered count as running.
    uv_timer_t timer;
    int64_t held_until;
    struct error hindrance; // Why nothing starts, if that is so.
    bool stopped;
};

struct queue *queue_open(struct contest *contest);

// Forgets every job. Free the queue once the loop has run.
void queue_stop(struct queue *queue);

// The job is copied.
void queue_add(struct queue *queue, const struct job *job);

// Starts what can be started, soon, from the loop.
void queue_stir(struct queue *queue);

// The two halves of starting a job that is listed as running. If the first fails, the job has been
// set back. After the second, it may have ended already.
bool queue_prepare(struct job *job, struct order *order, struct arena *arena, struct error *error);
void queue_open_room(struct job *job, struct order *order);

// Those that wait or run. A negative participant is anybody.
int queue_count(const struct queue *queue, enum purpose purpose, int participant);

// The round's jobs that have failed count as having had their first QUEUE_ATTEMPTS.
void queue_exhaust_round(struct queue *queue);

// Forgets the round's jobs, and aborts their matches.
void queue_withdraw_round(struct queue *queue);
