// Reads a Tiled map into a level.
#include "assets/tiled/map.h"

#include "fray/game.h"

const char *const RENDER_ORDERS[] = {"right-down", "right-up", "left-down", "left-up", NULL};

static void read_heading(struct map *map, const struct node *root) {
    struct source *source = &map->source;
    fray_level *shown = &map->level->shown;
    node_choice(source, root, "orientation", FRAY_STRINGS("orthogonal"));
    map->infinite = node_flag(source, root, "infinite", false);
    map->render_order = node_choice(source, root, "renderorder", RENDER_ORDERS);
    map->parallax_origin.x = node_place(source, root, "parallaxoriginx");
    map->parallax_origin.y = node_place(source, root, "parallaxoriginy");

    shown->name = source_keep(source, source->reading->name);
    shown->class_name = source_keep(source, node_text(root, "class", ""));
    shown->properties = properties_read(source, root, (fray_properties){0});
    shown->cell_size.x = node_size(source, root, "tilewidth", 1, 0);
    shown->cell_size.y = node_size(source, root, "tileheight", 1, 0);
    if (*node_text(root, "backgroundcolor", "")) {
        shown->background =
            color_text(source, node_color(source, root, "backgroundcolor", (struct color){0}));
    }
}

// An infinite map is as large as the box around its tiles.
static void measure(struct map *map, const struct node *root) {
    struct source *source = &map->source;
    struct level_grid area = {0};
    for (size_t i = 0; map->infinite && i < BUFFER_COUNT(&map->layers, struct layer); i++) {
        const struct level_grid *grid = &BUFFER_ITEMS(&map->layers, struct layer)[i].grid;
        for (int at = 0; at < grid->columns * grid->rows; at++) {
            struct level_grid cell = {grid->left + at % grid->columns,
                                      grid->top + at / grid->columns, 1, 1, NULL};
            if (grid->cells[at]) {
                area = area.columns ? level_grid_union(area, cell) : cell;
            }
        }
    }
    if (area.columns == 0) {
        area.columns = node_size(source, root, "width", 1, 0);
        area.rows = node_size(source, root, "height", 1, 0);
    }
    fray_level *shown = &map->level->shown;
    fray_vector cell = shown->cell_size;
    shown->position = (fray_vector){area.left * cell.x, area.top * cell.y, 0};
    shown->size = (fray_vector){area.columns * cell.x, area.rows * cell.y, 0};
    if (shown->size.x > LEVEL_MAX_LENGTH || shown->size.y > LEVEL_MAX_LENGTH) {
        source_fail(source, root, "the map is %.0f by %.0f pixels, and the limit is %d each way",
                    shown->size.x, shown->size.y, LEVEL_MAX_LENGTH);
    }
}

// Moves what games see out of the map, which is about to go.
static void publish(const struct map *map, struct arena *arena) {
    struct level *level = map->level;
    uint32_t layer_count = (uint32_t)BUFFER_COUNT(&map->layers, struct layer);
    uint32_t object_count = (uint32_t)BUFFER_COUNT(&map->objects, struct object);
    fray_level_layer *layers = ARENA_ARRAY(arena, fray_level_layer, layer_count);
    struct level_grid *grids = ARENA_ARRAY(arena, struct level_grid, layer_count);
    fray_level_object *objects = ARENA_ARRAY(arena, fray_level_object, object_count);
    for (uint32_t i = 0; i < layer_count; i++) {
        const struct layer *layer = &BUFFER_ITEMS(&map->layers, struct layer)[i];
        layers[i] = layer->shown;
        layers[i].layer = (int)i - (int)layer_count;
        grids[i] = layer->grid;
        for (uint32_t at = layer->first_object; at < layer->first_object + layer->object_count;
             at++) {
            objects[at] = BUFFER_ITEMS(&map->objects, struct object)[at].shown;
            objects[at].layer = layers[i].layer;
        }
    }
    level->tile_count = (uint32_t)BUFFER_COUNT(&map->tiles, const fray_tile *);
    const fray_tile **tiles = ARENA_ARRAY(arena, const fray_tile *, level->tile_count);
    for (uint32_t i = 0; i < level->tile_count; i++) {
        tiles[i] = BUFFER_ITEMS(&map->tiles, const fray_tile *)[i];
    }
    level->tiles = tiles;
    level->grids = grids;
    level->shown.layers = layers;
    level->shown.layer_count = layer_count;
    level->shown.objects = objects;
    level->shown.object_count = object_count;
}

static void map_free(struct map *map) {
    buffer_free(&map->pictures);
    buffer_free(&map->tilesets);
    buffer_free(&map->tiles);
    buffer_free(&map->templates);
    buffer_free(&map->layers);
    buffer_free(&map->objects);
    buffer_free(&map->source.warned);
    arena_free(&map->source.scratch);
}

bool tiled_read(struct asset_reading *reading, struct error *error) {
    static const struct look PLAIN = {
        .parallax = {1, 1, 0}, .color = {1, 1, 1, 1}, .visible = true};
    struct map map = {
        .source = {.reading = reading, .error = error},
        .level = ARENA_ARRAY(reading->arena, struct level, 1),
    };
    const struct node *root = source_open(&map.source, NULL, reading->name, "map");
    if (root) {
        read_heading(&map, root);
        map.numbering = tilesets_read(&map, root);
        layers_read(&map, root, &PLAIN);
        measure(&map, root);
    }
    bool read = !map.source.failed;
    if (read) {
        map_describe(&map, &reading->description);
        publish(&map, reading->arena);
        reading->content = map.level;
    }
    map_free(&map);
    return read;
}
