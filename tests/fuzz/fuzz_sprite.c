// A sprite in each format, with its sheet and settings. A picture's format goes by its content.
#include "animations.h"
#include "shelf.h"

static void check_sprite(const fray_sprite_info *sprite) {
    REQUIRE(sprite->width >= 1 && sprite->height >= 1 && sprite->scale > 0);
    REQUIRE(sprite->frame_count >= 1 && sprite->duration >= 0);
    require_sequences(sprite->sequences, sprite->sequence_count, sprite->frame_count);
    for (int i = 0; i < sprite->region_count; i++) {
        const fray_region_info *region = sprite->regions[i];
        REQUIRE(text_is_utf8(region->name, strlen(region->name)));
        REQUIRE(region->width >= 1 && region->height >= 1);
    }
}

void fuzz_sprite(const uint8_t *bytes, size_t size) {
    static const char *const NAMES[] = {"a.png",  "a.ase",           "a.spr",
                                        "a.json", "a.settings.json", NULL};
    struct shelf shelf = shelf_open(NAMES, (struct span){bytes, size});
    for (const char *const *name = NAMES; *name; name++) {
        const fray_sprite_info *sprite = shelf_read(&shelf, ASSET_SPRITE, *name);
        if (sprite) {
            check_sprite(sprite);
        }
    }
    shelf_close(&shelf);
}
