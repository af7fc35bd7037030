// A Quake .mdl or an .obj, with its materials and settings: to be shown, and to be run into.
#include <math.h>

#include "animations.h"
#include "fray/game.h"
#include "fray/model.h"
#include "shelf.h"

static void use_model(const struct shelf *shelf, const char *name) {
    const fray_model_info *model = shelf_read(shelf, ASSET_MODEL, name);
    const struct clip *mesh = shelf_read(shelf, ASSET_MESH, name);
    REQUIRE(!model == !mesh);
    if (model) {
        REQUIRE(model->triangle_count >= 1 && model->frame_count >= 1 && model->duration >= 0);
        REQUIRE(isfinite(fray_length(box_reach(model->bounds))));
        require_sequences(model->sequences, model->sequence_count, model->frame_count);
        clip_explore(mesh);
    }
}

void fuzz_model(const uint8_t *bytes, size_t size) {
    struct shelf shelf =
        shelf_open(FRAY_STRINGS("a.mdl", "a.obj", "b.obj", "a.mtl", "a.json", "a.png"),
                   (struct span){bytes, size});
    use_model(&shelf, "a.mdl");
    use_model(&shelf, "a.obj");
    shelf_close(&shelf);
}
