// The functions of fray/sprite.h.
#include "fray/sprite.h"

#include "match/addons/shares.h"
#include "match/context.h"

// The same as a client's, in web/sprites/placeholder.ts.
static const fray_sprite_info PLACEHOLDER = {
    .missing = true,
    .width = 32,
    .height = 32,
    .scale = 1,
    .origin_x = 16,
    .origin_y = 16,
    .frame_count = 1,
};

const fray_sprite_info *fray_sprite(fray_context *fray, const char *name) {
    if (!name || !name[0]) {
        fray_fail(fray, "sprite: expected a file's name");
        return &PLACEHOLDER;
    }
    if (!share_name_asset(fray, name)) {
        return &PLACEHOLDER;
    }
    const struct asset *asset = context_asset(fray, ASSET_SPRITE, name);
    return asset->content ? asset->content : &PLACEHOLDER;
}

int fray_sequence_index(const fray_sprite_info *sprite, const char *name) {
    for (int i = 0; name && i < sprite->sequence_count; i++) {
        if (strcmp(sprite->sequences[i]->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

double fray_sequence_duration(const fray_sprite_info *sprite, int index) {
    return index >= 0 && index < sprite->sequence_count ? sprite->sequences[index]->duration : 0;
}

const fray_region_info *fray_region(const fray_sprite_info *sprite, const char *name) {
    for (int i = 0; name && i < sprite->region_count; i++) {
        if (strcmp(sprite->regions[i]->name, name) == 0) {
            return sprite->regions[i];
        }
    }
    return NULL;
}
