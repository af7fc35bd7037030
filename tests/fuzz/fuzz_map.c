// A .map, with loose pictures. A small one whose world has the key "survey" is surveyed too.
#include "fray/game.h"
#include "navigation/atlas.h"
#include "shelf.h"

static const double MAX_SURVEYED_SIZE = 512;

static void survey(const struct level *level) {
    struct movement_rules rules = movement_rules_of(MOVEMENT_QUAKEWORLD, 60);
    struct terrain terrain;
    terrain_open(&terrain, &level->clip, &rules, NULL, 0);
    struct atlas *atlas = atlas_open();
    struct graph *graph = atlas_borrow(atlas, &level->shown, &terrain, NULL, false);

    struct buffer file = {0};
    graph_write(graph, &file);
    struct graph *copy = graph_read(buffer_span(&file), graph->key, &terrain);
    REQUIRE(copy);
    graph_free(copy);
    buffer_free(&file);

    atlas_give_back(atlas, graph);
    atlas_close(atlas);
    terrain_close(&terrain);
}

void fuzz_map(const uint8_t *bytes, size_t size) {
    struct shelf shelf =
        shelf_open(FRAY_STRINGS("maps/a.map", "textures/stone.png", "textures/stone_glow.png",
                                "plus_0lamp.png", "plus_1lamp.png", "env/dayrt.png"),
                   (struct span){bytes, size});
    const struct level *level = shelf_explore(&shelf, "maps/a.map");
    if (level && fray_find_property(level->shown.properties, "survey") &&
        fray_length(level->shown.size) < MAX_SURVEYED_SIZE) {
        survey(level);
    }
    shelf_close(&shelf);
}
