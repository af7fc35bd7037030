// An IBSP file, with its shader scripts and their pictures.
#include "assets/bsp/file.h"
#include "fray/game.h"
#include "shelf.h"

enum {
    LIGHTMAPS_SIZE_PLACE = 8 + 14 * 8 + 4
};

// A lightmap is larger than any input, so a file that claims one gets blanks for it at its end.
static void supply_lightmap(struct buffer *input) {
    uint32_t size = sizeof(struct bsp_lightmap);
    if (input->size >= LIGHTMAPS_SIZE_PLACE + sizeof size &&
        memcmp(input->bytes + LIGHTMAPS_SIZE_PLACE, &size, sizeof size) == 0) {
        memset(buffer_reserve(input, size), ' ', size);
        input->size += size;
    }
}

void fuzz_bsp(const uint8_t *bytes, size_t size) {
    struct buffer input = {0};
    buffer_append(&input, bytes, size);
    supply_lightmap(&input);
    struct shelf shelf =
        shelf_open(FRAY_STRINGS("maps/a.bsp", "scripts/a.shader", "a.tga", "b.jpg", "day_rt.png"),
                   buffer_span(&input));
    shelf_explore(&shelf, "maps/a.bsp");
    shelf_close(&shelf);
    buffer_free(&input);
}
