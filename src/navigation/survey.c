// The order of a survey, and the sites at which it makes spots.
#include "navigation/survey.h"

#include <math.h>

#include "base/memory.h"

enum {
    MAX_GATES = 24, // Of one pad or teleporter.
    SPARE_SPOTS = 256,
};

static const double SAME_FLOOR = 24;
static const double SAME_GATE = 44;
static const double FLOATING_DEPTH = 12; // Of a swimmer's origin.
static const double BOARDING_MS = 1500, SHAFT_MS = 30000;
static const double MAX_BOARDING_DROP = 64;
static const double MAX_DEPTH = 2048;
static const double HOME_HEIGHT = 64; // A seed that is higher over its floor is no sign of life.

const struct cell SURVEY_SIDES[SIDE_COUNT] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                              {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

bool survey_may_go_on(const struct survey *survey) {
    return mesh_spot_end(survey->mesh) < GRAPH_MAX_SPOTS - SPARE_SPOTS &&
           mesh_link_end(survey->mesh) < GRAPH_MAX_LINKS - SIDE_COUNT * SPARE_SPOTS &&
           survey->terrain->work + survey->graph->search.work / 8 < SURVEY_MAX_WORK;
}

uint32_t survey_spot_in(const struct survey *survey, struct cell cell, double z) {
    for (uint32_t spot = 0; (spot = graph_next_in(survey->graph, cell, spot));) {
        survey->graph->search.work++; // A map may stack thousands of floors.
        if (fabs(mesh_origin(survey->mesh, spot).z - z) <= SAME_FLOOR &&
            !(mesh_spot(survey->mesh, spot)->flags & SPOT_GATE)) {
            return spot;
        }
    }
    return 0;
}

static bool take_spot(const struct survey *survey, uint32_t spot, struct site *site) {
    const struct spot *found = mesh_spot(survey->mesh, spot);
    *site = (struct site){vector_of_floats(found->origin), found->flags, spot, NULL};
    return spot;
}

bool survey_site_at(struct survey *survey, fray_vector origin, struct site *site) {
    struct terrain *terrain = survey->terrain;
    if (take_spot(survey, survey_spot_in(survey, cell_of(origin), origin.z), site)) {
        return true;
    }
    struct mishap mishap = terrain_mishap(terrain, origin, origin, 4, NULL);
    *site = (struct site){origin, .flags = terrain_is_wet(terrain, origin) ? SPOT_WET : 0};
    return !mishap.harmful && !mishap.gate && terrain_is_firm(terrain, origin);
}

bool survey_site_in(struct survey *survey, const struct feature *gate, fray_vector origin,
                    struct site *site) {
    struct around around = {survey->graph, cell_of(origin), .cells = 1};
    for (uint32_t spot; (spot = around_next(&around));) {
        if (graph_feature(survey->graph, survey->terrain, spot) == gate &&
            fray_length(fray_subtract(mesh_origin(survey->mesh, spot), origin)) < SAME_GATE) {
            take_spot(survey, spot, site);
            site->gate = gate;
            return true;
        }
    }
    *site = (struct site){origin, SPOT_GATE, .gate = gate};
    return survey->gate_counts[gate - survey->terrain->features] < MAX_GATES;
}

bool survey_surface(struct survey *survey, fray_vector wet, fray_vector *afloat) {
    struct terrain *terrain = survey->terrain;
    fray_vector top = terrain_trace(terrain, wet, raised(wet, MAX_DEPTH), 0).end;
    struct trace down = terrain_ray(terrain, raised(top, FLOATING_DEPTH), wet, FRAY_CONTENTS_WATER);
    *afloat = raised(down.end, -FLOATING_DEPTH);
    return !down.starts_inside && down.fraction < 1;
}

bool survey_site_below(struct survey *survey, fray_vector origin, double depth, struct site *site) {
    struct terrain *terrain = survey->terrain;
    fray_vector floor = origin;
    bool stands = terrain_settle(terrain, &floor, depth, 0);
    if (!stands && floor.z == origin.z) {
        return false;
    }
    struct trace water = terrain_ray(terrain, origin, floor, FRAY_CONTENTS_WATER);
    fray_vector afloat = raised(water.end, -FLOATING_DEPTH);
    bool floats = !water.starts_inside && water.fraction < 1 && afloat.z > floor.z + SAME_FLOOR;
    struct mishap mishap = terrain_mishap(terrain, origin, floats ? afloat : floor, 0, NULL);
    if (mishap.harmful || mishap.gate) {
        return mishap.gate && survey_site_in(survey, mishap.gate, mishap.origin, site);
    }
    if (floats && !take_spot(survey, survey_spot_in(survey, cell_of(afloat), afloat.z), site)) {
        *site = (struct site){afloat, .flags = SPOT_WET | SPOT_AFLOAT};
    }
    return floats || (stands && survey_site_at(survey, floor, site));
}

uint32_t survey_claim(struct survey *survey, const struct site *site) {
    if (site->spot) {
        return site->spot;
    }
    uint32_t spot = mesh_add_spot(survey->mesh, site->origin, site->flags);
    graph_file_spot(survey->graph, spot);
    if (site->gate) {
        ptrdiff_t index = site->gate - survey->terrain->features;
        mesh_spot(survey->mesh, spot)->feature = (uint16_t)(index + 1);
        survey->gate_counts[index]++;
    }
    return spot;
}

// A seed may lie on its floor, or too near a wall for a body. Returns its spot, or 0.
static uint32_t sow(struct survey *survey, fray_vector seed) {
    static const double RISES[] = {25, 1};
    struct terrain *terrain = survey->terrain;
    fray_vector centre = cell_centre(cell_of(seed), seed.z);
    for (int place = -2; place < SIDE_COUNT; place++) {
        fray_vector start = place == -2 ? centre : seed;
        start = place < 0 ? start : fray_along(seed, cell_centre(SURVEY_SIDES[place], 0), 0.5);
        for (size_t i = 0; i < COUNT_OF(RISES); i++) {
            struct site site;
            fray_vector origin = raised(start, RISES[i]);
            if (survey_site_below(survey, origin, MAX_DEPTH, &site) && !site.gate &&
                (place > -2 || site.origin.z > seed.z - HOME_HEIGHT) &&
                terrain_ray(terrain, origin, raised(seed, 1), FRAY_MASK_PLAYER).fraction == 1) {
                return survey_claim(survey, &site);
            }
        }
    }
    return 0;
}

// Ways that keep clear of walls and edges are quicker in the end. A lift may be away, or may
// carry off one who only crosses it.
static void price_risks(struct mesh *mesh) {
    for (uint32_t from = 1; from < mesh_spot_end(mesh); from++) {
        for (uint32_t at = mesh_spot(mesh, from)->first_link; at; at = mesh_link(mesh, at)->next) {
            struct link *link = mesh_link(mesh, at);
            const struct spot *to = mesh_spot(mesh, link->to);
            double cost = link->cost;
            if (link_is_plain(link) && !spot_is_open(to)) {
                cost *= to->flags & SPOT_BRINK ? 1.5 : 1.2;
            }
            double rise = to->origin[2] - mesh_origin(mesh, from).z;
            if (link->travel == FRAY_TRAVEL_WALK && rise > STRIDE_STEP_HEIGHT) {
                cost *= rise / STRIDE_STEP_HEIGHT; // A slope takes most of a runner's speed.
            }
            if (to->flags & ~mesh_spot(mesh, from)->flags & SPOT_LIFT) {
                cost += rise < -MAX_BOARDING_DROP ? SHAFT_MS : BOARDING_MS;
            }
            link->cost = (uint16_t)lesser(cost, UINT16_MAX);
        }
    }
}

struct graph *survey_level(struct terrain *terrain, const fray_vector *seeds, uint32_t seed_count) {
    struct graph *graph = graph_create();
    struct survey survey = {terrain, graph, &graph->fine, .flooded = 1};
    struct buffer homes = {0};
    terrain->work = 0;
    for (uint32_t i = 0; i < seed_count && survey_may_go_on(&survey); i++) {
        uint32_t spot = sow(&survey, seeds[i]);
        if (spot && seeds[i].z - mesh_origin(survey.mesh, spot).z < HOME_HEIGHT) {
            buffer_append(&homes, &spot, sizeof spot);
        }
        survey_flood(&survey);
    }
    for (uint32_t i = 0; i < terrain->feature_count && survey_may_go_on(&survey); i++) {
        if (terrain->features[i].kind == FRAY_PASSAGE_LIFT) {
            survey_lift(&survey, &terrain->features[i]);
        }
    }
    for (uint32_t spot = 1; spot < mesh_spot_end(survey.mesh) && survey_may_go_on(&survey);
         spot++) {
        survey_leaps(&survey, spot);
    }
    for (uint32_t i = 0; i < terrain->feature_count; i++) {
        if (terrain->features[i].kind == FRAY_PASSAGE_LIFT) {
            survey_mark_lift(&survey, &terrain->features[i]);
        }
    }
    price_risks(survey.mesh);
    survey_regions(&survey, BUFFER_ITEMS(&homes, uint32_t), BUFFER_COUNT(&homes, uint32_t));
    buffer_free(&homes);
    return graph;
}
