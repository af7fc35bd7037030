// An outline: the entities and brushes of a .map, as its text gives them.
#pragma once

#include "assets/map/projection.h"
#include "assets/space/draft.h"

// What Quake 2 and 3 add to each side.
struct side_flags {
    uint32_t contents, surface;
};

struct outline_side {
    struct plane plane;
    struct projection projection;
    struct span texture;
    struct side_flags flags;
};

struct outline_brush {
    uint32_t line;
    uint32_t first_side, side_count;
};

struct outline_entity {
    uint32_t line;
    uint32_t first_key, key_count;
    uint32_t first_brush, brush_count;
};

// A zeroed one is empty.
struct outline {
    struct buffer text;     // The file in its clean form.
    struct buffer entities; // struct outline_entity.
    struct buffer keys;     // struct draft_key, whose texts end in a zero byte.
    struct buffer brushes;  // struct outline_brush.
    struct buffer sides;    // struct outline_side.
};

// A brush that cannot be understood is left out, with a warning.
bool outline_read(struct outline *outline, struct draft *draft, struct span file,
                  struct error *error);
void outline_free(struct outline *outline);

// The last value of that key, or an empty one.
const char *outline_value(const struct outline *outline, const struct outline_entity *entity,
                          const char *name);

void outline_warn_of_brush(struct asset_reading *reading, uint32_t line, const char *flaw);
