#include "navigation/footing.h"

#include <math.h>

#include "navigation/pilot.h"

enum {
    MAX_STEPS = 64,
    LANDING_CELLS = 5,
    LAUNCHER_CELLS = 3,
    SHAFT_CELLS = 6,
};

static const double STEP = 24;
static const double SAFE_DROP = 72;
static const double SHAFT_ROOM = 28;
static const double MAX_FLIGHT_SECONDS = 3, FLIGHT_STEP = 0.05;

// Lets a body fall. Returns whether it soon comes to safe ground, or to water.
static bool come_down(struct terrain *terrain, fray_vector *origin) {
    fray_vector start = *origin;
    bool stands = terrain_settle(terrain, origin, SAFE_DROP, MOTION_CROUCHED);
    struct mishap mishap = terrain_mishap(terrain, start, *origin, 0, NULL);
    return !mishap.harmful && !mishap.gate && (stands || terrain_is_wet(terrain, *origin));
}

bool footing_is_safe(const struct graph *graph, struct terrain *terrain, fray_vector from,
                     fray_vector offset) {
    fray_vector way = fray_unit(vector_flat(offset));
    double length = fray_length(vector_flat(offset));
    fray_vector at = from;
    bool is_settled = false;
    for (int i = 0; i < MAX_STEPS && i * STEP < length; i++) {
        fray_vector next = fray_along(at, way, lesser(STEP, length - i * STEP));
        uint32_t open = graph_open_spot_at(graph, next);
        if (open && graph_open_spot_at(graph, at)) {
            at = (fray_vector){next.x, next.y, mesh_origin(&graph->fine, open).z};
            is_settled = false;
            continue;
        }
        at = is_settled ? at : terrain_trace(terrain, raised(at, STRIDE_STEP_HEIGHT), at, 0).end;
        if (!is_settled && !come_down(terrain, &at)) {
            return false;
        }
        struct stroll stroll = terrain_stroll(terrain, at, next, 0);
        if (stroll.end != STROLL_ARRIVED && stroll.end != STROLL_BRINK) {
            return stroll.end == STROLL_WALL;
        }
        is_settled = stroll.end == STROLL_ARRIVED;
        at = (fray_vector){next.x, next.y, stroll.origin.z};
    }
    return is_settled || graph_open_spot_at(graph, at) || come_down(terrain, &at);
}

// The spot that the flight comes to if it is left alone.
static uint32_t spot_ahead(const struct graph *graph, const struct terrain *terrain,
                           const fray_body *body) {
    double last_z = body->origin.z;
    for (int step = 1; step * FLIGHT_STEP < MAX_FLIGHT_SECONDS; step++) {
        double seconds = step * FLIGHT_STEP;
        fray_vector at = fray_along(body->origin, body->velocity, seconds);
        at.z -= terrain_gravity(terrain) * seconds * seconds / 2;
        for (uint32_t spot = 0;
             at.z < last_z && (spot = graph_next_in(graph, cell_of(at), spot));) {
            const struct spot *found = mesh_spot(&graph->fine, spot);
            if (found->origin[2] <= last_z + 8 && found->origin[2] >= at.z &&
                mesh_spot(&graph->coarse, found->region)->flags & SPOT_HOMING) {
                return spot;
            }
        }
        last_z = at.z;
    }
    return 0;
}

// How much the body's velocity would have to change. It can brake far better than speed up.
static double effort_for(const struct graph *graph, const struct terrain *terrain,
                         const fray_body *body, uint32_t spot) {
    const struct spot *found = mesh_spot(&graph->fine, spot);
    fray_vector way = fray_subtract(vector_of_floats(found->origin), body->origin);
    double rising = greater(body->velocity.z, 0);
    if (way.z > rising * rising / (2 * terrain_gravity(terrain)) || found->flags & SPOT_GATE) {
        return INFINITY;
    }
    double seconds = greater(pilot_airtime(terrain, body->velocity.z, way.z), FLIGHT_STEP);
    fray_vector wanted = fray_times(vector_flat(way), 1 / seconds);
    fray_vector velocity = vector_flat(body->velocity);
    bool is_homing = mesh_spot(&graph->coarse, found->region)->flags & SPOT_HOMING;
    return fray_length(fray_subtract(wanted, velocity)) + (is_homing ? 0 : 500) +
           4 * greater(fray_length(wanted) - fray_length(velocity), 0);
}

uint32_t footing_landing(const struct graph *graph, const struct terrain *terrain,
                         const fray_body *body) {
    uint32_t best = spot_ahead(graph, terrain, body);
    if (best) {
        return best;
    }
    struct around around = {graph, cell_of(fray_along(body->origin, body->velocity, 0.2)),
                            .cells = LANDING_CELLS};
    double least = INFINITY;
    for (uint32_t spot; (spot = around_next(&around));) {
        double effort = effort_for(graph, terrain, body, spot);
        best = effort < least ? spot : best;
        least = lesser(effort, least);
    }
    return best;
}

uint32_t footing_launcher(const struct graph *graph, const struct terrain *terrain,
                          const fray_body *body) {
    struct around around = {graph, cell_of(body->origin), .cells = LAUNCHER_CELLS};
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t spot; (spot = around_next(&around));) {
        const struct feature *gate = graph_feature(graph, terrain, spot);
        if (!gate || gate->kind != FRAY_PASSAGE_PAD || !mesh_spot(&graph->fine, spot)->first_link) {
            continue;
        }
        fray_vector entry = mesh_origin(&graph->fine, spot);
        double distance = fray_length(fray_subtract(entry, body->origin));
        if (distance < least && pilot_is_launched(terrain, gate, entry, body)) {
            best = spot;
            least = distance;
        }
    }
    return best;
}

uint32_t footing_clear_of(const struct graph *graph, struct terrain *terrain,
                          const struct feature *lift, fray_vector origin) {
    fray_box shaft = box_grown(terrain_bounds(terrain, lift), SHAFT_ROOM);
    struct around around = {graph, cell_of(origin), .cells = SHAFT_CELLS};
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t spot; (spot = around_next(&around));) {
        fray_vector place = mesh_origin(&graph->fine, spot);
        double distance = flat_distance(place, origin);
        bool is_clear = place.x < shaft.mins.x || place.x > shaft.maxs.x ||
                        place.y < shaft.mins.y || place.y > shaft.maxs.y;
        if (is_clear && distance < least && fabs(place.z - origin.z) < GRAPH_CELL &&
            !(mesh_spot(&graph->fine, spot)->flags & SPOT_GATE) &&
            terrain_ray(terrain, origin, place, FRAY_MASK_PLAYER).fraction == 1) {
            best = spot;
            least = distance;
        }
    }
    return best;
}
