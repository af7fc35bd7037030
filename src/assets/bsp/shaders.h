// Shader scripts: as much of what they say of a surface as Fray has a use for.
#pragma once

#include "assets/asset.h"
#include "assets/space/look.h"

enum {
    SHADER_MAX_STAGES = 8
};

// How a stage is laid on what has been drawn.
enum blend {
    BLEND_REPLACE,
    BLEND_BY_ALPHA,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_BRIGHTEN, // By as much as the two have in common.
    BLEND_GRAIN,    // Mid-grey leaves it as it is.
};

struct stage {
    const char *pictures[LOOK_MAX_FRAMES]; // As the script spells them. With none, it is white.
    double frame_rate;
    enum blend blend;
    double scale[2], scroll[2];
    double tint[3], opacity; // Of one that pulses, the mean.
    bool is_lightmap, has_holes, reflects, is_lit_by_vertices, is_faded_by_vertices;
    bool whirls; // It turns or stretches.
};

struct shader {
    const char *name;
    bool is_scripted;
    struct stage stages[SHADER_MAX_STAGES];
    int stage_count;
    const char *sky_box; // How its pictures' names begin.
    const char *editor_picture;
    bool is_sky, is_liquid, is_two_sided, is_decal, is_portal;
};

// Fills in those that a file in scripts/ defines. Of two such files, the later name counts.
// They must be in the order of shader_compare, with no name twice.
void shaders_read(struct asset_reading *reading, struct shader *shaders, size_t count,
                  struct arena *arena);

int shader_compare(const void *first, const void *second);
