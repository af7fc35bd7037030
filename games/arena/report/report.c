#include "report/report.h"

#include <fray/navigation.h>
#include <math.h>
#include <stdio.h>

#include "arena.h"

enum {
    STEP_TICKS = TICK_RATE / 2,
    STAY_RADIUS = 64,
    MAX_LISTED = 12, // Items, of each kind of remark.
    LINE_SIZE = 512,
};

static bool is_wanted(const fray_context *fray) {
    return option_of(fray, OPTION_REPORT).boolean;
}

void report_count_death(fray_context *fray, const struct hit *hit) {
    struct report *report = &state_of(fray)->report;
    bool is_kill = hit->attacker && hit->attacker->seat && hit->attacker != hit->target;
    (is_kill ? report->kills : report->mishaps)[hit->cause] += is_wanted(fray);
}

// Coordinates wrap around, which leaves small differences as they are.
static uint16_t wrapped(double coordinate) {
    return (uint16_t)(int32_t)fmod(floor(coordinate + 0.5), UINT16_MAX + 1);
}

static bool could_share_a_spot(const uint16_t first[3], const uint16_t second[3]) {
    fray_vector gap = {(int16_t)(first[0] - second[0]), (int16_t)(first[1] - second[1]),
                       (int16_t)(first[2] - second[2])};
    return fray_length(gap) <= 2 * STAY_RADIUS;
}

// A stay lasts while no two of its steps are further apart than the spot is wide. That errs toward
// too long a stay, never too short a one.
static void extend(struct trail *trail, fray_vector origin) {
    const uint16_t step[3] = {wrapped(origin.x), wrapped(origin.y), wrapped(origin.z)};
    uint32_t near = 0;
    while (near < trail->stay && near < TRAIL_STEPS &&
           could_share_a_spot(step, trail->steps[(trail->count - 1 - near) % TRAIL_STEPS])) {
        near++;
    }
    trail->stay = (near == TRAIL_STEPS ? trail->stay : near) + 1;
    memcpy(trail->steps[trail->count++ % TRAIL_STEPS], step, sizeof step);
}

void report_follow(fray_context *fray, const fray_entity *player) {
    if (fray_tick(fray) % STEP_TICKS != 0 || !is_wanted(fray)) {
        return;
    }
    struct report *report = &state_of(fray)->report;
    struct trail *trail = &report->trails[player->seat - 1];
    if (!player_is_alive(player) || state_of(fray)->bout.stage != STAGE_PLAY) {
        trail->stay = 0;
        return;
    }
    fray_vector at = player->origin;
    extend(trail, at);
    if (trail->stay > report->longest.steps) {
        report->longest = (struct stay){trail->stay,     (uint32_t)player->seat,
                                        fray_tick(fray), (float)at.x,
                                        (float)at.y,     (float)at.z};
    }
}

// Of the causes from `first` up to `end`, such as "3 kills with weapons: rockets 2, rail 1".
static void write_deaths(fray_context *fray, const char *title, const uint32_t *counts,
                         enum cause first, enum cause end) {
    char line[LINE_SIZE] = "";
    size_t length = 0;
    uint32_t total = 0;
    for (enum cause cause = first; cause < end; cause++) {
        if (counts[cause] > 0) {
            length += (size_t)snprintf(line + length, sizeof line - length, "%s %s %u",
                                       length ? "," : ":", cause_name(cause), counts[cause]);
            total += counts[cause];
        }
    }
    fray_log(fray, "report: %u %s%s", total, title, line);
}

static bool is_reachable(fray_context *fray, fray_found points, const fray_entity *item) {
    for (uint32_t i = 0; i < points.count; i++) {
        if (fray_travel_time(fray, points.entities[i]->origin, item->origin) < FRAY_UNREACHABLE) {
            return true;
        }
    }
    return false;
}

static void write_remark(fray_context *fray, const char *remark, const fray_entity *item,
                         uint32_t count) {
    if (count <= MAX_LISTED) {
        fray_log(fray, "report: %s: %s at %.0f %.0f %.0f", remark, item->class_name, item->origin.x,
                 item->origin.y, item->origin.z);
    }
}

static void write_items(fray_context *fray) {
    fray_found items = fray_find(fray, &(fray_search){.class_name = "item"});
    fray_found points = spawns_find(fray);
    uint32_t all = 0;
    uint32_t taken = 0;
    uint32_t unreachable = 0;
    uint32_t left = 0; // Reachable, but never picked up.
    for (uint32_t i = 0; i < items.count; i++) {
        const fray_entity *item = items.entities[i];
        if (data_of(item)->item.dropped) {
            continue;
        }
        all++;
        taken += data_of(item)->item.taken;
        if (!is_reachable(fray, points, item)) {
            write_remark(fray, "unreachable", item, ++unreachable);
        } else if (!data_of(item)->item.taken) {
            write_remark(fray, "never picked up", item, ++left);
        }
    }
    fray_log(fray, "report: picked up %u of %u reachable items, and %u of all %u",
             all - unreachable - left, all - unreachable, taken, all);
}

void report_write(fray_context *fray, void *state, fray_shutdown reason) {
    if (!is_wanted(fray) || reason == FRAY_SHUTDOWN_FAILED) {
        return;
    }
    const struct report *report = &((struct state *)state)->report;
    const struct stay *stay = &report->longest;
    fray_log(fray, "report: %s, after %.0f seconds of play", fray_current_level(fray)->name,
             (double)state_of(fray)->bout.played / TICK_RATE);
    write_deaths(fray, "kills with weapons", report->kills, 0, CAUSE_TELEFRAG);
    write_deaths(fray, "other kills", report->kills, CAUSE_TELEFRAG, CAUSE_END);
    write_deaths(fray, "deaths by nobody else", report->mishaps, 0, CAUSE_END);
    write_items(fray);
    if (stay->steps > 0) {
        fray_log(
            fray,
            "report: the longest stay was %.1f seconds: seat %u at %.0f %.0f %.0f, until tick %u",
            (double)stay->steps * STEP_TICKS / TICK_RATE, stay->seat, stay->x, stay->y, stay->z,
            stay->end_tick);
    }
}
