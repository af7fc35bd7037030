// A trial: an upload is built, and plays a short match against the house bot.
#include "server/contest/jobs.h"

#include "runner/trial.h"
#include "server/contest/lineup.h"

static const char *describe(const struct job *job, struct arena *arena) {
    return arena_format(arena, "the trial of %s, version %d", lineup_name(job->participant, arena),
                        job->version);
}

static bool prepare(struct job *job, struct order *order, struct arena *arena,
                    struct error *error) {
    struct upload upload;
    if (!store_find_upload(job->contest->store, job->participant, job->version, arena, &upload,
                           error)) {
        return false;
    }
    lineup_begin_practice(order, PURPOSE_TRIAL, job->contest, arena);
    lineup_seat(order, TRIAL_SEAT - 1, job->contest, &upload, arena);
    order->max_ticks = order->max_ticks < TRIAL_MAX_TICKS ? order->max_ticks : TRIAL_MAX_TICKS;
    return true;
}

// A bot that did not build has no match. With no verdict, the game has taken the worker down.
static bool keep(struct job *job, struct room *room, struct error *error) {
    struct store *store = job->contest->store;
    const struct verdict_note *verdict = &room->verdict;
    bool has_match = !verdict->log || verdict->language;
    struct upload upload = {
        .participant = job->participant,
        .version = job->version,
        .status = verdict->passed ? UPLOAD_READY : UPLOAD_FAILED,
        .language = verdict->language,
        .trial = has_match ? room->match.id : NULL,
    };
    if (!store_begin(store, error)) {
        return false;
    }
    bool written =
        store_judge_upload(store, &upload, verdict->log ? verdict->log : TRIAL_GAME_FAULT, error) &&
        (!has_match || room_keep(room, true, error)) &&
        store_prune_matches(store, job->participant, PURPOSE_TRIAL, CONTEST_KEPT_MATCHES, error);
    return room_settle(room, store_end(store, written, error));
}

static bool give_up(struct job *job, const struct error *cause) {
    (void)cause;
    struct upload upload = {
        .participant = job->participant, .version = job->version, .status = UPLOAD_FAILED};
    struct error ignored;
    return store_judge_upload(job->contest->store, &upload,
                              "Failed: the server could not try it, through no fault of yours. "
                              "Upload it again, or tell the organiser.\n",
                              &ignored);
}

void trial_request(struct contest *contest, const struct upload *upload) {
    static const struct job_kind TRIAL = {PURPOSE_TRIAL, describe, prepare, keep, give_up};
    queue_add(contest->queue, &(struct job){&TRIAL, .participant = upload->participant,
                                            .version = upload->version});
}

bool trials_resume(struct contest *contest, struct error *error) {
    struct arena arena = {0};
    struct uploads building;
    bool listed = store_list_building(contest->store, &arena, &building, error);
    for (int i = 0; listed && i < building.count; i++) {
        trial_request(contest, &building.items[i]);
    }
    arena_free(&arena);
    return listed;
}
