// The functions of fray/model.h.
#include "fray/model.h"

#include "match/addons/shares.h"
#include "match/context.h"

// The same as a client's, in web/space/figures/cube.ts.
static const fray_model_info PLACEHOLDER = {
    .missing = true,
    .bounds = {{-16, -16, -16}, {16, 16, 16}},
    .triangle_count = 12,
    .skin_count = 1,
    .frame_count = 1,
};

const fray_model_info *fray_model(fray_context *fray, const char *name) {
    if (!name || !name[0]) {
        fray_fail(fray, "model: expected a file's name");
        return &PLACEHOLDER;
    }
    if (!share_name_asset(fray, name)) {
        return &PLACEHOLDER;
    }
    const struct asset *asset = context_asset(fray, ASSET_MODEL, name);
    return asset->content ? asset->content : &PLACEHOLDER;
}

const fray_sequence_info *fray_model_sequence(const fray_model_info *model, const char *name) {
    for (int i = 0; name && i < model->sequence_count; i++) {
        if (strcmp(model->sequences[i]->name, name) == 0) {
            return model->sequences[i];
        }
    }
    return NULL;
}
