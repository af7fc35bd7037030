// A WAD, as a map with every kind of texture uses it.
#include "fray/game.h"
#include "shelf.h"

static const char MAP[] = "{\n\"classname\" \"worldspawn\"\n\"wad\" \"a.wad\"\n{\n"
                          "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone 0 0 0 1 1\n"
                          "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) {fence 0 0 0 1 1\n"
                          "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) +0lamp 0 0 0 1 1\n"
                          "( 8 8 8 ) ( 0 8 8 ) ( 8 8 0 ) *water 0 0 0 1 1\n"
                          "( 8 8 8 ) ( 8 8 0 ) ( 8 0 8 ) sky1 0 0 0 1 1\n"
                          "( 8 8 8 ) ( 8 0 8 ) ( 0 8 8 ) sixteen_letters_ 0 0 0 1 1\n}\n}\n";

void fuzz_wad(const uint8_t *bytes, size_t size) {
    frame_write("a.map", span_of(MAP));
    struct shelf shelf =
        shelf_open(FRAY_STRINGS("a.wad", "palette.lmp"), (struct span){bytes, size});
    REQUIRE(shelf_read(&shelf, ASSET_LEVEL, "a.map"));
    shelf_close(&shelf);
}
