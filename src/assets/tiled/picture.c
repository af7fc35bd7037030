// The pictures of tilesets and image layers.
#include "assets/tiled/map.h"

#include "assets/media.h"

static uint32_t enrol(struct map *map, const struct node *image, struct picture picture) {
    const struct picture *known = BUFFER_ITEMS(&map->pictures, struct picture);
    uint32_t count = (uint32_t)BUFFER_COUNT(&map->pictures, struct picture);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(known[i].file, picture.file) == 0 &&
            strcmp(known[i].transparent, picture.transparent) == 0) {
            return i;
        }
    }
    if (count == TILED_MAX_PICTURES) {
        source_fail(&map->source, image, "there are more than the limit of %d pictures",
                    TILED_MAX_PICTURES);
    } else if (assets_media_kind(picture.file) != MEDIA_PICTURE) {
        source_warn(&map->source, image,
                    "a placeholder is drawn: the format of '%s' is not supported; use PNG",
                    picture.file);
    } else {
        asset_add_media(map->source.reading, picture.file);
    }
    buffer_append(&map->pictures, &picture, sizeof picture);
    return count;
}

struct cutout picture_read(struct map *map, const struct node *image) {
    struct source *source = &map->source;
    if (node_child(image, "data")) {
        source_fail(source, image, "a picture inside the file is not supported: give it its own");
    }
    struct picture picture = {source_locate(source, image, node_text(image, "source", "")), ""};
    if (*node_text(image, "trans", "")) {
        picture.transparent =
            color_text(source, node_color(source, image, "trans", (struct color){0}));
    }
    struct cutout cutout = {
        .width = node_size(source, image, "width", 0, 0),
        .height = node_size(source, image, "height", 0, 0),
    };
    if (source->failed) {
        return (struct cutout){0};
    }
    cutout.picture = enrol(map, image, picture);
    return cutout;
}
