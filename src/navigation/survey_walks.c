// The flood: a spot in every cell that can be walked to, linked to its neighbours.
#include "navigation/survey.h"

#include <math.h>

#include "base/memory.h"

static const double MAX_RISE = 56;  // Between neighbours, on the steepest stairs.
static const double WIDE_STEP = 40; // From here on, there could be a hole between two spots.
static const double GENTLE_RISE = 13;
static const double CREEP_PACE = 3.2, SWIM_PACE = 1.7, DIVE_PACE = 2.6;

// Where in a cell to try for a spot, ahead and to the left. They find narrow gaps and ledges.
static const struct cell NUDGES[] = {{0, 0},   {0, 8},    {0, -8},    {0, 15}, {0, -15},
                                     {-12, 0}, {-12, 12}, {-12, -12}, {12, 0}};

static void mark_side(struct survey *survey, uint32_t from, uint32_t to) {
    struct cell first = cell_of(mesh_origin(survey->mesh, from));
    struct cell second = cell_of(mesh_origin(survey->mesh, to));
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct cell beside = cell_beside(first, side, 1);
        if (beside.x == second.x && beside.y == second.y) {
            mesh_spot(survey->mesh, from)->sides |= (uint8_t)(1 << side);
            mesh_spot(survey->mesh, to)->sides |= (uint8_t)(1 << (side ^ 1));
        }
    }
}

void survey_join(struct survey *survey, uint32_t first, uint32_t second, fray_travel travel) {
    struct mesh *mesh = survey->mesh;
    if (first == second || mesh_find_link(mesh, first, second)) {
        return;
    }
    unsigned shared = mesh_spot(mesh, first)->flags & mesh_spot(mesh, second)->flags;
    double pace = travel == FRAY_TRAVEL_CROUCH ? CREEP_PACE : 1;
    if (shared & SPOT_WET && travel != FRAY_TRAVEL_CROUCH) {
        travel = FRAY_TRAVEL_SWIM;
        pace = shared & SPOT_AFLOAT ? SWIM_PACE : DIVE_PACE;
    }
    fray_vector way = fray_subtract(mesh_origin(mesh, first), mesh_origin(mesh, second));
    double seconds = fray_length(way) * pace / terrain_speed(survey->terrain);
    mesh_add_link(mesh, first, second, seconds, travel, 0);
    mesh_add_link(mesh, second, first, seconds, travel, 0);
    mark_side(survey, first, second);
}

static void join_on_foot(struct survey *survey, uint32_t first, uint32_t second,
                         const struct stroll *stroll, uint32_t posture) {
    survey_join(survey, first, second, posture ? FRAY_TRAVEL_CROUCH : FRAY_TRAVEL_WALK);
    double rise = mesh_origin(survey->mesh, first).z - mesh_origin(survey->mesh, second).z;
    if (posture || stroll->slid || fabs(rise) > GENTLE_RISE) {
        mesh_spot(survey->mesh, first)->flags |= SPOT_TIGHT;
        mesh_spot(survey->mesh, second)->flags |= SPOT_TIGHT;
    }
}

static bool gets_there(struct terrain *terrain, fray_vector from, fray_vector to,
                       uint32_t posture) {
    struct stroll stroll = terrain_stroll(terrain, from, to, posture);
    return stroll.end == STROLL_ARRIVED && fabs(stroll.origin.z - to.z) < 2;
}

// After a stroll one way: whether there is no hole on it, and one can also get back.
static bool is_two_way(struct terrain *terrain, fray_vector from, fray_vector to,
                       uint32_t posture) {
    return (flat_distance(from, to) < WIDE_STEP ||
            terrain_is_firm(terrain, raised(fray_times(fray_add(from, to), 0.5), 4))) &&
           (fabs(from.z - to.z) < 1 || gets_there(terrain, to, from, posture));
}

static void try_walk(struct survey *survey, uint32_t first, uint32_t second, bool is_straight) {
    fray_vector from = mesh_origin(survey->mesh, first);
    fray_vector to = mesh_origin(survey->mesh, second);
    if (fabs(from.z - to.z) > MAX_RISE || mesh_find_link(survey->mesh, first, second) ||
        mesh_spot(survey->mesh, second)->flags & (SPOT_GATE | SPOT_AFLOAT)) {
        return;
    }
    uint32_t posture = 0;
    struct stroll stroll = terrain_stroll(survey->terrain, from, to, posture);
    if (stroll.end == STROLL_WALL && is_straight) {
        posture = MOTION_CROUCHED;
        stroll = terrain_stroll(survey->terrain, from, to, posture);
    }
    if (stroll.end == STROLL_ARRIVED && fabs(stroll.origin.z - to.z) < 2 &&
        (is_straight || !stroll.slid) && is_two_way(survey->terrain, from, to, posture)) {
        join_on_foot(survey, first, second, &stroll, posture);
    }
}

// A quick look, which spares most of the strolls that would fail.
static bool may_stand(struct terrain *terrain, fray_vector place, uint32_t posture) {
    static const double RISES[] = {STRIDE_STEP_HEIGHT + 1, 1, 2 * STRIDE_STEP_HEIGHT};
    for (size_t i = 0; i < COUNT_OF(RISES); i++) {
        fray_vector top = raised(place, RISES[i]);
        struct trace down = terrain_trace(terrain, top, raised(place, -MAX_RISE), posture);
        if (!down.starts_inside) {
            return down.fraction < 1 && down.normal.z >= STRIDE_GROUND_NORMAL;
        }
    }
    return false;
}

// Returns whether that place has a spot now.
static bool try_place(struct survey *survey, uint32_t spot, fray_vector place, uint32_t posture,
                      bool is_centre) {
    struct terrain *terrain = survey->terrain;
    fray_vector from = mesh_origin(survey->mesh, spot);
    if (!is_centre && !may_stand(terrain, place, posture)) {
        return false;
    }
    struct stroll stroll = terrain_stroll(terrain, from, place, posture);
    struct site site;
    bool found = stroll.end == STROLL_ARRIVED &&
                 is_two_way(terrain, from, stroll.origin, posture) &&
                 survey_site_at(survey, stroll.origin, &site);
    if (found && !site.spot) {
        join_on_foot(survey, spot, survey_claim(survey, &site), &stroll, posture);
    } else if (!found && is_centre && stroll.end != STROLL_WALL) {
        mesh_spot(survey->mesh, spot)->flags |= SPOT_BRINK;
    }
    if (stroll.end == STROLL_GATE && !posture) {
        survey_entrance(survey, spot, stroll.gate, place);
    }
    return found || (is_centre && stroll.end == STROLL_GATE);
}

static void explore(struct survey *survey, uint32_t spot, int side) {
    fray_vector from = mesh_origin(survey->mesh, spot);
    struct cell cell = cell_beside(cell_of(from), side, 1);
    struct cell ahead = SURVEY_SIDES[side];
    if (mesh_spot(survey->mesh, spot)->sides & 1 << side || survey_spot_in(survey, cell, from.z)) {
        return;
    }
    for (uint32_t posture = 0; posture <= MOTION_CROUCHED; posture += MOTION_CROUCHED) {
        for (size_t i = 0; i < (posture ? 5 : COUNT_OF(NUDGES)); i++) {
            fray_vector place = cell_centre(cell, from.z);
            place.x += NUDGES[i].x * ahead.x - NUDGES[i].y * ahead.y;
            place.y += NUDGES[i].x * ahead.y + NUDGES[i].y * ahead.x;
            if (try_place(survey, spot, place, posture, i == 0 && !posture)) {
                return;
            }
        }
    }
}

// Of two neighbours, the later one tries the way between them.
static void survey_walks(struct survey *survey, uint32_t spot) {
    struct cell cell = cell_of(mesh_origin(survey->mesh, spot));
    for (int side = 0; side < SIDE_COUNT; side++) {
        struct cell beside = cell_beside(cell, side, 1);
        for (uint32_t other = 0; (other = graph_next_in(survey->graph, beside, other));) {
            if (other < spot) {
                try_walk(survey, spot, other, side < SIDE_COUNT / 2);
            }
        }
        if (side < SIDE_COUNT / 2) {
            explore(survey, spot, side);
        }
    }
}

void survey_flood(struct survey *survey) {
    while (survey->flooded < mesh_spot_end(survey->mesh) && survey_may_go_on(survey)) {
        uint32_t spot = survey->flooded++;
        unsigned flags = mesh_spot(survey->mesh, spot)->flags;
        if (!(flags & (SPOT_GATE | SPOT_AFLOAT))) {
            survey_walks(survey, spot);
        }
        if (flags & SPOT_WET) {
            survey_swims(survey, spot);
        }
    }
}
