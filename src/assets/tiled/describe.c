// What the browser is told of a map: how to draw it, and no more. See web/tiles/format.ts.
#include "assets/tiled/map.h"

#include <math.h>
#include <stdlib.h>

#include "base/json.h"

static void write_list(struct buffer *out, const double *numbers, size_t count) {
    buffer_byte(out, '[');
    for (size_t i = 0; i < count; i++) {
        json_write_comma(out);
        json_write_number(out, round(numbers[i] * 1e6) / 1e6 + 0.0);
    }
    buffer_byte(out, ']');
}

static void write_pair(struct buffer *out, const char *key, fray_vector pair) {
    json_write_key(out, key);
    write_list(out, (double[]){pair.x, pair.y}, 2);
}

static void write_cutout(struct buffer *out, struct cutout cutout) {
    write_list(out, (double[]){cutout.picture, cutout.x, cutout.y, cutout.width, cutout.height}, 5);
}

static void open_list(struct buffer *out, const char *key) {
    json_write_key(out, key);
    buffer_byte(out, '[');
}

static void write_pictures(const struct map *map, struct buffer *out) {
    open_list(out, "pictures");
    for (size_t i = 0; i < BUFFER_COUNT(&map->pictures, struct image); i++) {
        const struct image *picture = &BUFFER_ITEMS(&map->pictures, struct image)[i];
        json_open_object(out);
        json_member_text(out, "file", picture->file);
        json_member_text(out, "transparent", picture->transparent);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void write_animations(const struct tileset *tileset, struct buffer *out) {
    json_write_key(out, "animations");
    buffer_byte(out, '{');
    for (const struct tile *tile = tileset->tiles; tile < tileset->tiles + tileset->count; tile++) {
        if (tile->frame_count == 0) {
            continue;
        }
        open_list(out, tile->shown.region);
        for (uint32_t i = 0; i < tile->frame_count; i++) {
            json_write_comma(out);
            write_list(out, (double[]){tile->frames[i].tile, tile->frames[i].milliseconds}, 2);
        }
        buffer_byte(out, ']');
    }
    buffer_byte(out, '}');
}

static void write_tileset(const struct tileset *tileset, struct buffer *out) {
    json_open_object(out);
    json_member_integer(out, "count", tileset->count);
    write_pair(out, "offset", tileset->offset);
    json_member_flag(out, "fills_cell", tileset->fills_cell);
    json_member_flag(out, "keeps_aspect", tileset->keeps_aspect);
    json_member_integer(out, "columns", tileset->columns);
    json_member_integer(out, "spacing", tileset->spacing);
    open_list(out, "cutouts");
    for (uint32_t i = 0; i < (tileset->columns ? 1 : tileset->count); i++) {
        json_write_comma(out);
        write_cutout(out, tileset->tiles[i].cutout);
    }
    buffer_byte(out, ']');
    write_animations(tileset, out);
    buffer_byte(out, '}');
}

// Each of these writes a layer's content, and returns whether there is any.

// A negative number repeats the cell before it so many times more.
static bool write_cells(const struct map *map, const struct layer *layer, struct buffer *out) {
    (void)map;
    const struct level_grid *grid = &layer->grid;
    write_pair(out, "first", (fray_vector){grid->left, grid->top, 0});
    json_member_integer(out, "columns", grid->columns);
    json_member_integer(out, "rows", grid->rows);
    open_list(out, "cells");
    bool any = false;
    int count = grid->columns * grid->rows;
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && grid->cells[end] == grid->cells[start]) {
            end++;
        }
        any |= grid->cells[start] != 0;
        json_write_comma(out);
        json_write_integer(out, grid->cells[start]);
        if (end - start > 1) {
            buffer_format(out, ",-%d", end - start - 1);
        }
    }
    buffer_byte(out, ']');
    return any;
}

static void write_lettering(const struct object *object, struct buffer *out) {
    const struct lettering *lettering = object->lettering;
    json_write_key(out, "lettering");
    buffer_byte(out, '{');
    json_member_text(out, "text", object->shown.text);
    json_member_text(out, "font", lettering->font);
    json_member_text(out, "color", lettering->color);
    json_member_text(out, "across", lettering->across);
    json_member_text(out, "down", lettering->down);
    json_member_integer(out, "size", lettering->size);
    json_member_flag(out, "wrap", lettering->wrap);
    json_member_flag(out, "bold", lettering->bold);
    json_member_flag(out, "italic", lettering->italic);
    json_member_flag(out, "underline", lettering->underline);
    json_member_flag(out, "strikeout", lettering->strikeout);
    json_member_flag(out, "kerning", lettering->kerning);
    buffer_byte(out, '}');
}

static void write_object(const struct object *object, fray_vector offset, struct buffer *out) {
    const fray_level_object *shown = &object->shown;
    json_open_object(out);
    write_pair(out, "position",
               (fray_vector){shown->position.x - offset.x, shown->position.y - offset.y, 0});
    write_pair(out, "size", shown->size);
    if (shown->rotation != 0) {
        json_member_number(out, "rotation", shown->rotation);
    }
    if (object->opacity != 1) {
        json_member_number(out, "opacity", object->opacity);
    }
    if (object->lettering) {
        write_lettering(object, out);
    } else {
        json_member_integer(out, "cell", object->cell);
    }
    buffer_byte(out, '}');
}

static int compare_heights(const void *first, const void *second) {
    const struct object *one = *(const struct object *const *)first;
    const struct object *other = *(const struct object *const *)second;
    double above = one->shown.origin.y - other->shown.origin.y;
    return above != 0 ? (above > 0) - (above < 0) : (one > other) - (one < other);
}

static bool write_scenery(const struct map *map, const struct layer *layer, struct buffer *out) {
    struct buffer chosen = {0};
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const struct object *object =
            &BUFFER_ITEMS(&map->objects, struct object)[layer->first_object + i];
        if (object->shown.visible && !*object->shown.class_name &&
            (object->cell || object->lettering)) {
            buffer_append(&chosen, &object, sizeof(struct object *));
        }
    }
    size_t count = BUFFER_COUNT(&chosen, struct object *);
    if (layer->sorted && count > 0) {
        qsort(chosen.bytes, count, sizeof(struct object *), compare_heights);
    }
    open_list(out, "objects");
    for (size_t i = 0; i < count; i++) {
        write_object(BUFFER_ITEMS(&chosen, struct object *)[i], layer->look.offset, out);
    }
    buffer_byte(out, ']');
    buffer_free(&chosen);
    return count > 0;
}

static bool write_picture(const struct map *map, const struct layer *layer, struct buffer *out) {
    (void)map;
    json_write_key(out, "cutout");
    write_cutout(out, layer->picture);
    json_member_flag(out, "repeat_x", layer->repeat_x);
    json_member_flag(out, "repeat_y", layer->repeat_y);
    return layer->picture.width > 0;
}

static bool write_layer(struct map *map, const struct layer *layer, struct buffer *out) {
    static bool (*const WRITERS[])(const struct map *, const struct layer *, struct buffer *) = {
        [FRAY_LAYER_TILES] = write_cells,
        [FRAY_LAYER_OBJECTS] = write_scenery,
        [FRAY_LAYER_PICTURE] = write_picture,
    };
    size_t start = out->size;
    json_open_object(out);
    json_member_text(out, "kind", LEVEL_LAYER_NAMES[layer->shown.kind]);
    json_member_text(out, "color", color_text(&map->source, layer->look.color));
    write_pair(out, "offset", layer->look.offset);
    write_pair(out, "parallax", layer->look.parallax);
    if (!layer->look.visible || !WRITERS[layer->shown.kind](map, layer, out)) {
        out->size = start;
        return false;
    }
    buffer_byte(out, '}');
    return true;
}

void map_describe(struct map *map, struct buffer *out) {
    buffer_byte(out, '{');
    write_pair(out, "cell_size", map->level->shown.cell_size);
    write_pair(out, "parallax_origin", map->parallax_origin);
    json_member_text(out, "order", RENDER_ORDERS[map->render_order]);
    write_pictures(map, out);
    open_list(out, "tilesets");
    for (size_t i = 0; i < BUFFER_COUNT(&map->tilesets, struct tileset *); i++) {
        write_tileset(BUFFER_ITEMS(&map->tilesets, struct tileset *)[i], out);
    }
    buffer_byte(out, ']');
    open_list(out, "layers");
    int frames = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&map->layers, struct layer); i++) {
        struct layer *layer = &BUFFER_ITEMS(&map->layers, struct layer)[i];
        layer->shown.frame = write_layer(map, layer, out) ? frames++ : -1;
    }
    buffer_text(out, "]}");
}
