// Calling a script: its limits, its mistakes, and the time that it takes.
//
// The clock is read only to stop a script and for its profile. A stop is unrepeatable, and says so.
#include "base/clock.h"
#include "base/watchdog.h"
#include "match/addons/shares.h"
#include "match/addons/tuning.h"

enum {
    LENIENT_TICK_MS = WATCHDOG_LIMIT_MS - WATCHDOG_BEAT_MS,
    LENIENT_MEMORY_FACTOR = 2,
};

static int start_factor(const struct addon *addon) {
    return addon->all->starting ? ADDON_START_FACTOR : 1;
}

static bool is_lenient(const struct addon *addon) {
    return addon->all->fray->setup.scripts.lenient;
}

uint32_t addon_instruction_limit(const struct addon *addon) {
    return (uint32_t)(ADDON_MAX_INSTRUCTIONS * start_factor(addon));
}

int addon_time_limit_ms(const struct addon *addon) {
    return is_lenient(addon) ? LENIENT_TICK_MS : ADDON_MAX_TICK_MS * start_factor(addon);
}

size_t addon_memory_limit(const struct addon *addon) {
    return (size_t)ADDON_MAX_MEMORY * (is_lenient(addon) ? LENIENT_MEMORY_FACTOR : 1);
}

// Charges the script that is running for the time since this was last done.
static void book_time(struct addons *addons) {
    int64_t now = clock_now() - watchdog_paused_time();
    if (addons->current) {
        addons->current->spent += now - addons->since;
        addons->current->source->profile->work[addons->work].nanoseconds += now - addons->since;
    }
    addons->since = now;
}

// It grows only while this thread does not run.
static int64_t stalled_time(void) {
    int64_t used = clock_processor();
    return clock_now() - used;
}

// The wall clock is quick to read, but runs on while a busy machine does other work. So it only
// raises the suspicion. Any stall in this tick may have been in the script's time, and is excused.
bool addon_is_late(struct addon *addon) {
    book_time(addon->all);
    int64_t excess = addon->spent - addon_time_limit_ms(addon) * CLOCK_MILLISECOND;
    return excess > 0 && excess > stalled_time() - addon->all->stall_mark;
}

void addon_switch_off(struct addon *addon, const struct error *why) {
    struct addons *addons = addon->all;
    struct error verdict;
    error_set(&verdict, ERROR_GAME, "%s is switched off: %s", addon_title(addon), why->message);
    addons_warn(addons, "%s", verdict.message);
    addons->verdict = addons->verdict.code == ERROR_NONE ? verdict : addons->verdict;
    addon->fault = arena_string(&addons->level_arena, why->message);
    addon->running = false;
    addon->source->off = true;
    addon_untune(addon);
    addons_rehook_all(addons);
}

void addon_lapse(struct addon *addon, const char *what, const struct error *why) {
    struct addons *addons = addon->all;
    if (!addons->unrepeatable) {
        addons->unrepeatable = true;
        error_set(&addons->lapse, ERROR_GAME, "%s %s: %s", addon_title(addon), what, why->message);
    }
}

void addon_judge_failure(struct addon *addon, const struct error *why) {
    if (why->code == ERROR_BUSY) {
        addon_lapse(addon, "could not be saved or loaded", why);
    }
}

static void note_mistake(struct addon *addon, int work, struct error *error) {
    if (work != WORK_LOADING && ++addon->mistakes < ADDON_MAX_MISTAKES) {
        addons_warn(addon->all, "%s", error->message);
        return;
    }
    if (work != WORK_LOADING) {
        error_prefix(error, "it has failed %d times, last at ", ADDON_MAX_MISTAKES);
    }
    addon_switch_off(addon, error);
}

static void note_overrun(struct addon *addon, enum addon_outcome outcome, struct error *error) {
    if (outcome == ADDON_OVER_INSTRUCTIONS) {
        error_append(error, "it ran %u instructions without returning; is this an endless loop?",
                     addon_instruction_limit(addon));
    } else if (outcome == ADDON_OVER_TIME) {
        error_append(error, "it took over %d ms in one tick", addon_time_limit_ms(addon));
    } else {
        error_append(error, "it used more than its %d MiB of memory", ADDON_MAX_MEMORY >> 20);
    }
    if (outcome != ADDON_OVER_INSTRUCTIONS) {
        addon_lapse(addon, "was switched off", error);
    }
    if (addon->running) { // Unless a call within this one has seen to that.
        addon_switch_off(addon, error);
    }
}

static enum addon_outcome call_metered(struct addon *addon, const struct addon_call *call,
                                       struct error *error) {
    struct addons *addons = addon->all;
    struct addon *caller = addons->current;
    int callers_work = addons->work;
    if (addons->stall_mark == 0) {
        addons->stall_mark = stalled_time();
    }
    addon->source->profile->work[call->work].calls++;
    book_time(addons);
    share_book_memory(addons);
    addons->current = addon;
    addons->work = call->work;
    addons->depth++;
    int elapsed_ms = watchdog_exchange_elapsed(0);

    enum addon_outcome outcome = addons->host->call(addon, call, error);

    watchdog_exchange_elapsed(elapsed_ms);
    if (outcome > ADDON_CANCELLED) { // Otherwise the host has only just had that done.
        book_time(addons);
    }
    share_book_memory(addons);
    addons->current = caller;
    addons->work = callers_work;
    addons->depth--;
    return outcome;
}

bool addon_call(struct addon *addon, const struct addon_call *call) {
    if (!addon->running || addon->all->fray->error.code != ERROR_NONE) {
        return true;
    }
    struct error error;
    enum addon_outcome outcome = call_metered(addon, call, &error);
    if (outcome == ADDON_MISTAKEN && addon->running) {
        note_mistake(addon, call->work, &error);
    } else if (outcome > ADDON_MISTAKEN) {
        note_overrun(addon, outcome, &error);
    }
    return outcome != ADDON_CANCELLED;
}

// What it does between two steps counts towards the mean too.
static void book_tick(const struct addon *addon) {
    struct profile *profile = addon->source->profile;
    profile->ticks += addon->all->fray->call == CALL_STEP;
    profile->in_ticks += addon->spent;
    profile->worst_tick = addon->spent > profile->worst_tick ? addon->spent : profile->worst_tick;
}

// A ranked match fails only here, where no script can catch it.
void addons_settle(struct addons *addons) {
    if (!addons) {
        return;
    }
    for (struct addon *addon = addons->list; addon < addons->list + addons->count; addon++) {
        if (addon->vm && !addons->starting) {
            book_tick(addon);
        }
        addon->spent = 0;
        addon->scratch_spent = addon->timer_steps = 0;
        if (addon->vm && !addon->running) {
            addons->host->close(addon);
        }
    }
    addons_cue_tunings(addons);
    groundwork_settle(addons);
    addons->stall_mark = 0;
    addons->starting = false;
    addons->printed_in_tick = addons->fray->call == CALL_STEP ? 0 : addons->printed_in_tick;
    if (addons->fray->setup.scripts.ranked && addons->verdict.code != ERROR_NONE) {
        fray_fail(addons->fray, "%s", addons->verdict.message);
    }
}
