// Lifts: from the middle of one at its start, to the floors around it at its end.
#include "navigation/survey.h"

#include <math.h>

enum {
    MAX_CELLS = 16
};

// A lift may have a roof or a railing, so its floor is sought from several heights.
static uint32_t board(struct survey *survey, fray_box bounds) {
    for (int quarter = 4; quarter > 0; quarter--) {
        struct site site;
        fray_vector above = box_centre(bounds);
        above.z = bounds.mins.z + (bounds.maxs.z - bounds.mins.z) * quarter / 4 + 25;
        if (survey_site_below(survey, above, above.z - bounds.mins.z, &site) && !site.gate) {
            return survey_claim(survey, &site);
        }
    }
    return 0;
}

// Walks off the lift, which is at its end. Returns whether that leads to other ground.
static bool alight(struct survey *survey, fray_box bounds, fray_vector start, int side,
                   struct site *site) {
    struct stroll stroll = {.origin = start};
    for (int count = 1; count <= MAX_CELLS && stroll.end == STROLL_ARRIVED; count++) {
        fray_vector next = cell_centre(cell_beside(cell_of(start), side, count), start.z);
        stroll = terrain_stroll(survey->terrain, stroll.origin, next, 0);
        if (next.x < bounds.mins.x - 8 || next.x > bounds.maxs.x + 8 ||
            next.y < bounds.mins.y - 8 || next.y > bounds.maxs.y + 8) {
            if (stroll.end == STROLL_BRINK) {
                next.z = stroll.origin.z;
                return survey_site_below(survey, next, 2 * GRAPH_CELL, site) && !site->gate;
            }
            return stroll.end == STROLL_ARRIVED && survey_site_at(survey, stroll.origin, site);
        }
    }
    return false;
}

void survey_lift(struct survey *survey, const struct feature *lift) {
    struct terrain *terrain = survey->terrain;
    fray_box bounds = terrain_bounds(terrain, lift);
    fray_vector move = fray_subtract(lift->end, lift->start);
    bool is_upright =
        fabs(move.z) > STRIDE_STEP_HEIGHT && flat_distance(move, (fray_vector){0}) < 1;
    uint32_t spot = is_upright && lift->speed > 0 ? board(survey, bounds) : 0;
    if (!spot || mesh_spot(survey->mesh, spot)->feature) {
        return;
    }
    mesh_spot(survey->mesh, spot)->feature = (uint16_t)(lift - terrain->features + 1);
    fray_vector top = box_centre(bounds);
    top.z = mesh_origin(survey->mesh, spot).z + move.z;
    terrain_move_solid(terrain, lift, lift->end);
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct site site;
        if (alight(survey, bounds, top, side, &site)) {
            double seconds = fabs(move.z) / lift->speed +
                             flat_distance(top, site.origin) / terrain_speed(terrain);
            mesh_add_link(survey->mesh, spot, survey_claim(survey, &site), seconds,
                          FRAY_TRAVEL_LIFT, 0);
        }
    }
    terrain_move_solid(terrain, lift, lift->start);
    survey_flood(survey);
}

static bool is_aboard(fray_box bounds, fray_vector origin) {
    return origin.x > bounds.mins.x && origin.x < bounds.maxs.x && origin.y > bounds.mins.y &&
           origin.y < bounds.maxs.y && origin.z > bounds.mins.z && origin.z < bounds.maxs.z + 24;
}

void survey_mark_lift(struct survey *survey, const struct feature *lift) {
    fray_box bounds = box_grown(terrain_bounds(survey->terrain, lift), 8);
    struct around around = {survey->graph, cell_of(box_centre(bounds)), .cells = MAX_CELLS};
    for (uint32_t at; (at = around_next(&around));) {
        struct spot *spot = mesh_spot(survey->mesh, at);
        if (!(spot->flags & SPOT_GATE) && is_aboard(bounds, vector_of_floats(spot->origin))) {
            spot->flags |= SPOT_LIFT;
            spot->feature =
                spot->feature ? spot->feature : (uint16_t)(lift - survey->terrain->features + 1);
        }
    }
}
