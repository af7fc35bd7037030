// The functions of fray/level.h that need a match.
#include "assets/level.h"

#include "assets/level_names.h"
#include "match/addons/shares.h"
#include "match/context.h"

const fray_level *fray_level_load(fray_context *fray, const char *name) {
    struct error error;
    const char *file =
        files_is_tiled(name) ? name : level_find(fray->setup.rules->files, name, &error);
    if (!file) {
        fray_fail(fray, "%s", error.message);
        return NULL;
    }
    if (!share_name_asset(fray, file)) {
        return NULL;
    }
    const struct asset *asset = context_asset(fray, ASSET_LEVEL, file);
    if (!asset->content) {
        fray_fail(fray, "%s", asset->failure);
        return NULL;
    }
    return &((const struct level *)asset->content)->shown;
}

const char *fray_check_level(fray_context *fray, const char *name) {
    const struct rules *rules = fray->setup.rules;
    struct error error;
    const char *file = level_find_file(rules->files, name ? name : "", &error);
    if (!share_name_asset(fray, file)) {
        return fray->error.message;
    }
    return file ? catalog_find(rules->catalog, ASSET_LEVEL, file)->failure
                : arena_string(&fray->scratch, error.message);
}

static void draw_object(fray_context *fray, const fray_level *level, uint32_t place) {
    const fray_level_object *object = &level->objects[place];
    fray_draw(fray, &(fray_item){
                        .id = arena_format(&fray->scratch, "%s#object%u", level->name, place),
                        .tiles = level->name,
                        .region = object->region,
                        .color = object->color,
                        .layer = object->layer,
                        .position = object->position,
                        .size = object->size,
                        .rotation = object->rotation,
                    });
}

void fray_draw_level(fray_context *fray, const fray_level *level, bool with_classes) {
    if (!context_permit(fray, CALL_BIT(CALL_RENDER), "draw_level")) {
        return;
    }
    if (level->part_count > 0) {
        fray_draw(fray, &(fray_item){.id = "#level", .level = level->name});
        return;
    }
    if (fray->scene->stage.columns == 0) {
        fray_grid(fray, level->size.x, level->size.y);
    }
    if (fray->scene->stage.background == 0 && level->background) {
        fray_background(fray, level->background);
    }
    for (uint32_t i = 0; i < level->layer_count; i++) {
        const fray_level_layer *layer = &level->layers[i];
        if (layer->frame >= 0) {
            fray_draw(fray, &(fray_item){
                                .id = arena_format(&fray->scratch, "%s#layer%u", level->name, i),
                                .tiles = level->name,
                                .frame = layer->frame,
                                .layer = layer->layer,
                            });
        }
    }
    for (uint32_t i = 0; with_classes && i < level->object_count; i++) {
        const fray_level_object *object = &level->objects[i];
        if (object->tile && object->visible && *object->class_name) {
            draw_object(fray, level, i);
        }
    }
}
