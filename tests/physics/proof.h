// A proof: seeded random questions put to a level's collision, with the reference as their judge.
#pragma once

#include "base/random.h"
#include "fray/level.h"
#include "physics/trace.h"
#include "reference.h"

struct proof {
    const fray_level *level;
    const struct clip *clip;
    struct solid *solids; // The fixed world's.
    size_t solid_count;
    struct random random;
    long faults;
};

// Each prints, as members of a JSON object, how often each kind of case came up.
void prove_traces(struct proof *proof, long count);
void prove_movement(struct proof *proof, long count);
void prove_spawns(struct proof *proof, long count);

// Only the first few are printed.
void proof_fault(struct proof *proof, const char *format, ...) PRINTF_LIKE(2);

double proof_between(struct proof *proof, double low, double high);
bool proof_chance(struct proof *proof, double chance);
fray_vector proof_vector(struct proof *proof, double most);

// A point on or in one of these solids: often a corner, or on an edge.
fray_vector proof_place(struct proof *proof, const struct solid *solids, size_t count);

#define VECTOR_FORMAT "(%.9g %.9g %.9g)"
#define VECTOR_PARTS(vector) (vector).x, (vector).y, (vector).z
