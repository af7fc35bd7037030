#include "navigation/route.h"

#include "base/memory.h"

enum {
    TIMING_MS = 20,
    SCATTER = 1000003,   // Above any count of spots, so steps of it visit them all.
    CORRIDOR_LENGTH = 4, // In regions, with the first.
};

static const double HASTE = 0.8; // A search that overrates what is left visits far fewer spots.

static uint32_t region_of(const struct graph *graph, uint32_t spot) {
    return mesh_spot(&graph->fine, spot)->region;
}

static void fill_row(struct graph *graph, uint32_t from, struct timing *row) {
    search_run(&graph->search, &graph->coarse, &(struct quest){.from = from});
    for (uint32_t to = 0; to < mesh_spot_end(&graph->coarse); to++) {
        const struct visit *visit = search_visit(&graph->search, to);
        row[to] = (struct timing){0};
        if (visit) {
            uint32_t time = visit->cost / TIMING_MS;
            row[to].time = (uint16_t)(time < UINT16_MAX ? time : UINT16_MAX);
            row[to].before = (uint16_t)(to == from ? from : visit->before);
        }
    }
}

// It lasts until the next call.
static const struct timing *row_from(struct graph *graph, uint32_t region) {
    size_t width = mesh_spot_end(&graph->coarse);
    if (!graph->timetable) {
        size_t fitting = GRAPH_TIMETABLE_BYTES / (width * sizeof(struct timing));
        graph->row_count = (uint32_t)(fitting < width ? fitting : width);
        graph->timetable = memory_zeroed(graph->row_count * width * sizeof(struct timing));
        graph->row_regions = memory_zeroed(graph->row_count * sizeof(uint32_t));
    }
    uint32_t place = region % graph->row_count;
    struct timing *row = &graph->timetable[place * width];
    if (graph->row_regions[place] != region) {
        graph->row_regions[place] = region;
        fill_row(graph, region, row);
    }
    return row;
}

static double seconds_of(struct timing timing) {
    return timing.before ? timing.time * TIMING_MS / 1000.0 : FRAY_UNREACHABLE;
}

// Within a region or into the next, a straight line is a better guess than the centres' time.
double route_seconds(struct graph *graph, const struct terrain *terrain, uint32_t from,
                     uint32_t to) {
    uint32_t first = region_of(graph, from);
    uint32_t last = region_of(graph, to);
    struct timing timing = row_from(graph, first)[last];
    if (timing.before != first) {
        return seconds_of(timing);
    }
    fray_vector way = fray_subtract(mesh_origin(&graph->fine, to), mesh_origin(&graph->fine, from));
    double between =
        flat_distance(mesh_origin(&graph->coarse, first), mesh_origin(&graph->coarse, last));
    double detour = greater(seconds_of(timing) - between / terrain_speed(terrain), 0);
    return fray_length(way) / terrain_speed(terrain) + detour;
}

bool route_is_trap(const struct graph *graph, uint32_t from, uint32_t to) {
    return mesh_spot(&graph->coarse, region_of(graph, from))->flags & SPOT_HOMING &&
           !(mesh_spot(&graph->coarse, region_of(graph, to))->flags & SPOT_HOMING);
}

// The first few regions of a way, from the last of them back. Returns how many.
static uint32_t find_corridor(const struct timing *row, uint32_t last, uint32_t *regions) {
    uint32_t count = 0;
    for (uint32_t region = last;; region = row[region].before) {
        if (count == CORRIDOR_LENGTH) {
            memmove(regions, regions + 1, --count * sizeof *regions);
        }
        regions[count++] = region;
        if (row[region].before == region) {
            return count;
        }
    }
}

// Returns how many links there are in all, and adds their time.
static uint32_t copy_links(const struct graph *graph, uint32_t end, uint32_t *links, uint32_t room,
                           double *seconds) {
    const struct search *search = &graph->search;
    uint32_t count = 0;
    for (const struct visit *at = search_visit(search, end); at->link; count++) {
        *seconds += mesh_link(&graph->fine, at->link)->cost / 1000.0;
        at = search_visit(search, at->before);
    }
    const struct visit *visit = search_visit(search, end);
    for (uint32_t i = count; i-- > 0; visit = search_visit(search, visit->before)) {
        if (i < room) {
            links[i] = visit->link;
        }
    }
    return count;
}

struct leg route_leg(struct graph *graph, const struct terrain *terrain, uint32_t from, uint32_t to,
                     uint32_t shunned, uint32_t *links, uint32_t room) {
    const struct timing *row = row_from(graph, region_of(graph, from));
    uint32_t last = region_of(graph, to);
    if (!row[last].before) {
        return (struct leg){.seconds = FRAY_UNREACHABLE};
    }
    uint32_t regions[CORRIDOR_LENGTH];
    struct quest quest = {from,
                          to,
                          HASTE * terrain_speed(terrain),
                          .regions = regions,
                          .region_count = find_corridor(row, last, regions),
                          .shunned = shunned};
    double seconds = seconds_of(row[last]) - seconds_of(row[regions[0]]);
    if (regions[0] != last) {
        quest.to = mesh_spot(&graph->coarse, regions[0])->next;
    }
    uint32_t end = search_run(&graph->search, &graph->fine, &quest);
    if (!end) {
        return (struct leg){.seconds = FRAY_UNREACHABLE};
    }
    uint32_t count = copy_links(graph, end, links, room, &seconds);
    return (struct leg){count < room ? count : room, end == to && count <= room, seconds};
}

uint32_t route_random_spot(struct graph *graph, uint32_t from, uint64_t random) {
    const struct timing *row = row_from(graph, region_of(graph, from));
    uint32_t count = mesh_spot_end(&graph->fine) - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t spot = (uint32_t)((random % count + (uint64_t)i * SCATTER) % count) + 1;
        if (row[region_of(graph, spot)].before && !route_is_trap(graph, from, spot) &&
            !(mesh_spot(&graph->fine, spot)->flags & (SPOT_GATE | SPOT_BRINK))) {
            return spot;
        }
    }
    return 0;
}
