#include "server/contest/contest.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/disk.h"
#include "base/memory.h"
#include "server/chores.h"
#include "server/contest/draw.h"
#include "server/contest/fleet.h"
#include "server/contest/game.h"
#include "server/contest/jobs.h"
#include "server/contest/locker.h"
#include "server/contest/rater.h"
#include "server/contest/season.h"
#include "store/failures.h"

enum {
    MACHINE_LIMIT_MS = 120000,
    MACHINE_RETRY_MS = 10000,
    MACHINE_MAX_OUTPUT = 1 << 20,
};

void contest_report(struct contest *contest, const char *subject, const char *reason,
                    const char *match_id) {
    struct error ignored;
    server_log(contest->server, "%s: %s", subject, reason);
    store_add_failure(contest->store,
                      &(struct failure){clock_epoch_ms(), subject, reason, match_id}, &ignored);
}

bool contest_check_work(struct contest *contest, int64_t size, struct error *error) {
    if (!contest->fleet && contest->unconfined.code != ERROR_NONE) {
        return error_set(error, ERROR_REFUSED,
                         "this server cannot confine bots, and so runs none; its admin's page says "
                         "why");
    }
    return locker_check_room(contest, size, error);
}

static void hear_of_machine(void *data, struct span output, const struct error *failure) {
    struct contest *contest = data;
    if (!failure && !contest->fleet) {
        contest->languages = json_loadb((const char *)output.bytes, output.size, 0, NULL);
    } else if (failure && failure->code == ERROR_SYSTEM) {
        server_log(contest->server, "cannot look for languages, and will try again: %s",
                   failure->message);
        contest->machine_due = clock_now() + MACHINE_RETRY_MS * CLOCK_MILLISECOND;
    } else if (failure && failure->code == ERROR_VALUE) {
        contest->unconfined = *failure;
        server_log(contest->server, "no upload can run%s until this is mended: %s",
                   contest->fleet ? " in a debug match" : "", failure->message);
    }
}

static void look_at_machine(struct contest *contest) {
    contest->machine_due = CLOCK_NEVER;
    chores_run(contest->server->chores,
               &(struct chore){.arguments = FRAY_STRINGS("internal", "machine"),
                               .most_output = MACHINE_MAX_OUTPUT,
                               .limit_ms = MACHINE_LIMIT_MS,
                               .done = hear_of_machine,
                               .data = contest});
}

static void beat(uv_timer_t *pulse) {
    struct contest *contest = pulse->data;
    if (clock_now() >= contest->machine_due) {
        look_at_machine(contest);
    }
    game_refresh(contest);
    draw_if_due(contest);
    season_attend(contest->season);
    rater_attend(contest->rater);
    if (contest->fleet) {
        fleet_attend(contest->fleet);
    }
    queue_stir(contest->queue);
}

bool contest_open(struct server *server, struct error *error) {
    struct contest *contest = memory_zeroed(sizeof *contest);
    server->contest = contest;
    contest->server = server;
    contest->store = server->store;
    contest->folder = disk_absolute(server->settings.data_folder, &contest->arena);
    contest->queue = queue_open(contest);
    contest->rater = rater_open(contest);
    contest->season = season_open(contest);
    uv_timer_init(server->loop, &contest->pulse);
    contest->pulse.data = contest;
    if (!settings_load(&contest->settings, contest->store, error) || !locker_open(contest, error) ||
        !game_load(contest, error)) {
        return false;
    }
    contest->fleet = server->settings.queue.url ? fleet_open(contest, error) : NULL;
    if (server->settings.queue.url && !contest->fleet) {
        return error_prefix(error, "--queue: ");
    }
    look_at_machine(contest);
    uv_timer_start(&contest->pulse, beat, 0, CONTEST_PULSE_MS);
    return trials_resume(contest, error) && tests_resume(contest, error);
}

void contest_stop(struct contest *contest) {
    if (contest) {
        uv_close((uv_handle_t *)&contest->pulse, NULL);
        queue_stop(contest->queue);
        rater_stop(contest->rater);
    }
}

void contest_close(struct contest *contest) {
    if (!contest) {
        return;
    }
    season_close(contest->season);
    rater_close(contest->rater);
    chart_erase(&contest->overall_chart);
    chart_erase(&contest->round_chart);
    fleet_close(contest->fleet);
    free(contest->queue);
    edition_release(contest->edition);
    settings_free(&contest->settings);
    json_decref(contest->languages);
    buffer_free(&contest->desks);
    arena_free(&contest->arena);
    free(contest);
}
