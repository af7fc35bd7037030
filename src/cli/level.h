// What the parts of fray level share.
#pragma once

#include "assets/asset.h"
#include "assets/level.h"

struct level_counts {
    uint32_t brushes, entities, spawns;
};

// How many tiles or objects a layer has.
uint32_t level_count_content(const struct level *level, uint32_t layer);

void level_write_json(struct buffer *out, const struct asset *asset, struct level_counts counts);
