// Layers of each kind, with their groups dissolved.
#include "assets/tiled/map.h"

#include "base/memory.h"
#include "fray/game.h"

enum {
    MAX_PARALLAX = 1000
};

static void read_tiles(struct map *map, const struct node *node, struct layer *layer) {
    layer->grid = cells_read(map, node);
}

static void read_objects(struct map *map, const struct node *node, struct layer *layer) {
    struct source *source = &map->source;
    layer->sorted = node_choice(source, node, "draworder", FRAY_STRINGS("topdown", "index")) == 0;
    layer->first_object = (uint32_t)BUFFER_COUNT(&map->objects, struct object);
    for (const struct node *child = node_child(node, "object");
         child && source_proceed(source, child); child = node_next(child)) {
        struct object object = object_read(map, child, &layer->look);
        buffer_append(&map->objects, &object, sizeof object);
        if (layer->first_object + ++layer->object_count > LEVEL_MAX_OBJECTS) {
            source_fail(source, child, "there are more than the limit of %d objects",
                        LEVEL_MAX_OBJECTS);
        }
    }
}

static void read_picture(struct map *map, const struct node *node, struct layer *layer) {
    const struct node *image = node_child(node, "image");
    layer->repeat_x = node_flag(&map->source, node, "repeatx", false);
    layer->repeat_y = node_flag(&map->source, node, "repeaty", false);
    if (!image || (!*node_text(image, "source", "") && !image->first)) {
        return; // None has been chosen yet.
    }
    layer->picture = image_read(map, image);
    if (layer->picture.width == 0) { // It is missing: leave room for the placeholder.
        layer->picture.width = (int)map->level->shown.cell_size.x;
        layer->picture.height = (int)map->level->shown.cell_size.y;
    }
}

static const struct {
    const char *name;
    void (*read)(struct map *map, const struct node *node, struct layer *layer);
} KINDS[] = {
    [FRAY_LAYER_TILES] = {"layer", read_tiles},
    [FRAY_LAYER_OBJECTS] = {"objectgroup", read_objects},
    [FRAY_LAYER_PICTURE] = {"imagelayer", read_picture},
};

static void warn_of_unsupported(struct source *source, const struct node *node) {
    const char *mode = node_text(node, "mode", "normal");
    if (strcmp(mode, "normal") != 0) {
        source_warn(source, node, "the blend mode '%.40s' is not supported, and has no effect",
                    mode);
    }
    if (node_place(source, node, "x") != 0 || node_place(source, node, "y") != 0) {
        source_warn(source, node, "a layer's x and y are not supported: use its offset");
    }
}

static struct look read_look(struct source *source, const struct node *node, struct look look) {
    warn_of_unsupported(source, node);
    struct color tint = node_color(source, node, "tintcolor", (struct color){1, 1, 1, 1});
    look.color.red *= tint.red;
    look.color.green *= tint.green;
    look.color.blue *= tint.blue;
    look.color.alpha *= tint.alpha * node_number(source, node, "opacity", 0, 1, 1);
    look.offset.x += node_place(source, node, "offsetx");
    look.offset.y += node_place(source, node, "offsety");
    look.parallax.x *= node_number(source, node, "parallaxx", -MAX_PARALLAX, MAX_PARALLAX, 1);
    look.parallax.y *= node_number(source, node, "parallaxy", -MAX_PARALLAX, MAX_PARALLAX, 1);
    look.visible &= node_flag(source, node, "visible", true);
    look.properties = properties_read(source, node, look.properties);
    return look;
}

static void read_layer(struct map *map, const struct node *node, fray_layer_kind kind,
                       const struct look *group) {
    struct source *source = &map->source;
    if (BUFFER_COUNT(&map->layers, struct layer) == LEVEL_MAX_LAYERS) {
        source_fail(source, node, "there are more than the limit of %d layers", LEVEL_MAX_LAYERS);
        return;
    }
    struct layer layer = {.look = read_look(source, node, *group)};
    layer.shown = (fray_level_layer){
        .name = source_keep(source, node_text(node, "name", "")),
        .class_name = source_keep(source, node_text(node, "class", "")),
        .properties = layer.look.properties,
        .kind = kind,
        .visible = layer.look.visible,
        .offset = layer.look.offset,
        .frame = -1,
    };
    KINDS[kind].read(map, node, &layer);
    buffer_append(&map->layers, &layer, sizeof layer);
}

void layers_read(struct map *map, const struct node *group, const struct look *look) {
    for (const struct node *node = group->first; node && source_proceed(&map->source, node);
         node = node->next) {
        if (strcmp(node->kind, "group") == 0) {
            struct look inner = read_look(&map->source, node, *look);
            layers_read(map, node, &inner);
        }
        for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
            if (strcmp(node->kind, KINDS[kind].name) == 0) {
                read_layer(map, node, (fray_layer_kind)kind, look);
            }
        }
    }
}
