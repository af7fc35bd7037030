// Gathers a sprite's frames, sequences and regions.
#include "assets/sprite.h"

// Browsers slow such frames down, so files are made to suit that.
enum {
    LONGEST_IGNORED_DELAY_MS = 10,
    USUAL_DELAY_MS = 100,
};

const char *const SPRITE_DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpongReverse", NULL};

int sprite_frame_count(const struct sprite *sprite) {
    return (int)BUFFER_COUNT(&sprite->frames, struct sprite_frame);
}

// One beyond the limit is kept, by which the excess is noticed.
void sprite_add_frame(struct sprite *sprite, struct sprite_frame frame) {
    frame.ms = frame.ms > LONGEST_IGNORED_DELAY_MS ? frame.ms : USUAL_DELAY_MS;
    if (sprite_frame_count(sprite) <= SPRITE_MAX_FRAMES) {
        buffer_append(&sprite->frames, &frame, sizeof frame);
    }
}

struct sprite_sequence sprite_new_sequence(struct sprite *sprite, const char *name, int from,
                                           int to) {
    return (struct sprite_sequence){
        .info = {.name = arena_string(sprite->reading->arena, name), .from = from, .to = to},
        .repeat = SPRITE_REPEAT_UNSET,
        .rotations = 1,
    };
}

struct sprite_sequence *sprite_find_sequence(const struct sprite *sprite, const char *name) {
    struct sprite_sequence *sequences = BUFFER_ITEMS(&sprite->sequences, struct sprite_sequence);
    for (size_t i = 0; i < BUFFER_COUNT(&sprite->sequences, struct sprite_sequence); i++) {
        if (strcmp(sequences[i].info.name, name) == 0) {
            return &sequences[i];
        }
    }
    return NULL;
}

void sprite_put_sequence(struct sprite *sprite, const struct sprite_sequence *sequence) {
    struct sprite_sequence *old = sprite_find_sequence(sprite, sequence->info.name);
    if (old) {
        *old = *sequence;
    } else if (BUFFER_COUNT(&sprite->sequences, struct sprite_sequence) < SPRITE_MAX_NAMES) {
        buffer_append(&sprite->sequences, sequence, sizeof *sequence);
    } else {
        asset_warn(sprite->reading, "sequences after the first %d are skipped", SPRITE_MAX_NAMES);
    }
}

static struct sprite_region *find_region(const struct sprite *sprite, const char *name) {
    struct sprite_region *regions = BUFFER_ITEMS(&sprite->regions, struct sprite_region);
    for (size_t i = 0; i < BUFFER_COUNT(&sprite->regions, struct sprite_region); i++) {
        if (strcmp(regions[i].name, name) == 0) {
            return &regions[i];
        }
    }
    return NULL;
}

void sprite_put_region(struct sprite *sprite, struct sprite_region region) {
    struct sprite_region *old = find_region(sprite, region.name);
    region.name = arena_string(sprite->reading->arena, region.name);
    if (old) {
        *old = region;
    } else if (BUFFER_COUNT(&sprite->regions, struct sprite_region) < SPRITE_MAX_NAMES) {
        buffer_append(&sprite->regions, &region, sizeof region);
    } else {
        asset_warn(sprite->reading, "regions after the first %d are skipped", SPRITE_MAX_NAMES);
    }
}

void sprite_add_tag(struct sprite *sprite, struct sprite_sequence tag) {
    fray_sequence_info *info = &tag.info;
    int last = sprite_frame_count(sprite) - 1;
    if (info->from < 0 || info->from > info->to || info->from > last) {
        asset_warn(sprite->reading,
                   "the tag '%s' is skipped: it has frames %d to %d, and the last is %d",
                   info->name, info->from, info->to, last);
        return;
    }
    if (sprite_find_sequence(sprite, info->name)) {
        asset_warn(sprite->reading, "a second tag named '%s' is skipped", info->name);
        return;
    }
    if (info->to > last) {
        asset_warn(sprite->reading,
                   "the tag '%s' is cut short: it goes on to frame %d, and the last is %d",
                   info->name, info->to, last);
        info->to = last;
    }
    sprite_put_sequence(sprite, &tag);
}

static bool is_sane(struct sprite_box box) {
    return box.x >= -SPRITE_MAX_SIDE && box.x <= SPRITE_MAX_SIDE && box.y >= -SPRITE_MAX_SIDE &&
           box.y <= SPRITE_MAX_SIDE && box.width > 0 && box.width <= SPRITE_MAX_SIDE &&
           box.height > 0 && box.height <= SPRITE_MAX_SIDE;
}

void sprite_add_slice(struct sprite *sprite, struct sprite_region slice, size_t key_count,
                      bool nine_patch) {
    if (!is_sane(slice.box)) {
        asset_warn(sprite->reading, "the slice '%s' is skipped: its bounds are empty or too large",
                   slice.name);
        return;
    }
    if (find_region(sprite, slice.name)) {
        asset_warn(sprite->reading, "a second slice named '%s' is skipped", slice.name);
        return;
    }
    if (key_count > 1) {
        asset_warn(sprite->reading,
                   "slices that change between frames are not supported: '%s' keeps its "
                   "first bounds",
                   slice.name);
    }
    if (nine_patch) {
        asset_warn(sprite->reading, "9-slices are not supported: '%s' is stretched evenly",
                   slice.name);
    }
    if (slice.pivot.given && !sprite->pivot.given) {
        sprite->pivot =
            (struct sprite_point){true, slice.box.x + slice.pivot.x, slice.box.y + slice.pivot.y};
    }
    sprite_put_region(sprite, slice);
}
