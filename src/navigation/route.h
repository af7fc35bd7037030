// Routes: the times between regions, and the links that lead through the next few of them.
#pragma once

#include "navigation/graph.h"

// An estimate, or FRAY_UNREACHABLE.
double route_seconds(struct graph *graph, const struct terrain *terrain, uint32_t from,
                     uint32_t to);

// Whether going there would cut a traveller off from the main part of the level.
bool route_is_trap(const struct graph *graph, uint32_t from, uint32_t to);

// The start of a way.
struct leg {
    uint32_t count;
    bool is_last;   // It ends at the goal.
    double seconds; // Of the whole way, or FRAY_UNREACHABLE.
};

// Writes up to `room` links. `shunned` is as in a quest.
struct leg route_leg(struct graph *graph, const struct terrain *terrain, uint32_t from, uint32_t to,
                     uint32_t shunned, uint32_t *links, uint32_t room);

// A spot that is no trap and can be reached, chosen by a random number; or 0.
uint32_t route_random_spot(struct graph *graph, uint32_t from, uint64_t random);
