// A map from Tiled, with a tileset and a template. Each is XML or JSON, by its content.
#include <math.h>

#include "fray/game.h"
#include "shelf.h"

static void check_properties(fray_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        const fray_property *property = &properties.items[i];
        REQUIRE(fray_find_property(properties, property->name) == property);
        REQUIRE(property->text && isfinite(property->number));
        check_properties(property->members);
    }
}

static void check_object(const fray_level_object *object) {
    REQUIRE(isfinite(fray_length(object->position)) && isfinite(fray_length(object->size)));
    check_properties(object->properties);
    fray_level_object_contains(object, fray_along(object->position, object->size, 0.5));
}

static void look_under(const fray_level *level, fray_vector point) {
    const fray_tile *tile = fray_level_cell_at(level, NULL, point).tile;
    for (uint32_t i = 0; tile && i < tile->shape_count; i++) {
        check_object(&tile->shapes[i]);
    }
    if (tile) {
        check_properties(tile->properties);
    }
}

static void explore(const fray_level *level) {
    check_properties(level->properties);
    for (int step = -1; step <= 8; step++) {
        look_under(level, fray_along(level->position, level->size, step / 8.0));
    }
    for (uint32_t i = 0; i < level->layer_count; i++) {
        REQUIRE(fray_level_find_layer(level, level->layers[i].name));
        check_properties(level->layers[i].properties);
    }
    for (uint32_t i = 0; i < level->object_count; i++) {
        check_object(&level->objects[i]);
        look_under(level, level->objects[i].origin);
    }
}

void fuzz_tiled(const uint8_t *bytes, size_t size) {
    struct shelf shelf = shelf_open(FRAY_STRINGS("a.tmx", "a.tsx", "b.tsx", "a.tx", "a.png"),
                                    (struct span){bytes, size});
    const struct level *level = shelf_read(&shelf, ASSET_LEVEL, "a.tmx");
    if (level) {
        explore(&level->shown);
    }
    shelf_close(&shelf);
}
