// A tournament's matches: handed to workers, played there, and taken back.
#include "cli/tournament.h"

#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/output.h"
#include "runner/pool.h"
#include "runner/worker.h"

enum {
    MAX_ATTEMPTS = 4,     // At a match that the host fails.
    RETRY_PAUSE_MS = 50,  // This long before the second, twice that before the third, and so on.
    MAX_GIVEN_UP = 5,     // After so many such matches, the tournament stops.
    MAX_ABORTS_TOLD = 10, // In full. Of any more, only the seeds, up to the next limit.
    MAX_ABORTS_LISTED = 100,
};

// A match on its way through the pool. A quick one touches only a few of its cache lines.
struct bout {
    int attempts;
    bool failed;     // Whether `failure` is set.
    uint64_t missed; // The seats whose entry of `misses` is set.
    struct pairing pairing;
    struct result result;
    struct error failure; // Of its replay.
    struct miss misses[]; // Each seat's first, from seat 1.
};

static const char *replay_name(struct event *event, const struct pairing *pairing) {
    return arena_format(&event->scratch, "%" PRIu64 ".replay", pairing->number);
}

// Prints are left to the replays: those of many matches at once could not be read.
void event_hear(void *data, const struct remark *remark) {
    struct bout *bout = ((struct event *)data)->bout;
    if (remark->kind != REMARK_MISS || bout->missed & seat_bit(remark->seat)) {
        return;
    }
    struct miss *miss = &bout->misses[remark->seat - 1];
    size_t size = 0;
    while (size < remark->text.size && remark->text.bytes[size] != '\n' &&
           size + 1 < sizeof miss->reason) {
        size++;
    }
    *miss = (struct miss){.tick = remark->tick};
    memcpy(miss->reason, remark->text.bytes, size);
    text_mend(miss->reason, size);
    bout->missed |= seat_bit(remark->seat);
}

static bool next(void *data, void *task) {
    struct event *event = data;
    struct bout *bout = task;
    bout->attempts = 0;
    return tournament_next(event->tournament, &bout->pairing);
}

static void work(void *data, void *task) {
    struct event *event = data;
    struct bout *bout = task;
    if (bout->attempts > 0) {
        poll(NULL, 0, RETRY_PAUSE_MS * bout->attempts);
    }
    arena_reset(&event->scratch);
    event->bout = bout;
    bout->missed = 0;
    struct fixture fixture = {.seed = event_seed(event, &bout->pairing)};
    if (event->folder) {
        fixture.replay_path = arena_format(&event->scratch, "%s/%s", event->folder,
                                           replay_name(event, &bout->pairing));
    }
    roster_seat(&event->roster, bout->pairing.entrants, &fixture);
    runner_play(event->runner, fixture);

    result_copy(&bout->result, runner_result(event->runner));
    bout->failed = runner_failure(event->runner);
    if (bout->failed) {
        bout->failure = *runner_failure(event->runner);
    }
}

static void release(void *data) {
    roster_close(&((struct event *)data)->roster);
}

static void lose(void *data, void *task, const struct watch *watch, int status) {
    const struct plan *plan = &((struct event *)data)->session.plan;
    struct bout *bout = task;
    bout->failed = false;
    worker_report_loss(watch, status, plan->seat_count, plan_team_count(plan), &bout->result);
}

// A full disk leaves no half of a line.
static void append_to_list(struct event *event, struct span line) {
    off_t end = lseek(event->list, 0, SEEK_END);
    if (!disk_write_all(event->list, line)) {
        error_system(&event->failure, "cannot write %s/%s", event->folder, EVENT_LIST_NAME);
        if (ftruncate(event->list, end) != 0) {
            error_append(&event->failure, "; its last line is cut short");
        }
    }
}

// A line as from `fray match --json`, with the replay's name and each seat's entrant.
static void list_match(struct event *event, const struct bout *bout) {
    const char *names[FRAY_MAX_SEATS];
    struct buffer line = {0};
    buffer_text(&line, "{\"game\":");
    json_write_text(&line, event->session.game->rules.game->name);
    json_member_text(&line, "seed", event_seed(event, &bout->pairing));
    buffer_format(&line, ",\"replay\":\"%s\",\"entrants\":[", replay_name(event, &bout->pairing));
    for (int seat = 1; seat <= bout->result.seat_count; seat++) {
        int entrant = event_entrant(event, &bout->pairing, seat);
        names[seat - 1] = roster_name(&event->roster, entrant);
        json_write_comma(&line);
        json_write_integer(&line, entrant + 1);
    }
    buffer_byte(&line, ']');
    result_write_json(&line, &bout->result, names);
    buffer_text(&line, "}\n");
    append_to_list(event, buffer_span(&line));
    buffer_free(&line);
}

static void note_misses(struct event *event, const struct bout *bout) {
    for (int seat = 1; seat <= bout->result.seat_count; seat++) {
        int entrant = event_entrant(event, &bout->pairing, seat);
        if (entrant == TOURNAMENT_STAND_IN || !(bout->missed & seat_bit(seat))) {
            continue;
        }
        struct conduct *conduct = &event->conducts[entrant];
        if (conduct->missed == 0) {
            progress_clear(&event->progress);
            output_message("%s missed a turn: %s", event->names[entrant],
                           bout->misses[seat - 1].reason);
        }
        if (conduct->missed == 0 || bout->pairing.number < conduct->pairing.number) {
            conduct->first = bout->misses[seat - 1];
            conduct->pairing = bout->pairing;
        }
        conduct->missed += bout->result.seats[seat].missed;
    }
}

static void tell_abort(struct event *event, const struct bout *bout) {
    const char *game = event->session.game->rules.game->name;
    const char *seed = event_seed(event, &bout->pairing);
    progress_clear(&event->progress);
    if (++event->aborted <= MAX_ABORTS_TOLD) {
        output_message("fray: %s was aborted at tick %u, with seed %s:\n%s\n  %s", game,
                       bout->result.ticks, seed, bout->result.reason,
                       event_command(event, &bout->pairing));
    } else if (event->aborted <= MAX_ABORTS_LISTED) {
        output_message("fray: %s was aborted at tick %u, with seed %s", game, bout->result.ticks,
                       seed);
    } else if (event->aborted == MAX_ABORTS_LISTED + 1) {
        output_message("fray: further aborted matches are only counted");
    }
}

static void give_up(struct event *event, const struct bout *bout) {
    progress_clear(&event->progress);
    output_message("fray: gave up the match with seed %s after %d attempts: %s",
                   event_seed(event, &bout->pairing), MAX_ATTEMPTS, bout->result.reason);
    if (++event->given_up == MAX_GIVEN_UP) {
        error_set(&event->failure, ERROR_SYSTEM, "stopped, because the host keeps failing");
    }
}

static enum pool_verdict take(void *data, void *task) {
    struct event *event = data;
    struct bout *bout = task;
    arena_reset(&event->scratch);
    if (bout->result.host_failed && ++bout->attempts < MAX_ATTEMPTS) {
        return POOL_AGAIN;
    }
    double scores[FRAY_MAX_SEATS];
    bool counts = bout->result.end != END_ABORTED;
    if (counts) {
        tournament_score_sides(&bout->result, scores);
        note_misses(event, bout);
    } else {
        (bout->result.host_failed ? give_up : tell_abort)(event, bout);
    }
    tournament_report(event->tournament, bout->pairing.number, counts ? scores : NULL);
    event->progress.done++;
    if (event->folder) {
        list_match(event, bout);
    }
    if (bout->failed) {
        event->failure = bout->failure;
    }
    return event->failure.code == ERROR_NONE ? POOL_DONE : POOL_STOP;
}

static void pulse(void *data) {
    progress_show(&((struct event *)data)->progress);
}

void event_play(struct event *event) {
    struct pool pool = {
        .jobs = event->session.jobs,
        .task_size = sizeof(struct bout) + (size_t)event->roster.seat_count * sizeof(struct miss),
        .data = event,
        .next = next,
        .work = work,
        .release = release,
        .lose = lose,
        .take = take,
        .pulse = pulse,
    };
    pool_run(&pool, &event->failure);
}
