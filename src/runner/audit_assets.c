// The part of an audit that looks for missing assets.
#include "runner/audit.h"

#include "fray/model.h"
#include "replay/assets.h"

static bool check_asset(const struct rules *rules, enum asset_kind kind, const char *name,
                        struct error *finding) {
    const struct asset *asset = catalog_find(rules->catalog, kind, name);
    return !asset->failure ||
           error_set(finding, ERROR_GAME, "an asset is missing: %s", asset->failure);
}

static bool check_cues(struct match *match, struct span cues, struct error *finding) {
    const struct rules *rules = match_setup(match)->rules;
    struct reader reader = reader_of(cues);
    for (struct cue cue; cue_read(&reader, &cue);) {
        const char *name = arena_copy(match_scratch(match), cue.name.bytes, cue.name.size);
        if ((cue.type == CUE_ASSET && !check_asset(rules, asset_kind_of(name), name, finding)) ||
            (cue.type == CUE_SOUND && !check_asset(rules, ASSET_SOUND, name, finding))) {
            return false;
        }
    }
    return true;
}

static bool check_sprite(const struct rules *rules, const struct scene_item *item,
                         struct error *finding) {
    const char *name = item->texts[SCENE_CONTENT];
    const char *sequence = item->texts[SCENE_SEQUENCE];
    const char *region = item->texts[SCENE_REGION];
    if (!check_asset(rules, ASSET_SPRITE, name, finding)) {
        return false;
    }
    const fray_sprite_info *sprite = catalog_find(rules->catalog, ASSET_SPRITE, name)->content;
    if (*sequence && fray_sequence_index(sprite, sequence) < 0) {
        return error_set(finding, ERROR_GAME, "the sprite '%s' has no sequence '%s'", name,
                         sequence);
    }
    return !*region || fray_region(sprite, region) ||
           error_set(finding, ERROR_GAME, "the sprite '%s' has no region '%s'", name, region);
}

static bool check_model(const struct rules *rules, const struct scene_item *item,
                        struct error *finding) {
    const char *name = item->texts[SCENE_CONTENT];
    const char *sequence = item->texts[SCENE_SEQUENCE];
    if (!check_asset(rules, ASSET_MODEL, name, finding)) {
        return false;
    }
    const fray_model_info *model = catalog_find(rules->catalog, ASSET_MODEL, name)->content;
    if (*sequence && !fray_model_sequence(model, sequence)) {
        return error_set(finding, ERROR_GAME, "the model '%s' has no sequence '%s'", name,
                         sequence);
    }
    return item->numbers[SCENE_SKIN] < model->skin_count ||
           error_set(finding, ERROR_GAME, "the model '%s' has no skin %d", name,
                     item->numbers[SCENE_SKIN]);
}

static bool check_item(const struct rules *rules, const struct scene_item *item,
                       struct error *finding) {
    const char *name = item->texts[SCENE_CONTENT];
    switch (item->numbers[SCENE_KIND]) {
    case SCENE_ASSET:
        return assets_read_picture(rules->files, name, finding) ||
               error_prefix(finding, "render draws a missing picture: ");
    case SCENE_SPRITE:
        return check_sprite(rules, item, finding);
    case SCENE_MODEL:
        return check_model(rules, item, finding);
    case SCENE_TILES:
    case SCENE_PART:
        return check_asset(rules, ASSET_LEVEL, name, finding);
    default:
        return true;
    }
}

bool audit_assets(struct match *match, const struct scene *scene, struct error *finding) {
    for (uint32_t i = 0; i < scene_count(scene); i++) {
        if (!check_item(match_setup(match)->rules, scene_at(scene, i), finding)) {
            return false;
        }
    }
    return check_cues(match, match_precached(match), finding) &&
           check_cues(match, match_cues(match), finding);
}
