// A beam: a straight move, thickened, to find quickly which nodes of a clip it may meet.
//
// Its sums are in floats, all axes at once. It has room to spare for their errors, so it decides
// only how much is looked at, and never a result.
#pragma once

#include "physics/clip.h"

#define BEAM_SPARE_ROOM 0.5

typedef float beam_lanes __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t beam_bits __attribute__((vector_size(4 * sizeof(int32_t))));

struct beam {
    beam_lanes twice_start, twice_reach;
    beam_lanes pace, spread; // The share of the move for half a unit along an axis; its size.
    float share;             // Of the move, that is still of interest.
};

static inline beam_lanes beam_lanes_of(fray_vector vector, double factor) {
    return (beam_lanes){(float)(vector.x * factor), (float)(vector.y * factor),
                        (float)(vector.z * factor), 0};
}

static inline double beam_pace(double move) {
    return move > 1e-9 || move < -1e-9 ? 1 / move : 1e9;
}

static inline struct beam beam_of(fray_vector start, fray_vector move, fray_vector reach) {
    const fray_vector spare = {BEAM_SPARE_ROOM, BEAM_SPARE_ROOM, BEAM_SPARE_ROOM};
    fray_vector pace = {beam_pace(move.x), beam_pace(move.y), beam_pace(move.z)};
    return (struct beam){beam_lanes_of(start, 2), beam_lanes_of(fray_add(reach, spare), 2),
                         beam_lanes_of(pace, 0.5), beam_lanes_of(vector_abs(pace), 0.5), 1};
}

// Three floats of a node. What follows them is read too, and cleared.
static inline beam_lanes beam_load(const struct clip_node *node, unsigned long offset) {
    beam_bits bits;
    __builtin_memcpy(&bits, (const char *)node + offset, sizeof bits);
    return (beam_lanes)(bits & (beam_bits){-1, -1, -1, 0});
}

// It misses the node if, along any axis, it enters after it has left along another.
static inline bool beam_meets(const struct beam *beam, const struct clip_node *node) {
    beam_lanes mins = beam_load(node, __builtin_offsetof(struct clip_node, mins));
    beam_lanes maxs = beam_load(node, __builtin_offsetof(struct clip_node, maxs));
    beam_lanes middle = (maxs + mins - beam->twice_start) * beam->pace;
    beam_lanes half = (maxs - mins + beam->twice_reach) * beam->spread;
    beam_lanes enter = middle - half;
    beam_lanes leave = middle + half;
    beam_bits misses = (enter > beam->share) | (leave < 0) |
                       (enter > __builtin_shufflevector(leave, leave, 1, 2, 0, 3)) |
                       (enter > __builtin_shufflevector(leave, leave, 2, 0, 1, 3));
    uint64_t halves[2];
    __builtin_memcpy(halves, &misses, sizeof halves);
    return !(halves[0] | halves[1]);
}
