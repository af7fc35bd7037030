#include "server/contest/queue.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/contest/lease.h"
#include "server/contest/season.h"

struct queue *queue_open(struct contest *contest) {
    struct queue *queue = memory_zeroed(sizeof *queue);
    queue->contest = contest;
    TAILQ_INIT(&queue->waiting);
    TAILQ_INIT(&queue->running);
    uv_timer_init(contest->server->loop, &queue->timer);
    queue->timer.data = queue;
    return queue;
}

static bool is_errand(const struct job *job) {
    return job->kind->purpose != PURPOSE_ROUND;
}

static int count_in(const struct jobs *jobs, enum purpose purpose, int participant) {
    int count = 0;
    for (const struct job *job = TAILQ_FIRST(jobs); job; job = TAILQ_NEXT(job, link)) {
        count +=
            job->kind->purpose == purpose && (participant < 0 || job->participant == participant);
    }
    return count;
}

int queue_count(const struct queue *queue, enum purpose purpose, int participant) {
    return count_in(&queue->waiting, purpose, participant) +
           count_in(&queue->running, purpose, participant);
}

static int count_errands(const struct jobs *jobs, int participant) {
    return count_in(jobs, PURPOSE_TRIAL, participant) + count_in(jobs, PURPOSE_TEST, participant);
}

static void report(const struct job *job, const char *reason, const char *match_id) {
    struct arena arena = {0};
    contest_report(job->contest, job->kind->describe(job, &arena), reason, match_id);
    arena_free(&arena);
}

// It goes back to the front, so that its participant's later errands stay behind it.
static void set_back(struct queue *queue, struct job *job, const struct error *cause) {
    if (cause->code == ERROR_FULL) {
        queue->hindrance = *cause;
        queue->held_until = clock_now() + QUEUE_FULL_MS * CLOCK_MILLISECOND;
    } else if (cause->code != ERROR_NOT_FOUND) {
        job->attempts++;
        report(job, cause->message, NULL);
    }
    bool exhausted = cause->code == ERROR_NOT_FOUND ||
                     (cause->code != ERROR_FULL && job->attempts % QUEUE_ATTEMPTS == 0);
    if (exhausted && job->kind->give_up(job, cause)) {
        free(job);
        return;
    }
    int pauses = exhausted ? QUEUE_ATTEMPTS : job->attempts % QUEUE_ATTEMPTS;
    job->due = clock_now() + QUEUE_RETRY_MS * CLOCK_MILLISECOND * pauses;
    TAILQ_INSERT_HEAD(&queue->waiting, job, link);
}

// A round's match is played again. What it lacked may have been approved while it ran.
static void await_approval(struct queue *queue, struct job *job, const char *reason) {
    if (job->approval_count == queue->contest->approval_count) {
        season_pause(queue->contest->season, reason);
    }
    TAILQ_INSERT_HEAD(&queue->waiting, job, link);
}

static void stop_running(struct queue *queue, struct job *job) {
    TAILQ_REMOVE(&queue->running, job, link);
    lease_end(job);
    job->room = NULL;
}

static void hear_end(void *data, struct room *room) {
    struct job *job = data;
    struct queue *queue = job->contest->queue;
    const struct result *result = room->match.result;
    struct error error;
    error_set(&error, ERROR_SYSTEM, "%s", room->fault ? room->fault : result->reason);
    if (job->lease) {
        error_prefix(&error, "on the worker %s: ", job->lease->shift->name);
    }
    stop_running(queue, job);
    if (job->withdrawn) {
        free(job);
    } else if (job->reclaimed) {
        job->reclaimed = false;
        TAILQ_INSERT_HEAD(&queue->waiting, job, link);
    } else if (result->unapproved) {
        await_approval(queue, job, result->reason);
    } else if (!result->host_failed && job->kind->keep(job, room, &error)) {
        if (result->end == END_ABORTED && room->match.number) {
            report(job, result->reason, room->match.id);
        }
        free(job);
    } else {
        set_back(queue, job, &error);
    }
    queue_stir(queue);
}

// While it was offered, its round may have been paused, or the disk have filled.
bool queue_prepare(struct job *job, struct order *order, struct arena *arena, struct error *error) {
    struct queue *queue = job->contest->queue;
    bool is_due = queue->hindrance.code == ERROR_NONE &&
                  (is_errand(job) || season_is_playing(job->contest->season));
    if (is_due && job->kind->prepare(job, order, arena, error)) {
        return true;
    }
    stop_running(queue, job);
    queue_stir(queue);
    if (is_due) {
        set_back(queue, job, error);
    } else {
        TAILQ_INSERT_HEAD(&queue->waiting, job, link);
    }
    return error_set(error, ERROR_REFUSED, "the job cannot be played now");
}

void queue_open_room(struct job *job, struct order *order) {
    order->patron.hear_end = hear_end;
    order->patron.data = job;
    job->approval_count = job->contest->approval_count;
    job->room = room_open_for_patron(job->contest->server, order);
    room_review(job->room);
}

// Each worker keeps one lane for errands. When those are taken, an errand goes where any job does.
static enum track choose_track(const struct queue *queue, const struct job *job) {
    int free_lanes = is_errand(job) ? queue->contest->fleet->working : 0;
    for (const struct job *other = TAILQ_FIRST(&queue->running); other && free_lanes > 0;
         other = TAILQ_NEXT(other, link)) {
        free_lanes -= other->lease && other->lease->track == TRACK_ERRANDS;
    }
    return free_lanes > 0 ? TRACK_ERRANDS : TRACK_ANY;
}

static bool start(struct queue *queue, struct job *job) {
    TAILQ_REMOVE(&queue->waiting, job, link);
    TAILQ_INSERT_TAIL(&queue->running, job, link);
    if (queue->contest->fleet) {
        lease_offer(job, choose_track(queue, job));
        return true;
    }
    struct arena arena = {0};
    struct order order;
    bool prepared = queue_prepare(job, &order, &arena, &(struct error){0});
    if (prepared) {
        queue_open_room(job, &order);
    }
    arena_free(&arena);
    return prepared;
}

static bool is_behind_own(const struct queue *queue, const struct job *job) {
    const struct job *other = TAILQ_FIRST(&queue->waiting);
    while (other != job && !(is_errand(other) && other->participant == job->participant)) {
        other = TAILQ_NEXT(other, link);
    }
    return other != job || count_errands(&queue->running, job->participant) > 0;
}

static struct job *find_due(const struct queue *queue, bool errand, int64_t now) {
    struct job *job = TAILQ_FIRST(&queue->waiting);
    while (job &&
           (is_errand(job) != errand || job->due > now || (errand && is_behind_own(queue, job)))) {
        job = TAILQ_NEXT(job, link);
    }
    return job;
}

// How many jobs may run at once.
struct allowance {
    int errands, matches, all;
};

// A fleet is offered twice what it can play, so that a lane never waits for its next ticket. What a
// draining worker still plays must not use that up.
static struct allowance allowance_of(const struct contest *contest) {
    const struct fleet *fleet = contest->fleet;
    if (!fleet) {
        int workers = contest->server->settings.worker_count;
        return (struct allowance){workers, workers, workers + 1};
    }
    int matches = 2 * fleet->lanes + fleet->draining_lanes + QUEUE_SPARE_OFFERS;
    return (struct allowance){fleet->lanes + 1, matches, matches + fleet->working + 1};
}

static struct job *choose(struct queue *queue, int64_t now) {
    struct season *season = queue->contest->season;
    struct allowance allowed = allowance_of(queue->contest);
    int errands = count_errands(&queue->running, -1);
    if (errands + count_in(&queue->running, PURPOSE_ROUND, -1) >= allowed.all) {
        return NULL;
    }
    struct job *job = errands < allowed.errands ? find_due(queue, true, now) : NULL;
    if (job || !season_is_playing(season)) {
        return job;
    }
    if (queue_count(queue, PURPOSE_ROUND, -1) < allowed.matches) {
        season_deal(season);
    }
    return find_due(queue, false, now);
}

static void dispatch(uv_timer_t *timer);

static void wake_for_retries(struct queue *queue, int64_t now) {
    int64_t next = CLOCK_NEVER;
    for (const struct job *job = TAILQ_FIRST(&queue->waiting); job; job = TAILQ_NEXT(job, link)) {
        next = job->due > now && job->due < next ? job->due : next;
    }
    if (next != CLOCK_NEVER && !uv_is_active((uv_handle_t *)&queue->timer)) {
        uv_timer_start(&queue->timer, dispatch, (uint64_t)clock_milliseconds_until(next) + 1, 0);
    }
}

static void dispatch(uv_timer_t *timer) {
    struct queue *queue = timer->data;
    int64_t now = clock_now();
    if (now < queue->held_until || !contest_check_work(queue->contest, 0, &queue->hindrance)) {
        return; // The contest's pulse tries again.
    }
    queue->hindrance.code = ERROR_NONE;
    for (struct job *job; now >= queue->held_until && (job = choose(queue, now));) {
        if (!start(queue, job)) {
            queue_stir(queue);
            return;
        }
    }
    wake_for_retries(queue, now);
}

// Not at once: a timer that keeps starting itself so would hold up the whole loop.
void queue_stir(struct queue *queue) {
    if (!queue->stopped &&
        (!uv_is_active((uv_handle_t *)&queue->timer) || uv_timer_get_due_in(&queue->timer) > 1)) {
        uv_timer_start(&queue->timer, dispatch, 1, 0);
    }
}

void queue_add(struct queue *queue, const struct job *job) {
    if (queue->stopped) {
        return;
    }
    struct job *copy = memory_zeroed(sizeof *copy);
    *copy = *job;
    copy->contest = queue->contest;
    TAILQ_INSERT_TAIL(&queue->waiting, copy, link);
    queue_stir(queue);
}

static void exhaust_round_in(const struct jobs *jobs) {
    for (struct job *job = TAILQ_FIRST(jobs); job; job = TAILQ_NEXT(job, link)) {
        if (!is_errand(job) && job->attempts > 0 && job->attempts < QUEUE_ATTEMPTS) {
            job->attempts = QUEUE_ATTEMPTS;
        }
    }
}

void queue_exhaust_round(struct queue *queue) {
    exhaust_round_in(&queue->waiting);
    exhaust_round_in(&queue->running);
}

static void withdraw(struct queue *queue, bool errands_too, const char *reason) {
    for (struct job *job = TAILQ_FIRST(&queue->waiting), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (errands_too || !is_errand(job)) {
            TAILQ_REMOVE(&queue->waiting, job, link);
            free(job);
        }
    }
    for (struct job *job = TAILQ_FIRST(&queue->running), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        job->withdrawn = errands_too || !is_errand(job);
        if (job->withdrawn && job->room) {
            room_abort(job->room, reason, true);
        } else if (job->withdrawn) {
            stop_running(queue, job);
            free(job);
        }
    }
}

void queue_withdraw_round(struct queue *queue) {
    withdraw(queue, false, "the round was cancelled");
}

void queue_stop(struct queue *queue) {
    queue->stopped = true;
    withdraw(queue, true, "the server stopped");
    uv_close((uv_handle_t *)&queue->timer, NULL);
}
