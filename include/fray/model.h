// What a game may know of a model: its bounds and timings, the same as every client has.
#pragma once

#include "fray/sprite.h"
#include "fray/vector.h"

// Written by the engine. It lasts as long as the game, but a savegame cannot hold a pointer to it.
typedef struct fray_model_info {
    bool missing;    // It could not be read, and the rest describes the placeholder that is shown.
    fray_box bounds; // Around all of its frames, from its origin.
    int triangle_count;
    int skin_count;
    int frame_count;
    double duration; // Of all its frames, which play when no sequence is named.
    int sequence_count;
    const fray_sequence_info *const *sequences;
} fray_model_info;

// In any call: describes a model in the game's folder, and is never NULL. The game may now depend
// on its files, so a replay records their hashes.
const fray_model_info *fray_model(fray_context *fray, const char *name);

// NULL if there is none of that name.
const fray_sequence_info *fray_model_sequence(const fray_model_info *model, const char *name);
