// Tilesets: one picture cut into a grid, or a collection of pictures.
#include "assets/tiled/map.h"

#include <stdlib.h>

#include "fray/game.h"

// If a picture is missing and nothing says how large it was, it has this many tiles each way.
enum {
    ASSUMED_TILES = 32
};

static bool allocate_tiles(struct map *map, const struct node *node, struct tileset *tileset,
                           int64_t count) {
    if (count > LEVEL_MAX_TILES - (int64_t)BUFFER_COUNT(&map->tiles, const fray_tile *)) {
        source_fail(&map->source, node, "the tilesets have more than the limit of %d tiles",
                    LEVEL_MAX_TILES);
    }
    tileset->count = map->source.failed ? 0 : (uint32_t)count;
    tileset->tiles = ARENA_ARRAY(map->source.reading->arena, struct tile, tileset->count);
    return !map->source.failed;
}

static void cut_sheet(struct map *map, const struct node *node, struct tileset *tileset) {
    struct source *source = &map->source;
    struct cutout sheet = image_read(map, node_child(node, "image"));
    int width = node_size(source, node, "tilewidth", 1, 0);
    int height = node_size(source, node, "tileheight", 1, 0);
    int margin = node_size(source, node, "margin", 0, 0);
    int spacing = tileset->spacing = node_size(source, node, "spacing", 0, 0);
    int columns =
        sheet.width ? (sheet.width - margin + spacing) / (width + spacing) : ASSUMED_TILES;
    int rows =
        sheet.height ? (sheet.height - margin + spacing) / (height + spacing) : ASSUMED_TILES;
    if (columns < 1 || rows < 1) {
        source_fail(source, node, "a tile of %d by %d does not fit in the picture of %d by %d",
                    width, height, sheet.width, sheet.height);
    }
    tileset->columns = columns;
    allocate_tiles(map, node, tileset, (int64_t)columns * rows);
    for (uint32_t id = 0; id < tileset->count; id++) {
        tileset->tiles[id] = (struct tile){
            .shown.id = id,
            .cutout = {sheet.picture, margin + (int)id % columns * (width + spacing),
                       margin + (int)id / columns * (height + spacing), width, height},
        };
    }
}

static uint32_t read_id(struct source *source, const struct node *node, const char *name) {
    return (uint32_t)node_integer(source, node, name, 0, INT32_MAX, -1);
}

static int compare_ids(const void *first, const void *second) {
    uint32_t one = ((const struct tile *)first)->shown.id;
    uint32_t other = ((const struct tile *)second)->shown.id;
    return (one > other) - (one < other);
}

static struct cutout read_cutout(struct map *map, const struct node *tile) {
    struct source *source = &map->source;
    const struct node *image = node_child(tile, "image");
    if (!image) {
        source_fail(source, tile, "neither the tile nor its tileset has an image");
        return (struct cutout){0};
    }
    struct cutout cutout = image_read(map, image);
    fray_vector assumed = map->level->shown.cell_size;
    cutout.x = node_size(source, tile, "x", 0, 0);
    cutout.y = node_size(source, tile, "y", 0, 0);
    cutout.width =
        node_size(source, tile, "width", 1, cutout.width ? cutout.width : (int)assumed.x);
    cutout.height =
        node_size(source, tile, "height", 1, cutout.height ? cutout.height : (int)assumed.y);
    return cutout;
}

static void collect_pictures(struct map *map, const struct node *node, struct tileset *tileset) {
    allocate_tiles(map, node, tileset, node_count(node, "tile"));
    const struct node *child = node_child(node, "tile");
    for (uint32_t i = 0; i < tileset->count; i++, child = node_next(child)) {
        tileset->tiles[i].shown.id = read_id(&map->source, child, "id");
        tileset->tiles[i].cutout = read_cutout(map, child);
    }
    qsort(tileset->tiles, tileset->count, sizeof *tileset->tiles, compare_ids);
    for (uint32_t i = 1; i < tileset->count; i++) {
        if (compare_ids(&tileset->tiles[i - 1], &tileset->tiles[i]) == 0) {
            source_fail(&map->source, node, "the tileset has two tiles with the id %u",
                        tileset->tiles[i].shown.id);
        }
    }
}

static struct tile *find_tile(const struct tileset *tileset, uint32_t id) {
    if (id < tileset->count && tileset->tiles[id].shown.id == id) {
        return &tileset->tiles[id];
    }
    return bsearch(&(struct tile){.shown.id = id}, tileset->tiles, tileset->count,
                   sizeof *tileset->tiles, compare_ids);
}

static void enrol_tiles(struct map *map, struct tileset *tileset, fray_properties properties) {
    for (uint32_t i = 0; i < tileset->count; i++) {
        struct tile *tile = &tileset->tiles[i];
        const fray_tile *shown = &tile->shown;
        buffer_append(&map->tiles, &shown, sizeof(const fray_tile *));
        tile->number = (uint32_t)BUFFER_COUNT(&map->tiles, const fray_tile *);
        tile->tileset = tileset;
        tile->shown.tileset = tileset->name;
        tile->shown.class_name = "";
        tile->shown.properties = properties;
        tile->shown.size = (fray_vector){tile->cutout.width, tile->cutout.height, 0};
        tile->shown.region = arena_format(map->source.reading->arena, "%u", tile->number);
    }
}

static void read_animation(struct source *source, const struct node *node, struct tile *tile) {
    struct frame *frames = ARENA_ARRAY(&source->scratch, struct frame, node_count(node, "frame"));
    tile->frames = frames;
    tile->frame_count = 0;
    for (const struct node *child = node_child(node, "frame"); child; child = node_next(child)) {
        uint32_t id = read_id(source, child, "tileid");
        const struct tile *shown = find_tile(tile->tileset, id);
        if (!shown) {
            source_fail(source, child, "the animation shows tile %u, which the tileset lacks", id);
            return;
        }
        frames[tile->frame_count++] =
            (struct frame){shown->number, node_size(source, child, "duration", 0, -1)};
    }
}

static void read_shapes(struct map *map, const struct node *group, fray_tile *tile) {
    static const struct look PLAIN = {.color = {1, 1, 1, 1}, .visible = true};
    struct source *source = &map->source;
    fray_level_object *shapes =
        ARENA_ARRAY(source->reading->arena, fray_level_object, node_count(group, "object"));
    tile->shapes = shapes;
    tile->shape_count = 0;
    for (const struct node *child = node_child(group, "object");
         child && source_proceed(source, child); child = node_next(child)) {
        if (node_text(child, "template", NULL) || node_text(child, "gid", NULL)) {
            source_warn(source, child,
                        "a tile or a template is not supported as a tile's collision shape");
        } else {
            shapes[tile->shape_count++] = object_read(map, child, &PLAIN).shown;
        }
    }
}

static void read_details(struct map *map, const struct node *node, const struct tileset *tileset) {
    struct source *source = &map->source;
    uint32_t id = read_id(source, node, "id");
    struct tile *tile = find_tile(tileset, id);
    if (!tile) { // Tiled keeps what it knew of a tile when the picture shrinks.
        source_warn(source, node, "tile %u is left out: it is beyond the tileset's picture", id);
        return;
    }
    if (tileset->columns && node_child(node, "image")) {
        source_warn(source, node, "a tile's own image is not supported in a tileset that has one");
    }
    tile->shown.class_name = source_keep(source, node_class(node));
    tile->shown.properties = properties_read(source, node, tile->shown.properties);
    read_animation(source, node, tile);
    if (node_child(node, "objectgroup")) {
        read_shapes(map, node_child(node, "objectgroup"), &tile->shown);
    }
}

static void read_placing(struct source *source, const struct node *node, struct tileset *tileset) {
    enum {
        BOTTOM_LEFT = 7
    };
    int alignment =
        node_choice(source, node, "objectalignment",
                    FRAY_STRINGS("unspecified", "topleft", "top", "topright", "left", "center",
                                 "right", "bottomleft", "bottom", "bottomright"));
    div_t place = div((alignment ? alignment : BOTTOM_LEFT) - 1, 3);
    tileset->alignment = (fray_vector){place.rem / 2.0, place.quot / 2.0, 0};
    tileset->fills_cell = node_choice(source, node, "tilerendersize", FRAY_STRINGS("tile", "grid"));
    tileset->keeps_aspect =
        node_choice(source, node, "fillmode", FRAY_STRINGS("stretch", "preserve-aspect-fit"));
    const struct node *offset = node_child(node, "tileoffset");
    if (offset) {
        tileset->offset.x = node_place(source, offset, "x");
        tileset->offset.y = node_place(source, offset, "y");
    }
}

static const struct tileset *read_tileset(struct map *map, const struct node *node,
                                          const char *file) {
    struct source *source = &map->source;
    if (BUFFER_COUNT(&map->tilesets, struct tileset *) == TILED_MAX_TILESETS) {
        source_fail(source, node, "there are more than the limit of %d tilesets",
                    TILED_MAX_TILESETS);
        return NULL;
    }
    struct tileset *tileset = ARENA_ARRAY(&source->scratch, struct tileset, 1);
    buffer_append(&map->tilesets, &tileset, sizeof(struct tileset *));
    tileset->file = file;
    tileset->name = source_keep(source, node_text(node, "name", ""));
    read_placing(source, node, tileset);
    (node_child(node, "image") ? cut_sheet : collect_pictures)(map, node, tileset);
    enrol_tiles(map, tileset, properties_read(source, node, (fray_properties){0}));
    for (const struct node *child = node_child(node, "tile");
         child && source_proceed(source, child); child = node_next(child)) {
        read_details(map, child, tileset);
    }
    return tileset;
}

static const struct tileset *open_tileset(struct map *map, const struct node *reference) {
    const char *path = node_text(reference, "source", NULL);
    if (!path) {
        return read_tileset(map, reference, "");
    }
    const char *file = source_locate(&map->source, reference, path);
    for (size_t i = 0; file && i < BUFFER_COUNT(&map->tilesets, struct tileset *); i++) {
        const struct tileset *known = BUFFER_ITEMS(&map->tilesets, struct tileset *)[i];
        if (strcmp(known->file, file) == 0) {
            return known;
        }
    }
    const struct node *root = source_open(&map->source, reference, file, "tileset");
    return root ? read_tileset(map, root, file) : NULL;
}

struct numbering tilesets_read(struct map *map, const struct node *owner) {
    struct source *source = &map->source;
    uint32_t count = node_count(owner, "tileset");
    struct numbering numbering = {.entries = ARENA_ARRAY(&source->scratch, struct numbered, count)};
    if (count > TILED_MAX_TILESETS) {
        source_fail(source, owner, "there are more than the limit of %d tilesets",
                    TILED_MAX_TILESETS);
    }
    int64_t least = 1;
    for (const struct node *child = node_child(owner, "tileset"); child && !source->failed;
         child = node_next(child)) {
        int64_t first = node_integer(source, child, "firstgid", least, INT32_MAX, 0);
        numbering.entries[numbering.count++] =
            (struct numbered){(uint32_t)first, open_tileset(map, child)};
        least = first; // A tileset without tiles takes no numbers.
    }
    return numbering;
}

// A global id's top bits are the flips, and one that only hexagonal maps use.
uint32_t tilesets_cell(struct map *map, const struct numbering *numbering, const struct node *node,
                       uint32_t gid) {
    uint32_t id = gid & 0x0fffffff;
    if (id == 0 || map->source.failed) {
        return 0;
    }
    const struct numbered *entry = NULL;
    for (uint32_t i = 0; i < numbering->count && numbering->entries[i].first <= id; i++) {
        entry = &numbering->entries[i];
    }
    const struct tile *tile = entry ? find_tile(entry->tileset, id - entry->first) : NULL;
    if (!tile) {
        source_fail(&map->source, node, "the %s uses tile %u, which is in no tileset", node->kind,
                    id);
        return 0;
    }
    return tile->number * CELL_TILE + (gid >> 31) * CELL_FLIP_X + (gid >> 30 & 1) * CELL_FLIP_Y +
           (gid >> 29 & 1) * CELL_FLIP_DIAGONAL;
}
