#include "worker/lane.h"

#include <stdio.h>

#include "base/clock.h"
#include "worker/stint.h"

enum {
    GLANCE_MS = 100,
    RECONNECT_MS = 500,
    FIRST_REST_MS = 250, // After a failure. It doubles with each that follows, so that a broken
    MAX_DOUBLINGS = 7,   // worker, which is the quickest, does not get every job.
    IDLE_SECONDS = 60,   // Then the venue is let go.
};

static void rest(const struct lane *lane, int milliseconds) {
    for (; milliseconds > 0 && !lane->outpost->draining; milliseconds -= GLANCE_MS) {
        uv_sleep(GLANCE_MS);
    }
}

static void play(struct lane *lane, const char *job) {
    struct error error;
    bool played = stint_play(&lane->stage, &lane->uplink, job, &error);
    lane->idle_since = clock_now();
    if (played) {
        lane->failures = 0;
    } else if (error.code == ERROR_NOT_FOUND || error.code == ERROR_BUSY) {
        outpost_log(lane->outpost, "a job is dropped: %s", error.message);
    } else {
        outpost_log(lane->outpost, "a job has failed: %s", error.message);
        rest(lane, FIRST_REST_MS << lane->failures);
        lane->failures += lane->failures < MAX_DOUBLINGS;
    }
}

// The server may have granted a request that was not answered, so the same one is made again.
static bool claim(struct lane *lane, const char *job) {
    char name[SECRET_SIZE + 1];
    secret_make(name, SECRET_SIZE);
    struct buffer path = {0};
    buffer_format(&path, "%s?claim=%s", job, name);
    bool granted = uplink_insist(&lane->uplink, "POST", buffer_string(&path), (struct span){0},
                                 &(struct error){0});
    buffer_free(&path);
    return granted;
}

// Once the server has answered for a ticket, it is the server that sees to the job.
static void redeem(struct lane *lane) {
    char job[sizeof "/jobs/" + TICKET_SIZE];
    snprintf(job, sizeof job, "/jobs/%s", lane->inbox.ticket);
    bool granted = !lane->outpost->draining && claim(lane, job);
    if (granted || (!lane->outpost->draining && lane->uplink.status == WORK_VOID)) {
        inbox_acknowledge(&lane->inbox);
    } else {
        inbox_hand_back(&lane->inbox);
        rest(lane, lane->uplink.status == WORK_UNFIT ? 0 : GLANCE_MS);
    }
    if (granted) {
        play(lane, job);
    }
}

// All lanes see the same, and only the first says so.
static void take_ticket(struct lane *lane) {
    struct error error;
    bool taken = inbox_take(&lane->inbox, &error);
    bool lost = !taken && error.code != ERROR_NOT_FOUND;
    if (atomic_exchange(&lane->outpost->queue_lost, lost) != lost) {
        outpost_log(lane->outpost, "%s", lost ? error.message : "NATS is in reach");
    }
    if (taken) {
        redeem(lane);
    } else if (lost) {
        rest(lane, RECONNECT_MS);
    }
}

static void run(void *data) {
    struct lane *lane = data;
    while (!lane->outpost->draining) {
        if (lane->outpost->in_touch) {
            take_ticket(lane);
        } else {
            rest(lane, GLANCE_MS);
        }
        if (clock_now() - lane->idle_since > IDLE_SECONDS * CLOCK_SECOND) {
            stage_clear(&lane->stage);
        }
    }
    stage_clear(&lane->stage);
    inbox_close(&lane->inbox);
    nats_ReleaseThreadMemory();
    lane->outpost->running_lanes--;
}

bool lane_start(struct lane *lane, struct outpost *outpost, enum track track, struct error *error) {
    lane->outpost = outpost;
    lane->inbox = (struct inbox){&outpost->settings.queue, outpost->stream, .track = track};
    if (!uplink_open(&lane->uplink, outpost, error)) {
        return false;
    }
    outpost->running_lanes++;
    lane->started = uv_thread_create(&lane->thread, run, lane) == 0;
    outpost->running_lanes -= !lane->started;
    return lane->started || error_set(error, ERROR_SYSTEM, "cannot start a thread");
}

void lane_join(struct lane *lane) {
    if (lane->started) {
        uv_thread_join(&lane->thread);
    }
    uplink_close(&lane->uplink);
}
