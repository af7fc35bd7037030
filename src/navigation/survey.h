// The survey: building a level's graph, outwards from places that are known to be inside it.
#pragma once

#include "navigation/graph.h"

enum {
    SURVEY_MAX_WORK = 30000000 // In traces, or their worth. What is found by then is the graph.
};

// The seeds are points in the level, such as the origins of its objects.
struct graph *survey_level(struct terrain *terrain, const fray_vector *seeds, uint32_t seed_count);

// The rest is for the files that a survey is made of.

struct survey {
    struct terrain *terrain;
    struct graph *graph;
    struct mesh *mesh; // The graph's fine one.
    uint32_t flooded;  // The spots before this one have their plain links.
    uint16_t gate_counts[TERRAIN_MAX_FEATURES];
};

// A place that has a spot, or could have one.
struct site {
    fray_vector origin;
    unsigned flags;
    uint32_t spot;              // If it has one.
    const struct feature *gate; // If it is in one.
};

// The four straight sides come first. Each is next to its opposite.
extern const struct cell SURVEY_SIDES[SIDE_COUNT];

static inline struct cell cell_beside(struct cell cell, int side, int count) {
    return (struct cell){cell.x + SURVEY_SIDES[side].x * count,
                         cell.y + SURVEY_SIDES[side].y * count};
}

bool survey_may_go_on(const struct survey *survey);

// Each finds a site, or returns false: for a body that stands or swims at `origin`, for one that is
// dropped from there, and for one that enters a gate there.
bool survey_site_at(struct survey *survey, fray_vector origin, struct site *site);
bool survey_site_below(struct survey *survey, fray_vector origin, double depth, struct site *site);
bool survey_site_in(struct survey *survey, const struct feature *gate, fray_vector origin,
                    struct site *site);

// The spot of a cell that is at about this height, or 0.
uint32_t survey_spot_in(const struct survey *survey, struct cell cell, double z);

// The site's spot, which is made if need be.
uint32_t survey_claim(struct survey *survey, const struct site *site);

// Where a swimmer floats, straight above a wet place. False if there is no air there.
bool survey_surface(struct survey *survey, fray_vector wet, fray_vector *afloat);

// Gives every new spot its plain links, and so finds all that can be walked or swum to.
void survey_flood(struct survey *survey);

// Links two spots both ways.
void survey_join(struct survey *survey, uint32_t first, uint32_t second, fray_travel travel);
void survey_swims(struct survey *survey, uint32_t spot);

// Each adds the links of its kind that are worth having.
void survey_leaps(struct survey *survey, uint32_t spot);
void survey_entrance(struct survey *survey, uint32_t spot, const struct feature *gate,
                     fray_vector towards);
void survey_lift(struct survey *survey, const struct feature *lift);

// Once all spots are there: marks those that are on it.
void survey_mark_lift(struct survey *survey, const struct feature *lift);

// Makes the coarse mesh. The main part of the level is that which has most of the `homes`.
void survey_regions(struct survey *survey, const uint32_t *homes, size_t home_count);
