// The pictures of tilesets and image layers.
#include "assets/tiled/map.h"

#include "assets/media.h"
#include "assets/picture.h"

static void publish(struct source *source, const struct node *node, struct image *image) {
    struct asset_reading *reading = source->reading;
    if (assets_media_kind(image->file) != MEDIA_PICTURE) {
        source_warn(source, node, "a placeholder is drawn: the format of '%s' is not supported",
                    image->file);
    } else if (asset_add_media(reading, image->file)) {
        const struct file *file = files_find(reading->files, image->file, FILE_ASSET);
        if (!picture_measure(file->content, &image->width, &image->height)) {
            source_warn(source, node, "'%s' is damaged, or is no picture", image->file);
        }
    }
}

// Its place among the map's pictures. A file is measured once, whichever colours it leaves out.
static uint32_t enrol(struct map *map, const struct node *node, struct image image) {
    const struct image *known = BUFFER_ITEMS(&map->pictures, struct image);
    const struct image *twin = NULL;
    uint32_t count = (uint32_t)BUFFER_COUNT(&map->pictures, struct image);
    for (uint32_t i = 0; i < count; i++) {
        twin = strcmp(known[i].file, image.file) == 0 ? &known[i] : twin;
        if (twin == &known[i] && strcmp(twin->transparent, image.transparent) == 0) {
            return i;
        }
    }
    if (count == TILED_MAX_PICTURES) {
        source_fail(&map->source, node, "there are more than the limit of %d pictures",
                    TILED_MAX_PICTURES);
    }
    if (twin) {
        image = (struct image){twin->file, twin->width, twin->height, twin->in_rules,
                               image.transparent};
    } else {
        publish(&map->source, node, &image);
    }
    buffer_append(&map->pictures, &image, sizeof image);
    return count;
}

static void make_source(struct source *source, struct image *image) {
    struct error missing;
    const struct file *file = asset_read_file(source->reading, image->file, &missing);
    if (file) {
        picture_measure(file->content, &image->in_rules.width, &image->in_rules.height);
    }
    image->in_rules.is_known = true;
}

// The size that was saved stands, as the tiles were numbered by it. Without one, the picture has a
// say in the rules, and so is one of the level's sources.
static void settle_size(struct source *source, const struct node *node, struct image *image,
                        struct cutout *cutout) {
    if (cutout->width == 0 || cutout->height == 0) {
        if (!image->in_rules.is_known) {
            make_source(source, image);
        }
        cutout->width = (int)image->in_rules.width;
        cutout->height = (int)image->in_rules.height;
    } else if (image->width &&
               (cutout->width != (int)image->width || cutout->height != (int)image->height)) {
        source_warn(source, node, "'%s' is %u by %u, but was %d by %d: save this again in Tiled",
                    image->file, image->width, image->height, cutout->width, cutout->height);
    }
}

struct cutout image_read(struct map *map, const struct node *node) {
    struct source *source = &map->source;
    if (node_child(node, "data")) {
        source_fail(source, node, "a picture inside the file is not supported: give it its own");
    }
    struct image image = {.file = source_locate(source, node, node_text(node, "source", ""))};
    image.transparent =
        *node_text(node, "trans", "")
            ? color_text(source, node_color(source, node, "trans", (struct color){0}))
            : "";
    struct cutout cutout = {
        .width = node_size(source, node, "width", 0, 0),
        .height = node_size(source, node, "height", 0, 0),
    };
    if (source->failed) {
        return (struct cutout){0};
    }
    cutout.picture = enrol(map, node, image);
    settle_size(source, node, &BUFFER_ITEMS(&map->pictures, struct image)[cutout.picture], &cutout);
    return cutout;
}
