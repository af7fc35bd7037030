#include "match/addons/profile.h"

#include <inttypes.h>

#include "base/clock.h"
#include "match/addons/addon.h"
#include "match/match_private.h"

static double milliseconds(int64_t nanoseconds) {
    return (double)nanoseconds / (double)CLOCK_MILLISECOND;
}

static const char *name_of_work(const struct addons *addons, int work) {
    if (work >= WORK_LOADING) {
        return work == WORK_LOADING ? "(loading)" : "(timers)";
    }
    return addons->vocabulary->hooks[work].name;
}

static void write_state(const struct addons *addons, const struct source *source,
                        struct buffer *out) {
    const struct addon *addon = addons->list;
    while (addon < addons->list + addons->count && addon->source != source) {
        addon++;
    }
    if (addon == addons->list + addons->count || !addon->running) {
        buffer_text(out, source->off ? "switched off" : "not running");
        return;
    }
    buffer_format(out, "running, %zu KiB", addons->host->memory(addon) >> 10);
    if (addon->mistakes > 0) {
        buffer_format(out, ", failed %u of %d times", addon->mistakes, ADDON_MAX_MISTAKES);
    }
}

static void write_script(const struct addons *addons, const struct source *source,
                         struct buffer *out) {
    const struct profile *profile = source->profile;
    buffer_format(out, "%s: ", files_title(source->file->name));
    write_state(addons, source, out);
    buffer_format(out, "; %.3f ms a tick, %.3f at worst\n",
                  milliseconds(profile->in_ticks) / (profile->ticks > 0 ? profile->ticks : 1),
                  milliseconds(profile->worst_tick));
    buffer_format(out, "  %-12s %10s %10s   µs a call\n", "hook", "calls", "ms");
    for (int work = 0; work < WORK_KIND_COUNT; work++) {
        uint64_t calls = profile->work[work].calls;
        double time = milliseconds(profile->work[work].nanoseconds);
        if (calls > 0) {
            buffer_format(out, "  %-12s %10" PRIu64 " %10.1f %11.1f\n", name_of_work(addons, work),
                          calls, time, 1000 * time / (double)calls);
        }
    }
}

void match_write_profile(const struct match *match, struct buffer *out) {
    const struct addons *addons = match->context.addons;
    size_t begun = out->size;
    for (size_t i = 0; addons && i < ADDON_SOURCE_COUNT(addons); i++) {
        if (ADDON_SOURCES(addons)[i]->profile) {
            write_script(addons, ADDON_SOURCES(addons)[i], out);
        }
    }
    buffer_text(out, out->size == begun ? "No script has run.\n" : "");
}

const char *match_script_fault(const struct match *match) {
    const struct addons *addons = match->context.addons;
    for (uint32_t i = 0; addons && i < addons->count; i++) {
        if (addons->list[i].fault) {
            return addons->list[i].fault;
        }
    }
    return NULL;
}
