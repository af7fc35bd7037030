// Leaps: a few traces suggest each, a search says whether it saves time, and attempts prove it.
#include "navigation/survey.h"

#include <math.h>

#include "base/memory.h"
#include "navigation/attempt.h"

enum {
    JUMP_CELLS = 12,
    DROP_CELLS = 3,
    BANK_CELLS = 2,
    GLIDE_CELLS = 6,
    MAX_RUNGS = 128,
};

static const double MAX_FALL = 1280, HARD_FALL = 320;
static const double MAX_JUMP_HEIGHT = 256, BANK_HEIGHT = 72, RUNG = 16;
static const double OVERHANG = 36;        // How much of a leap's length is spent over ground.
static const double LEAST_SHORTFALL = 12; // So much of a body still has ground under it.
static const double GLIDE_SPEED = 150;
static const double SMALL_GATE = 112; // One whose middle is this near is entered towards that.

// In seconds: what a leap must save, and what is added for its risk.
static const double LEAST_SAVING = 0.8;
static const double JUMP_RISK = 0.4, DROP_RISK = 0.15, HARD_FALL_RISK = 1.5, LAUNCH_RISK = 12;

// A line of cells in which to look for landings, under the highest flight that there can be.
struct sweep {
    uint32_t spot;
    fray_travel travel;
    fray_vector start;   // The top of the flight.
    double level_length; // It comes no lower until it has gone this far.
    double speed;
    int cells;
};

static double risk_of(const struct leap *leap) {
    double risk = leap->travel == FRAY_TRAVEL_JUMP ? JUMP_RISK : DROP_RISK;
    double hard_falls = (leap->from.z - leap->to.z) / HARD_FALL;
    bool hurts = hard_falls > 1 && !leap->into_water && !leap->source;
    return risk + (hurts ? HARD_FALL_RISK * hard_falls : 0);
}

static bool is_needless(struct survey *survey, uint32_t from, uint32_t to, double seconds) {
    struct quest quest = {from, to, terrain_speed(survey->terrain),
                          .most_cost = (uint32_t)(lesser(seconds + LEAST_SAVING, 20) * 1000)};
    return to && search_run(&survey->graph->search, survey->mesh, &quest);
}

static double guess_seconds(const struct terrain *terrain, const struct leap *leap) {
    double rising_speed = leap->travel == FRAY_TRAVEL_DROP ? 0 : STRIDE_JUMP_SPEED;
    rising_speed = leap->source ? leap->source->velocity.z : rising_speed;
    double rise = leap->to.z - leap->from.z;
    if (leap->travel == FRAY_TRAVEL_LADDER || leap->from_water) {
        return 1 + fabs(rise) / 200;
    }
    return greater(pilot_airtime(terrain, rising_speed, rise) + 0.2,
                   flat_distance(leap->from, leap->to) / terrain_speed(terrain));
}

// A bot may begin from rest or at a run, and not quite on the spot. Returns the seconds, or 0.
static double prove_on_foot(struct terrain *terrain, struct leap *leap) {
    static const fray_vector OFFSETS[] = {{-8, 7, 0}, {10, -7, 0}}; // Ahead, and to the left.
    static const double PACES[] = {1, 0.4};
    leap->detail = LEAP_DARING;
    struct attempt first = attempt_leap(terrain, leap, leap->from, (fray_vector){0}, false);
    bool is_sure = first.ended;
    double shortfall = first.shortfall;
    bool is_slow = leap->travel == FRAY_TRAVEL_LADDER || leap->from_water;
    fray_vector ahead = flat_direction(leap->from, leap->to);
    fray_axes axes = {ahead, {-ahead.y, ahead.x, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(OFFSETS) && is_sure && !is_slow; i++) {
        fray_vector aside = fray_add(leap->from, axes_apply(&axes, OFFSETS[i]));
        struct stroll stroll = terrain_stroll(terrain, leap->from, aside, 0);
        fray_vector velocity = fray_times(ahead, PACES[i] * terrain_speed(terrain));
        struct attempt other = attempt_leap(terrain, leap, stroll.origin, velocity, true);
        is_sure = other.ended;
        shortfall = greater(shortfall, other.shortfall);
    }
    leap->detail = (uint8_t)clamped(shortfall + 2, LEAST_SHORTFALL, LEAP_DARING);
    return is_sure ? first.seconds + 0.01 : 0;
}

// A launch that works only from the very spot is kept, as it is often the only way, but is dear.
static double prove_launch(struct terrain *terrain, struct leap *leap) {
    fray_vector velocity = leap->source->velocity;
    fray_vector back = fray_along(leap->from, flat_direction(leap->from, leap->to), -12);
    back = terrain_trace(terrain, leap->from, back, 0).end;
    double best = 0;
    uint8_t best_detail = LEAP_EAGER;
    for (leap->detail = LEAP_EAGER; leap->detail <= LEAP_PATIENT; leap->detail++) {
        struct attempt attempt = attempt_leap(terrain, leap, leap->from, velocity, false);
        if (attempt.ended && (leap->travel == FRAY_TRAVEL_TELEPORTER ||
                              attempt_leap(terrain, leap, back, velocity, true).ended)) {
            return attempt.seconds + 0.01;
        }
        if (attempt.ended) {
            best = attempt.seconds + LAUNCH_RISK;
            best_detail = leap->detail;
        }
    }
    leap->detail = best_detail;
    return best;
}

// Where a gate lets go of a body. A mapper may have put a teleporter's exit in the floor.
static fray_vector exit_of(struct survey *survey, uint32_t spot) {
    const struct feature *gate = graph_feature(survey->graph, survey->terrain, spot);
    if (gate->kind == FRAY_PASSAGE_PAD) {
        return mesh_origin(survey->mesh, spot);
    }
    bool is_buried = terrain_trace(survey->terrain, gate->end, gate->end, 0).starts_inside;
    fray_vector above = raised(gate->end, GRAPH_CELL);
    return is_buried ? terrain_trace(survey->terrain, above, gate->end, 0).end : gate->end;
}

// Returns whether there is now a quick way to the site.
static bool consider(struct survey *survey, uint32_t spot, const struct site *site,
                     fray_travel travel) {
    struct terrain *terrain = survey->terrain;
    unsigned flags = mesh_spot(survey->mesh, spot)->flags;
    struct leap leap = {
        .travel = travel,
        .from = flags & SPOT_GATE ? exit_of(survey, spot) : mesh_origin(survey->mesh, spot),
        .to = site->origin,
        .source = flags & SPOT_GATE ? graph_feature(survey->graph, terrain, spot) : NULL,
        .gate = site->gate,
        .from_water = flags & SPOT_WET,
        .into_water = site->flags & SPOT_WET,
    };
    if (!survey_may_go_on(survey) || (leap.gate && leap.gate == leap.source)) {
        return false;
    }
    if (is_needless(survey, spot, site->spot, guess_seconds(terrain, &leap) + risk_of(&leap))) {
        return true;
    }
    double seconds = leap.source ? prove_launch(terrain, &leap) : prove_on_foot(terrain, &leap);
    if (seconds > 0) {
        mesh_add_link(survey->mesh, spot, survey_claim(survey, site), seconds + risk_of(&leap),
                      travel, leap.detail);
        survey_flood(survey);
    }
    return seconds > 0;
}

// Where a jump can begin with a run, or 0.
static uint32_t spot_behind(const struct survey *survey, uint32_t spot, int side) {
    fray_vector origin = mesh_origin(survey->mesh, spot);
    uint32_t behind = survey_spot_in(survey, cell_beside(cell_of(origin), side, -1), origin.z);
    return mesh_find_link(survey->mesh, spot, behind) ? behind : 0;
}

// Beyond a gap, a landing one cell in from the edge is safer than one on it.
static bool consider_landing(struct survey *survey, const struct sweep *sweep,
                             const struct site *site, int side, bool follows_gap) {
    fray_vector further = cell_centre(cell_beside(cell_of(site->origin), side, 1),
                                      site->origin.z + STRIDE_STEP_HEIGHT);
    struct site inner;
    if ((follows_gap && !site->gate &&
         survey_site_below(survey, further, 2 * STRIDE_STEP_HEIGHT, &inner) &&
         consider(survey, sweep->spot, &inner, sweep->travel)) ||
        consider(survey, sweep->spot, site, sweep->travel)) {
        return true;
    }
    uint32_t behind = spot_behind(survey, sweep->spot, side);
    return follows_gap && sweep->travel == FRAY_TRAVEL_JUMP && behind &&
           consider(survey, behind, site, sweep->travel);
}

// A landing is worth trying where the ground has risen since the last cell.
static void sweep_side(struct survey *survey, const struct sweep *sweep, int side) {
    struct terrain *terrain = survey->terrain;
    fray_vector at = sweep->start;
    double last_floor = -INFINITY;
    for (int count = 1; count <= sweep->cells; count++) {
        fray_vector next = cell_centre(cell_beside(cell_of(sweep->start), side, count), at.z);
        double seconds =
            greater(flat_distance(sweep->start, next) - sweep->level_length, 0) / sweep->speed;
        next.z =
            sweep->start.z - lesser(terrain_gravity(terrain) * seconds * seconds / 2, MAX_FALL);
        struct trace trace = terrain_trace(terrain, at, next, 0);
        struct mishap mishap = terrain_mishap(terrain, at, trace.end, 0, NULL);
        struct site site;
        if (mishap.gate && survey_site_in(survey, mishap.gate, mishap.origin, &site)) {
            consider(survey, sweep->spot, &site, sweep->travel);
        }
        if (trace.fraction < 1 || trace.starts_inside || mishap.harmful) {
            return;
        }
        at = next;
        if (!survey_site_below(survey, at, MAX_FALL, &site)) {
            last_floor = -INFINITY;
        } else if (site.origin.z <= last_floor + STRIDE_STEP_HEIGHT ||
                   consider_landing(survey, sweep, &site, side, count > 1 && isinf(last_floor)) ||
                   count > DROP_CELLS) {
            last_floor = site.origin.z;
        }
    }
}

// Only the real movement can tell where a runner sets a gate off, if it does at all.
void survey_entrance(struct survey *survey, uint32_t spot, const struct feature *gate,
                     fray_vector towards) {
    struct terrain *terrain = survey->terrain;
    fray_vector from = mesh_origin(survey->mesh, spot);
    fray_vector middle = box_centre(terrain_bounds(terrain, gate));
    struct leap leap = {FRAY_TRAVEL_WALK, from,
                        flat_distance(from, middle) < SMALL_GATE ? middle : towards, .gate = gate};
    leap.to.z = from.z;
    struct attempt attempt = attempt_leap(terrain, &leap, from, (fray_vector){0}, false);
    struct site site;
    if (!attempt.ended || !survey_site_in(survey, gate, attempt.origin, &site) ||
        mesh_find_link(survey->mesh, spot, site.spot)) {
        return;
    }
    leap.to = site.origin;
    double seconds = prove_on_foot(terrain, &leap);
    if (seconds > 0) {
        mesh_add_link(survey->mesh, spot, survey_claim(survey, &site), seconds, FRAY_TRAVEL_WALK,
                      1);
    }
}

static void survey_launch(struct survey *survey, uint32_t spot) {
    struct terrain *terrain = survey->terrain;
    const struct feature *gate = graph_feature(survey->graph, terrain, spot);
    fray_travel travel = gate->kind == FRAY_PASSAGE_PAD ? FRAY_TRAVEL_PAD : FRAY_TRAVEL_TELEPORTER;
    struct attempt coast = attempt_coast(terrain, gate, exit_of(survey, spot));
    struct site site;
    bool found = coast.gate ? survey_site_in(survey, coast.gate, coast.origin, &site)
                            : survey_site_below(survey, raised(coast.origin, 1), MAX_FALL, &site);
    if (coast.ended && !coast.gate && terrain_is_wet(terrain, coast.origin)) {
        fray_vector afloat;
        found = (survey_surface(survey, coast.origin, &afloat) &&
                 survey_site_below(survey, raised(afloat, GRAPH_CELL), MAX_FALL, &site)) ||
                found;
    }
    bool lands = coast.ended && found && consider(survey, spot, &site, travel);
    struct sweep sweep = {spot, travel, coast.apex, OVERHANG, GLIDE_SPEED, GLIDE_CELLS};
    for (int side = 0; side < SIDE_COUNT && (!lands || travel == FRAY_TRAVEL_PAD); side++) {
        sweep_side(survey, &sweep, side);
    }
    sweep.start = terrain_trace(terrain, coast.origin, raised(coast.origin, GRAPH_CELL), 0).end;
    sweep.cells = BANK_CELLS;
    for (int side = 0; side < SIDE_COUNT && !lands; side++) {
        sweep_side(survey, &sweep, side);
    }
}

static struct trace reach_for_ladder(struct terrain *terrain, fray_vector from, fray_vector move) {
    struct trace_query query = {from, fray_add(from, move), movement_body(0), FRAY_CONTENTS_LADDER};
    return space_trace(terrain_space(terrain, box_grown((fray_box){from, from}, 96)), &query);
}

static void survey_ladder(struct survey *survey, uint32_t spot, int side) {
    struct terrain *terrain = survey->terrain;
    fray_vector at = mesh_origin(survey->mesh, spot);
    fray_vector ahead = cell_centre(SURVEY_SIDES[side], 0);
    fray_vector reach = fray_times(ahead, 1.25);
    for (int rung = 0; rung < MAX_RUNGS; rung++) {
        struct trace ladder = reach_for_ladder(terrain, at, reach);
        struct trace up = terrain_trace(terrain, at, raised(at, RUNG), 0);
        if ((ladder.fraction == 1 && !ladder.starts_inside) || up.fraction == 0) {
            return;
        }
        at = up.end;
        for (int count = 1; count <= BANK_CELLS; count++) {
            struct site site;
            fray_vector top = cell_centre(cell_beside(cell_of(at), side, count), at.z);
            if (terrain_trace(terrain, at, top, 0).fraction == 1 &&
                survey_site_below(survey, top, 2 * RUNG, &site) &&
                consider(survey, spot, &site, FRAY_TRAVEL_LADDER)) {
                break;
            }
        }
    }
}

void survey_leaps(struct survey *survey, uint32_t spot) {
    struct terrain *terrain = survey->terrain;
    const struct spot own = *mesh_spot(survey->mesh, spot);
    fray_vector origin = vector_of_floats(own.origin);
    if (own.flags & SPOT_GATE) {
        survey_launch(survey, spot);
    }
    bool is_submerged = own.flags & SPOT_WET && terrain_is_wet(terrain, raised(origin, GRAPH_CELL));
    if (own.flags & SPOT_GATE || own.sides == ALL_SIDES || is_submerged) {
        return;
    }
    double speed = terrain_speed(terrain);
    double rising = STRIDE_JUMP_SPEED / terrain_gravity(terrain);
    double height = lesser(STRIDE_JUMP_SPEED * rising / 2 - 1, MAX_JUMP_HEIGHT);
    height = own.flags & SPOT_WET ? BANK_HEIGHT : height;
    struct sweep drop = {spot, FRAY_TRAVEL_DROP, origin, OVERHANG + 16, speed, DROP_CELLS};
    struct sweep jump = {spot,
                         FRAY_TRAVEL_JUMP,
                         terrain_trace(terrain, origin, raised(origin, height), 0).end,
                         OVERHANG + speed * rising,
                         speed,
                         own.flags & SPOT_WET ? BANK_CELLS : JUMP_CELLS};
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (own.sides & 1 << side) {
            continue;
        }
        if (side < SIDE_COUNT / 2) {
            survey_ladder(survey, spot, side);
        }
        if (!(own.flags & SPOT_WET)) {
            sweep_side(survey, &drop, side);
        }
        sweep_side(survey, &jump, side);
    }
}
