// The functions of fray/trace.h.
#include "fray/trace.h"

#include "assets/level.h"
#include "base/memory.h"
#include "match/entity_space.h"
#include "match/house.h"
#include "physics/ray.h"

enum {
    HINT_CELL = 128,
    HINT_BITS = 11,
};

static const double SHORT_OF_TARGET = 0.5; // So that one which lies on a face can be seen.

// Returns NULL after a mistake.
static struct entities *begin(fray_context *fray, const char *function,
                              const struct trace_query *query) {
    struct entities *entities = house_surroundings(fray, function);
    fray_vector size = fray_subtract(query->box.maxs, query->box.mins);
    if (entities && !entities_in_3d(entities)) {
        fray_fail(fray, "%s needs a 3D level", function);
    } else if (!vector_is_in_bounds(query->start) || !vector_is_in_bounds(query->end) ||
               !vector_is_in_bounds(query->box.mins) || !vector_is_in_bounds(query->box.maxs)) {
        fray_fail(fray, "%s: expected numbers from -%d to %d", function, ENTITY_MAX_LENGTH,
                  ENTITY_MAX_LENGTH);
    } else if (size.x < 0 || size.y < 0 || size.z < 0) {
        fray_fail(fray, "%s: the box's mins must not be above its maxs", function);
    } else {
        return entities;
    }
    return NULL;
}

// All that a house bot can meet.
static struct obstacle fixed_world(const struct entities *entities) {
    return (struct obstacle){.clip = &level_of(entities->level)->clip};
}

static struct trace trace_fixed(const struct entities *entities, const struct trace_query *query) {
    struct obstacle world = fixed_world(entities);
    return space_trace((struct space){&world, 1}, query);
}

fray_trace fray_cast(fray_context *fray, const fray_probe *probe) {
    struct trace_query query = {probe->start, probe->end, probe->box,
                                probe->mask ? probe->mask : FRAY_MASK_SHOT};
    struct entities *entities = begin(fray, "trace", &query);
    if (!entities) {
        return (fray_trace){.fraction = 1};
    }
    if (fray->call == CALL_HOUSE) {
        struct trace trace = trace_fixed(entities, &query);
        return (fray_trace){trace.fraction,
                            trace.end,
                            trace.normal,
                            .contents = trace.contents,
                            .starts_inside = trace.starts_inside,
                            .stuck = trace.stuck};
    }
    struct trace trace = probe->rewind
                             ? entities_trace_at(entities, &query, probe->ignore, probe->tick)
                             : entities_trace(entities, &query, probe->ignore);
    return entities_publish(entities, &trace, (fray_vector){0});
}

uint32_t fray_contents_at(fray_context *fray, fray_vector point) {
    struct entities *entities =
        begin(fray, "contents_at", &(struct trace_query){.start = point, .end = point});
    if (!entities) {
        return 0;
    }
    struct obstacle world = fixed_world(entities);
    struct space space =
        fray->call == CALL_HOUSE
            ? (struct space){&world, 1}
            : entities_space(entities, &(fray_box){point, point}, UINT32_MAX, NULL);
    return space_contents(space, point, (fray_box){0});
}

// Lines between much the same places are mostly blocked by the same brush.
static uint32_t *hint_for(struct entities *entities, fray_vector eye, fray_vector target) {
    const double lengths[] = {eye.x, eye.y, eye.z, target.x, target.y, target.z};
    uint32_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        hash = (hash + (uint32_t)(int32_t)(lengths[i] / HINT_CELL)) * 0x9e3779b1U;
    }
    if (!entities->line_hints) {
        entities->line_hints = memory_zeroed(sizeof(uint32_t) << HINT_BITS);
    }
    return &entities->line_hints[hash >> (32 - HINT_BITS)];
}

bool fray_can_see(fray_context *fray, fray_vector eye, fray_vector target) {
    struct trace_query query = {eye, target, .mask = FRAY_CONTENTS_OPAQUE};
    struct entities *entities = begin(fray, "can_see", &query);
    if (!entities) {
        return false;
    }
    query.end = fray_along(target, fray_unit(fray_subtract(eye, target)), SHORT_OF_TARGET);
    if (ray_is_blocked(fixed_world(entities).clip, eye, query.end, query.mask,
                       hint_for(entities, eye, target))) {
        return false;
    }
    if (fray->call == CALL_HOUSE) {
        return true;
    }
    fray_box reach = query_reach(&query);
    struct space space = entities_space(entities, &reach, query.mask, NULL);
    struct trace trace = space_trace((struct space){space.obstacles + 1, space.count - 1}, &query);
    return !trace.starts_inside &&
           fray_dot(fray_subtract(trace.end, target), trace.normal) <= 2 * TRACE_GAP;
}
