// Gathers a sprite's frames, sequences and regions.
#include "assets/sprite.h"

int sprite_frame_count(const struct sprite *sprite) {
    return (int)BUFFER_COUNT(&sprite->frames, struct sprite_frame);
}

void sprite_add_frame(struct sprite *sprite, struct sprite_frame frame, double ms) {
    animation_add_frame(&sprite->animation, ms);
    if (sprite_frame_count(sprite) < animation_frame_count(&sprite->animation)) {
        buffer_append(&sprite->frames, &frame, sizeof frame);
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
    } else if (BUFFER_COUNT(&sprite->regions, struct sprite_region) < SPRITE_MAX_REGIONS) {
        buffer_append(&sprite->regions, &region, sizeof region);
    } else {
        asset_warn(sprite->reading, "regions after the first %d are skipped", SPRITE_MAX_REGIONS);
    }
}

void sprite_add_tag(struct sprite *sprite, struct sequence tag) {
    fray_sequence_info *info = &tag.info;
    int last = sprite_frame_count(sprite) - 1;
    if (info->from < 0 || info->from > info->to || info->from > last) {
        asset_warn(sprite->reading,
                   "the tag '%s' is skipped: it has frames %d to %d, and the last is %d",
                   info->name, info->from, info->to, last);
        return;
    }
    if (animation_find_sequence(&sprite->animation, info->name)) {
        asset_warn(sprite->reading, "a second tag named '%s' is skipped", info->name);
        return;
    }
    if (info->to > last) {
        asset_warn(sprite->reading,
                   "the tag '%s' is cut short: it goes on to frame %d, and the last is %d",
                   info->name, info->to, last);
        info->to = last;
    }
    animation_put_sequence(&sprite->animation, &tag);
}

static bool is_sane(struct sprite_box box) {
    return box.x >= -SPRITE_MAX_SIDE && box.x <= SPRITE_MAX_SIDE && box.y >= -SPRITE_MAX_SIDE &&
           box.y <= SPRITE_MAX_SIDE && box.width > 0 && box.width <= SPRITE_MAX_SIDE &&
           box.height > 0 && box.height <= SPRITE_MAX_SIDE;
}

void sprite_add_slice(struct sprite *sprite, struct sprite_region slice, size_t key_count,
                      bool nine_patch) {
    if (!is_sane(slice.box)) {
        asset_warn(sprite->reading,
                   "the slice '%s' is skipped: its bounds are empty, or past %d pixels", slice.name,
                   SPRITE_MAX_SIDE);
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
