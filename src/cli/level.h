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

// The same for a 3D level, and its report in words.
void level_write_space_json(struct buffer *out, const struct asset *asset, struct arena *arena);
void level_print_space(const struct level *level, struct arena *arena);

// Each leaves its object or list open. The first writes what every level has.
void level_open_json(struct buffer *out, const struct asset *asset, struct level_counts counts);
void level_open_part(struct buffer *out, const char *name, const char *class_name,
                     fray_properties properties);
void level_open_list(struct buffer *out, const char *key);
