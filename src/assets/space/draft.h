// A draft: a 3D level while it is being read. Each format's reader fills one in the same way.
#pragma once

#include "assets/asset.h"
#include "assets/level.h"
#include "assets/space/clip_builder.h"
#include "assets/space/look.h"

enum {
    DRAFT_MAX_PARTS = 1 << 12,
    DRAFT_MAX_HULLS = 1 << 19,
    DRAFT_MAX_SIDE_PAIRS = 1 << 25, // In all brushes together.
};

struct draft {
    struct asset_reading *reading;
    struct clip_builder clip;
    uint32_t part_count;       // At first 1: the fixed world.
    uint32_t brush_count;      // Of the file's, those that were sound.
    uint64_t side_pairs;       // Of those that have been counted.
    struct buffer objects;     // fray_level_object.
    fray_properties world;     // The worldspawn's.
    struct level_look look;    // Left empty if the reading is `without_look`.
    struct buffer missing;     // const char *: the textures that have no picture.
    const char *missing_cause; // What may explain those, or NULL.
    struct arena scratch;
};

// One key of an entity. Neither text need outlast the call that takes it.
struct draft_key {
    struct span name, value;
};

// Of keys with one name, the last counts. A worldspawn becomes no object: it is the level's own.
bool draft_add_entity(struct draft *draft, uint32_t id, const struct draft_key *keys, size_t count,
                      uint32_t part, struct error *error);

// Each side of a brush cuts every other, so a reader counts all of its brushes before it shapes
// any.
bool draft_count_brush(struct draft *draft, uint32_t side_count, struct error *error);

bool draft_add_hull(struct draft *draft, uint32_t part, const struct hull *hull, uint32_t contents,
                    struct error *error);

// All textures that have no picture share one warning.
void draft_miss_picture(struct draft *draft, const char *name);

// The readers. An error need not name the file.
bool map_read(struct draft *draft, struct span content, struct error *error);
bool bsp_read(struct draft *draft, struct span content, struct error *error);

// Appends the one file from which a client draws the level and predicts in it.
void draft_bake(const struct draft *draft, const struct level *level, struct buffer *out);
