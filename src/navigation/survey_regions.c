// Regions: patches of spots within which plain links lead everywhere, and the times between them.
#include "navigation/survey.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    LEAST_REGION_SIZE = 20, // In spots, where there are enough.
    WANTED_REGIONS = 700,
};

// The spots of one region, each after a neighbour.
struct patch {
    uint32_t *spots;
    uint32_t count;
};

// Returns some region that it borders on, or 0.
static uint32_t grow(struct mesh *mesh, struct patch *patch, uint32_t region, uint32_t size) {
    uint32_t neighbour = 0;
    mesh_spot(mesh, patch->spots[0])->region = region;
    for (uint32_t i = 0; i < patch->count; i++) {
        uint32_t at = mesh_spot(mesh, patch->spots[i])->first_link;
        for (; at; at = mesh_link(mesh, at)->next) {
            const struct link *link = mesh_link(mesh, at);
            struct spot *to = mesh_spot(mesh, link->to);
            if (link_is_plain(link) && !to->region && patch->count < size) {
                to->region = region;
                patch->spots[patch->count++] = link->to;
            } else if (link_is_plain(link) && to->region && to->region != region) {
                neighbour = to->region;
            }
        }
    }
    return neighbour;
}

static uint32_t centre_of(const struct mesh *mesh, const struct patch *patch) {
    fray_vector middle = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        middle = fray_along(middle, mesh_origin(mesh, patch->spots[i]), 1.0 / patch->count);
    }
    uint32_t centre = 0;
    double least = FRAY_UNREACHABLE;
    for (uint32_t i = 0; i < patch->count; i++) {
        uint32_t spot = patch->spots[i];
        double score = fray_length(fray_subtract(mesh_origin(mesh, spot), middle)) +
                       (spot_is_open(mesh_spot(mesh, spot)) ? 0 : 2 * GRAPH_CELL);
        centre = score < least ? spot : centre;
        least = lesser(score, least);
    }
    return centre;
}

// A sliver that is left between regions joins one of them. So does all that is past the limit.
static void divide(struct graph *graph) {
    struct mesh *mesh = &graph->fine;
    uint32_t size = mesh_spot_end(mesh) / WANTED_REGIONS;
    size = size > LEAST_REGION_SIZE ? size : LEAST_REGION_SIZE;
    struct patch patch = {memory_zeroed(size * sizeof(uint32_t)), 0};
    for (uint32_t spot = 1; spot < mesh_spot_end(mesh); spot++) {
        if (mesh_spot(mesh, spot)->region) {
            continue;
        }
        uint32_t region = mesh_spot_end(&graph->coarse);
        patch.spots[0] = spot;
        patch.count = 1;
        uint32_t neighbour = grow(mesh, &patch, region, size);
        if ((neighbour && patch.count < size / 3) || region == GRAPH_MAX_REGIONS) {
            for (uint32_t i = 0; i < patch.count; i++) {
                mesh_spot(mesh, patch.spots[i])->region = neighbour ? neighbour : region - 1;
            }
        } else {
            uint32_t centre = centre_of(mesh, &patch);
            mesh_add_spot(&graph->coarse, mesh_origin(mesh, centre), 0);
            mesh_spot(&graph->coarse, region)->next = centre;
        }
    }
    free(patch.spots);
}

static void link_regions(struct survey *survey, uint32_t first, uint32_t second) {
    struct graph *graph = survey->graph;
    const uint32_t regions[] = {first, second};
    struct quest quest = {mesh_spot(&graph->coarse, first)->next,
                          mesh_spot(&graph->coarse, second)->next, terrain_speed(survey->terrain),
                          .regions = regions, .region_count = 2};
    if (search_run(&graph->search, &graph->fine, &quest)) {
        double seconds = search_visit(&graph->search, quest.to)->cost / 1000.0;
        mesh_add_link(&graph->coarse, first, second, seconds, 0, 0);
    }
}

// The same regions, with every link turned round.
static struct mesh reversed(const struct mesh *mesh) {
    struct mesh back;
    mesh_open(&back);
    while (mesh_spot_end(&back) < mesh_spot_end(mesh)) {
        mesh_add_spot(&back, (fray_vector){0}, 0);
    }
    for (uint32_t from = 1; from < mesh_spot_end(mesh); from++) {
        for (uint32_t at = mesh_spot(mesh, from)->first_link; at; at = mesh_link(mesh, at)->next) {
            mesh_add_link(&back, mesh_link(mesh, at)->to, from, 1, 0, 0);
        }
    }
    return back;
}

// The main part is the one with most homes between which one can go both ways.
static void mark_homing(struct graph *graph, const uint32_t *homes, size_t count) {
    struct mesh back = reversed(&graph->coarse);
    struct search inward = {0};
    bool *counted = memory_zeroed(count + 1);
    size_t most = 0;
    for (size_t i = 0, left = count; i < count && left > most; i++) {
        if (counted[i]) {
            continue;
        }
        struct quest quest = {.from = mesh_spot(&graph->fine, homes[i])->region};
        search_run(&graph->search, &graph->coarse, &quest);
        search_run(&inward, &back, &quest);
        size_t joined = 0;
        for (size_t j = i; j < count; j++) {
            uint32_t region = mesh_spot(&graph->fine, homes[j])->region;
            if (search_visit(&graph->search, region) && search_visit(&inward, region)) {
                counted[j] = true;
                joined++;
            }
        }
        for (uint32_t region = 1; joined > most && region < mesh_spot_end(&back); region++) {
            mesh_spot(&graph->coarse, region)->flags =
                search_visit(&inward, region) ? SPOT_HOMING : 0;
        }
        most = joined > most ? joined : most;
        left -= joined;
    }
    free(counted);
    search_free(&inward);
    mesh_free(&back);
}

void survey_regions(struct survey *survey, const uint32_t *homes, size_t home_count) {
    struct graph *graph = survey->graph;
    const struct mesh *mesh = &graph->fine;
    divide(graph);
    for (uint32_t spot = 1; spot < mesh_spot_end(mesh); spot++) {
        uint32_t first = mesh_spot(mesh, spot)->region;
        for (uint32_t at = mesh_spot(mesh, spot)->first_link; at; at = mesh_link(mesh, at)->next) {
            uint32_t second = mesh_spot(mesh, mesh_link(mesh, at)->to)->region;
            if (first != second && !mesh_find_link(&graph->coarse, first, second)) {
                link_regions(survey, first, second);
            }
        }
    }
    mark_homing(graph, homes, home_count);
}
