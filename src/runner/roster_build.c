// Building a roster's bots on several cores.
#include "runner/roster.h"

#include "runner/pool.h"
#include "sandbox/build.h"

struct builders {
    const struct plan *plan;
    const char *const *names;
    int count, handed_out;
};

struct commission {
    const char *name;
    bool built;
};

static bool is_source(const struct builders *builders, const char *name) {
    return SOURCE_PLAYER.recognize(name, &builders->plan->game->rules);
}

static bool next(void *data, void *task) {
    struct builders *builders = data;
    while (builders->handed_out < builders->count) {
        const char *name = builders->names[builders->handed_out++];
        if (is_source(builders, name)) {
            *(struct commission *)task = (struct commission){.name = name};
            return true;
        }
    }
    return false;
}

static void hold_back(void *data, int seat, const char *text, size_t size) {
    (void)seat;
    buffer_append(data, text, size);
}

// A compiler's warnings are passed on, as they will not come again. Its errors will.
static void build(void *data, void *task) {
    const struct plan *plan = ((struct builders *)data)->plan;
    struct commission *commission = task;
    struct log log = plan->terms.workshop->log;
    struct buffer remarks = {0};
    struct player player;
    struct error error;
    plan->terms.workshop->log = (struct log){hold_back, &remarks};
    commission->built =
        player_prepare(&player, commission->name, &plan->terms, &plan->game->rules, &error);
    plan->terms.workshop->log = log;
    if (commission->built && remarks.size > 0) {
        log_write(&log, LOG_GAME_SEAT, (const char *)remarks.bytes, remarks.size);
    }
    player_release(&player);
    buffer_free(&remarks);
}

static enum pool_verdict take(void *data, void *task) {
    (void)data;
    return ((struct commission *)task)->built ? POOL_DONE : POOL_STOP;
}

bool roster_build_ahead(const struct plan *plan, const char *const *names, int count, int jobs,
                        struct error *error) {
    struct builders builders = {plan, names, .count = count};
    int sources = 0;
    for (int i = 0; i < count; i++) {
        sources += is_source(&builders, names[i]);
    }
    struct pool pool = {
        .jobs = sources < jobs ? sources : jobs,
        .task_size = sizeof(struct commission),
        .data = &builders,
        .next = next,
        .work = build,
        .take = take,
    };
    return pool.jobs < 2 || pool_run(&pool, error);
}
