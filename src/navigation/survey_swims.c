// Water has spots only on its floors and at its surface, however deep it is.
#include "navigation/survey.h"

static const double MAX_DEPTH = 1024;
static const double RISE_STEP = 24; // Between the heights at which a wall is tried for an opening.

static bool is_clear(struct terrain *terrain, fray_vector from, fray_vector to) {
    struct trace trace = terrain_trace(terrain, from, to, 0);
    if (trace.fraction < 1 || trace.starts_inside) {
        return false;
    }
    struct mishap mishap = terrain_mishap(terrain, from, to, 4, NULL);
    return !mishap.harmful && !mishap.gate;
}

static void swim_afloat(struct survey *survey, uint32_t spot, fray_vector place) {
    struct site site = {place, SPOT_WET | SPOT_AFLOAT,
                        .spot = survey_spot_in(survey, cell_of(place), place.z)};
    site.origin = site.spot ? mesh_origin(survey->mesh, site.spot) : place;
    if (!mesh_find_link(survey->mesh, spot, site.spot) && terrain_is_wet(survey->terrain, place) &&
        is_clear(survey->terrain, mesh_origin(survey->mesh, spot), site.origin)) {
        survey_join(survey, spot, survey_claim(survey, &site), FRAY_TRAVEL_SWIM);
    }
}

// Returns whether there is a floor under that place.
static bool dive(struct survey *survey, uint32_t spot, fray_vector place) {
    struct site site;
    bool found = survey_site_below(survey, place, MAX_DEPTH, &site);
    if (found && site.flags & SPOT_WET) {
        survey_join(survey, spot, survey_claim(survey, &site), FRAY_TRAVEL_SWIM);
    }
    return found;
}

// Over whatever keeps a walker from the next cell, or into a tunnel above the floor.
static void swim_over(struct survey *survey, uint32_t spot, int side) {
    struct terrain *terrain = survey->terrain;
    fray_vector origin = mesh_origin(survey->mesh, spot);
    struct cell beside = cell_beside(cell_of(origin), side, 1);
    double top = terrain_trace(terrain, origin, raised(origin, MAX_DEPTH), 0).end.z;
    bool was_clear = false;
    while (origin.z <= top && terrain_is_wet(terrain, origin)) {
        fray_vector place = cell_centre(beside, origin.z);
        bool clear = is_clear(terrain, origin, place);
        if (clear && !was_clear && !dive(survey, spot, place)) {
            // Only the edge of its body would rest there, so the floor is a cell further on.
            fray_vector further = cell_centre(cell_beside(beside, side, 1), origin.z);
            if (is_clear(terrain, place, further)) {
                dive(survey, spot, further);
            }
        }
        was_clear = clear;
        origin.z += RISE_STEP;
    }
}

void survey_swims(struct survey *survey, uint32_t spot) {
    fray_vector origin = mesh_origin(survey->mesh, spot);
    fray_vector afloat;
    if (mesh_spot(survey->mesh, spot)->flags & SPOT_AFLOAT) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            swim_afloat(survey, spot, cell_centre(cell_beside(cell_of(origin), side, 1), origin.z));
        }
        dive(survey, spot, origin);
        return;
    }
    if (survey_surface(survey, origin, &afloat)) {
        swim_afloat(survey, spot, afloat);
    }
    for (int side = 0; side < SIDE_COUNT / 2; side++) {
        struct cell beside = cell_beside(cell_of(origin), side, 1);
        if (!survey_spot_in(survey, beside, origin.z)) {
            swim_over(survey, spot, side);
        }
    }
}
