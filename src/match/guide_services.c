// The questions of fray/navigation.h.
#include "fray/navigation.h"

#include <math.h>

#include "match/addons/groundwork.h"
#include "match/guide.h"
#include "match/house.h"
#include "match/walker_rules.h"
#include "navigation/course.h"
#include "navigation/footing.h"
#include "navigation/route.h"

enum {
    LEG_LINKS = 256,
    MAX_PATH_POINTS = 1 << 14,
};

// Returns NULL after a mistake.
static struct guide *consult(fray_context *fray, const char *function, fray_vector first,
                             fray_vector second) {
    struct entities *entities = house_surroundings(fray, function);
    if (!entities || !guide_is_at_hand(fray, entities, function)) {
        return NULL;
    }
    if (isnan(fray_dot(first, first) + fray_dot(second, second))) {
        fray_fail(fray, "%s: expected numbers, got NaN", function);
        return NULL;
    }
    if (CALL_BIT(fray->call) & CHANGING_CALLS) {
        groundwork_settle(fray->addons);
    }
    return guide_ready(entities);
}

// Any place is a fair question, however far outside the level.
static fray_vector bounded(fray_vector vector) {
    double most = ENTITY_MAX_LENGTH;
    return (fray_vector){clamped(vector.x, -most, most), clamped(vector.y, -most, most),
                         clamped(vector.z, -most, most)};
}

static uint32_t start_of(struct guide *guide, fray_vector place) {
    return guide ? graph_spot_near(guide->graph, &guide->terrain, bounded(place)) : 0;
}

static uint32_t end_of(struct guide *guide, fray_vector place) {
    return guide ? graph_spot_at(guide->graph, &guide->terrain, bounded(place)) : 0;
}

double fray_travel_time(fray_context *fray, fray_vector from, fray_vector to) {
    struct guide *guide = consult(fray, "travel_time", from, to);
    uint32_t start = start_of(guide, from);
    uint32_t end = end_of(guide, to);
    return start && end && !route_is_trap(guide->graph, start, end)
               ? route_seconds(guide->graph, &guide->terrain, start, end)
               : FRAY_UNREACHABLE;
}

fray_vector fray_random_place(fray_context *fray, fray_vector from) {
    struct guide *guide = consult(fray, "random_place", from, from);
    uint32_t start = start_of(guide, from);
    uint32_t spot = start ? route_random_spot(guide->graph, start, fray_random_bits(fray)) : 0;
    return spot ? mesh_origin(&guide->graph->fine, spot) : from;
}

bool fray_is_safe_to_run(fray_context *fray, fray_vector from, fray_vector offset) {
    struct guide *guide = consult(fray, "is_safe_to_run", from, offset);
    return guide && footing_is_safe(guide->graph, &guide->terrain, bounded(from), bounded(offset));
}

// Follows legs as steering does. With no `points`, it only counts them.
static fray_path walk_path(struct guide *guide, uint32_t start, uint32_t end,
                           fray_path_point *points) {
    const struct mesh *mesh = &guide->graph->fine;
    fray_path path = {points, 1, 0};
    struct leg leg = {0};
    while (!leg.is_last) {
        uint32_t links[LEG_LINKS];
        leg = route_leg(guide->graph, &guide->terrain, start, end, 0, links, LEG_LINKS);
        if ((leg.count == 0 && !leg.is_last) || path.count + leg.count > MAX_PATH_POINTS) {
            return (fray_path){.seconds = FRAY_UNREACHABLE};
        }
        for (uint32_t i = 0; i < leg.count; i++, path.count++) {
            const struct link *link = mesh_link(mesh, links[i]);
            start = link->to;
            path.seconds += link->cost / 1000.0;
            if (points) {
                points[path.count] = (fray_path_point){mesh_origin(mesh, start), link->travel};
            }
        }
    }
    return path;
}

fray_path fray_find_path(fray_context *fray, fray_vector from, fray_vector to) {
    struct guide *guide = consult(fray, "find_path", from, to);
    uint32_t start = start_of(guide, from);
    uint32_t end = end_of(guide, to);
    uint32_t count = start && end ? walk_path(guide, start, end, NULL).count : 0;
    if (count == 0) {
        return (fray_path){.seconds = FRAY_UNREACHABLE};
    }
    fray_path_point *points = fray_scratch(fray, count * sizeof *points);
    points[0].origin = mesh_origin(&guide->graph->fine, start);
    return walk_path(guide, start, end, points);
}

fray_steering fray_steer(fray_context *fray, fray_course *course, const fray_body *body,
                         fray_vector goal) {
    struct guide *guide = consult(fray, "steer", body->origin, goal);
    if (!guide) {
        return (fray_steering){.seconds = FRAY_UNREACHABLE};
    }
    fray_body sound = *body;
    sound.origin = bounded(body->origin);
    sound.velocity = bounded(body->velocity);
    return steer(guide->graph, &guide->terrain, course, fray_tick(fray), &sound, bounded(goal));
}

fray_stride fray_stride_toward(fray_context *fray, fray_vector direction, fray_vector angles) {
    if (!fray->setup.rules->walkers) {
        fray_fail(fray, "stride_toward needs the capability \"movement\"");
        return (fray_stride){0};
    }
    direction = vector_flat(bounded(direction));
    angles = bounded(angles);
    fray_axes axes = fray_axes_of((fray_vector){0, angles.y, 0});
    fray_vector keys = {fray_dot(direction, axes.forward), -fray_dot(direction, axes.left), 0};
    double share = STRIDE_STYLES[walker_rules_now(&fray->setup).style].walking_pitch;
    if (share != 0) { // In this style, looking up or down weakens `forward`.
        double pitch = clamped(angles.x, -MOVEMENT_MAX_PITCH, MOVEMENT_MAX_PITCH);
        keys.x /= fray_axes_of((fray_vector){pitch * share, 0, 0}).forward.x;
    }
    keys = fray_times(fray_unit(keys), lesser(fray_length(direction), 1));
    return (fray_stride){clamped(keys.x, -1, 1), clamped(keys.y, -1, 1)};
}
