#include "navigation/terrain.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    MAX_STRIDES = 12
};

static const double LONG_STRIDE = 46, SHORT_STRIDE = 8, REAL_STRIDE = 3;
static const double TRIGGER_MARGIN = 4; // No walker keeps to its line exactly.
static const double FIRM_DEPTH = 30;    // On a slope, a body rests on its edge.
static const fray_box SOLE = {{-4, -4, -24}, {4, 4, -20}};
static const fray_box SHINS = {{-8, -8, -23}, {8, 8, 0}};

static bool is_trigger(const struct feature *feature) {
    return feature->kind >= FRAY_PASSAGE_PAD;
}

static struct obstacle obstacle_of(const struct terrain *terrain, const struct feature *feature) {
    return (struct obstacle){
        .id = (uint32_t)(feature - terrain->features) + 1,
        .origin = feature->kind == FRAY_PASSAGE_DOOR   ? feature->end
                  : feature->kind == FRAY_PASSAGE_LIFT ? feature->start
                                                       : feature->origin,
        .clip = feature->part ? terrain->clip : NULL,
        .part = feature->part,
        .angles = feature->angles,
        .box = feature->box,
        .contents = FRAY_CONTENTS_SOLID,
    };
}

static struct pieces gather(const struct terrain *terrain, bool triggers) {
    size_t room = terrain->feature_count + 1;
    struct pieces pieces = {memory_zeroed(room * sizeof(struct obstacle)),
                            memory_zeroed(room * sizeof(fray_box)), 0};
    for (uint32_t i = 0; i < terrain->feature_count; i++) {
        if (is_trigger(&terrain->features[i]) == triggers) {
            pieces.obstacles[pieces.count] = obstacle_of(terrain, &terrain->features[i]);
            pieces.bounds[pieces.count++] = terrain_bounds(terrain, &terrain->features[i]);
        }
    }
    return pieces;
}

void terrain_open(struct terrain *terrain, const struct clip *clip,
                  const struct movement_rules *rules, const struct feature *features,
                  uint32_t count) {
    *terrain = (struct terrain){clip, *rules, features, .feature_count = count};
    terrain->solids = gather(terrain, false);
    terrain->triggers = gather(terrain, true);
    terrain->near = memory_zeroed((count + 1) * sizeof(struct obstacle));
    terrain->near[0].clip = clip;
}

void terrain_close(struct terrain *terrain) {
    free(terrain->solids.obstacles);
    free(terrain->solids.bounds);
    free(terrain->triggers.obstacles);
    free(terrain->triggers.bounds);
    free(terrain->near);
    *terrain = (struct terrain){0};
}

fray_box terrain_bounds(const struct terrain *terrain, const struct feature *feature) {
    struct obstacle obstacle = obstacle_of(terrain, feature);
    return obstacle_bounds(&obstacle);
}

void terrain_move_solid(struct terrain *terrain, const struct feature *feature,
                        fray_vector origin) {
    struct pieces *solids = &terrain->solids;
    for (uint32_t i = 0; i < solids->count; i++) {
        if (&terrain->features[solids->obstacles[i].id - 1] == feature) {
            solids->obstacles[i].origin = origin;
            solids->bounds[i] = obstacle_bounds(&solids->obstacles[i]);
        }
    }
}

static bool overlap(const fray_box *first, const fray_box *second) {
    return first->mins.x <= second->maxs.x && first->maxs.x >= second->mins.x &&
           first->mins.y <= second->maxs.y && first->maxs.y >= second->mins.y &&
           first->mins.z <= second->maxs.z && first->maxs.z >= second->mins.z;
}

static fray_box reach_of(const struct trace_query *query) {
    return box_grown(
        box_union(box_moved(query->box, query->start), box_moved(query->box, query->end)), 1);
}

struct space terrain_space(struct terrain *terrain, fray_box reach) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < terrain->solids.count; i++) {
        if (overlap(&terrain->solids.bounds[i], &reach)) {
            terrain->near[count++] = terrain->solids.obstacles[i];
        }
    }
    terrain->work += count;
    return (struct space){terrain->near, count};
}

static struct trace trace_of(struct terrain *terrain, struct trace_query query) {
    return space_trace(terrain_space(terrain, reach_of(&query)), &query);
}

struct trace terrain_trace(struct terrain *terrain, fray_vector start, fray_vector end,
                           uint32_t posture) {
    return trace_of(terrain,
                    (struct trace_query){start, end, movement_body(posture), FRAY_MASK_PLAYER});
}

struct trace terrain_ray(struct terrain *terrain, fray_vector start, fray_vector end,
                         uint32_t mask) {
    return trace_of(terrain, (struct trace_query){start, end, .mask = mask});
}

bool terrain_is_wet(struct terrain *terrain, fray_vector origin) {
    fray_vector waist = raised(origin, box_centre(movement_body(0)).z);
    return terrain_ray(terrain, waist, waist, FRAY_CONTENTS_WATER).starts_inside;
}

bool terrain_is_firm(struct terrain *terrain, fray_vector origin) {
    struct trace_query query = {origin, raised(origin, -FIRM_DEPTH), SOLE, FRAY_MASK_PLAYER};
    struct trace trace = trace_of(terrain, query);
    return trace.fraction < 1 &&
           (trace.normal.z < 1 || origin.z - trace.end.z < STRIDE_STEP_HEIGHT + 5);
}

static bool is_ground(const struct trace *trace) {
    return trace->fraction < 1 && !trace->starts_inside &&
           trace->normal.z >= STRIDE_GROUND_NORMAL && !(trace->contents & FRAY_CONTENTS_SKY);
}

bool terrain_settle(struct terrain *terrain, fray_vector *origin, double depth, uint32_t posture) {
    struct trace trace = terrain_trace(terrain, *origin, raised(*origin, -depth), posture);
    *origin = trace.end;
    return is_ground(&trace);
}

// How far along its move a query first meets something, or 1.
static double meeting_of(struct space space, const struct trace_query *query) {
    struct trace trace = space_trace(space, query);
    return trace.starts_inside ? 0 : trace.fraction;
}

struct mishap terrain_mishap(struct terrain *terrain, fray_vector start, fray_vector end,
                             double margin, const struct feature *ignored) {
    struct trace_query query = {start, end, SHINS, FRAY_CONTENTS_LAVA | FRAY_CONTENTS_SLIME};
    double first = meeting_of((struct space){terrain->near, 1}, &query);
    struct mishap mishap = {.harmful = first < 1};
    fray_box body = movement_body(0);
    query.box =
        box_around(box_centre(body), fray_add(box_reach(body), (fray_vector){margin, margin, 0}));
    query.mask = UINT32_MAX;
    fray_box reach = reach_of(&query);
    for (uint32_t i = 0; i < terrain->triggers.count; i++) {
        const struct obstacle *trigger = &terrain->triggers.obstacles[i];
        if (!overlap(&terrain->triggers.bounds[i], &reach)) {
            continue;
        }
        const struct feature *feature = &terrain->features[trigger->id - 1];
        double fraction = feature == ignored ? 1 : meeting_of((struct space){trigger, 1}, &query);
        terrain->work++;
        if (fraction < first) {
            first = fraction;
            mishap.harmful = feature->kind == FRAY_PASSAGE_HAZARD;
            mishap.gate = mishap.harmful ? NULL : feature;
        }
    }
    mishap.origin = fray_along(start, fray_subtract(end, start), first);
    return mishap;
}

bool terrain_touches(const struct terrain *terrain, const struct feature *trigger,
                     fray_vector start, fray_vector end) {
    struct obstacle obstacle = obstacle_of(terrain, trigger);
    struct trace_query query = {start, end, movement_body(0), UINT32_MAX};
    return meeting_of((struct space){&obstacle, 1}, &query) < 1;
}

// A level move, over a step or else along a wall. Returns where it ends, off the ground.
static fray_vector advance(struct terrain *terrain, struct stroll *stroll, fray_vector move,
                           uint32_t posture) {
    fray_vector start = stroll->origin;
    struct trace low = terrain_trace(terrain, start, fray_add(start, move), posture);
    if (low.fraction == 1 || low.starts_inside) {
        return low.starts_inside ? start : low.end;
    }
    fray_vector top = terrain_trace(terrain, start, raised(start, STRIDE_STEP_HEIGHT), posture).end;
    // A real step is too short to get over a steep slope.
    bool is_steep = low.normal.z > 0.05 && low.normal.z < STRIDE_GROUND_NORMAL;
    double share = is_steep ? lesser(low.fraction + REAL_STRIDE / fray_length(move), 1) : 1;
    struct trace high = terrain_trace(terrain, top, fray_along(top, move, share), posture);
    if (high.fraction * share > low.fraction + 0.01) {
        return high.end;
    }
    fray_vector wall = fray_unit(vector_flat(low.normal));
    fray_vector rest = fray_times(move, 1 - low.fraction);
    rest = fray_along(rest, wall, -fray_dot(rest, wall));
    if (fray_length(rest) < 1) {
        return low.end;
    }
    stroll->slid = true;
    return terrain_trace(terrain, low.end, fray_add(low.end, rest), posture).end;
}

// Returns STROLL_ARRIVED if it has got on.
static enum stroll_end take_stride(struct terrain *terrain, struct stroll *stroll, fray_vector move,
                                   uint32_t posture) {
    fray_vector over = advance(terrain, stroll, move, posture);
    if (flat_distance(over, stroll->origin) < 0.5) {
        return STROLL_WALL;
    }
    fray_vector under = {over.x, over.y, stroll->origin.z - STRIDE_STEP_HEIGHT - 0.1};
    struct trace down = terrain_trace(terrain, over, under, posture);
    if (!is_ground(&down)) {
        return down.end.z < stroll->origin.z ? STROLL_BRINK : STROLL_WALL;
    }
    struct mishap mishap = terrain_mishap(terrain, stroll->origin, down.end, TRIGGER_MARGIN, NULL);
    stroll->origin = mishap.origin;
    stroll->gate = mishap.gate;
    if (mishap.harmful) {
        return STROLL_HARM;
    }
    return mishap.gate ? STROLL_GATE : STROLL_ARRIVED;
}

struct stroll terrain_stroll(struct terrain *terrain, fray_vector from, fray_vector to,
                             uint32_t posture) {
    struct stroll stroll = {.origin = from};
    double stride = flat_distance(from, to) > LONG_STRIDE ? LONG_STRIDE / 2 : LONG_STRIDE;
    for (int i = 0; i < MAX_STRIDES; i++) {
        double left = flat_distance(stroll.origin, to);
        if (left < 1) {
            return stroll;
        }
        fray_vector move = fray_times(flat_direction(stroll.origin, to), lesser(left, stride));
        stroll.end = take_stride(terrain, &stroll, move, posture);
        if (stroll.end == STROLL_BRINK && stride > SHORT_STRIDE) { // It may be stairs.
            stride = SHORT_STRIDE;
            stroll.end = STROLL_ARRIVED;
        } else if (stroll.end != STROLL_ARRIVED) {
            return stroll;
        }
    }
    stroll.end = STROLL_WALL;
    return stroll;
}
