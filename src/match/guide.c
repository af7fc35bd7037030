#include "match/guide.h"

#include <stdlib.h>

#include "assets/level.h"
#include "base/memory.h"
#include "match/addons/groundwork.h"
#include "match/addons/shares.h"
#include "match/entity_space.h"
#include "match/match_private.h"
#include "match/walkers.h"
#include "navigation/atlas.h"

void guide_create(struct entities *entities) {
    if (entities->fray->setup.rules->walkers) {
        entities->guide = memory_zeroed(sizeof *entities->guide);
    }
}

static void drop_graph(struct entities *entities) {
    struct guide *guide = entities->guide;
    if (guide->graph) {
        atlas_give_back(entities->fray->setup.rules->atlas, guide->graph);
        terrain_close(&guide->terrain);
        guide->graph = NULL;
    }
}

void guide_clear(struct entities *entities) {
    if (entities->guide) {
        drop_graph(entities);
        entities->guide->features.size = 0;
    }
}

void guide_free(struct entities *entities) {
    if (entities->guide) {
        drop_graph(entities);
        buffer_free(&entities->guide->features);
        free(entities->guide);
    }
}

struct guide *guide_ready(struct entities *entities) {
    struct guide *guide = entities->guide;
    const struct rules *rules = entities->fray->setup.rules;
    struct groundwork groundwork = groundwork_of(entities);
    struct groundwork surveyed = {guide->terrain.rules, guide->terrain.feature_count};
    if (!guide->graph || !groundwork_equal(&groundwork, &surveyed)) {
        drop_graph(entities);
        terrain_open(&guide->terrain, &level_of(entities->level)->clip, &groundwork.movement,
                     BUFFER_ITEMS(&guide->features, struct feature), groundwork.passage_count);
        guide->graph =
            atlas_borrow(rules->atlas, entities->level, &guide->terrain,
                         catalog_depot(rules->catalog), share_keep_graph(entities->fray->addons));
        guide->is_wanted = true;
    }
    return guide;
}

void guide_prepare(struct entities *entities) {
    if (entities->guide && entities->guide->is_wanted && entities_in_3d(entities) &&
        !entities_failed(entities)) {
        guide_ready(entities);
    }
}

void guide_expect_bots(struct match *match) {
    struct entities *entities = match->context.entities;
    if (entities && entities->guide && entities->guide->features.size > 0) {
        entities->guide->is_wanted = true;
        guide_prepare(entities);
    }
}

static bool is_sound(const struct entities *entities, const struct feature *feature) {
    const fray_vector vectors[] = {feature->origin,   feature->angles,      feature->box.mins,
                                   feature->box.maxs, feature->start,       feature->end,
                                   feature->velocity, {.x = feature->speed}};
    bool sound = entities_in_3d(entities) && feature->kind <= FRAY_PASSAGE_HAZARD &&
                 feature->part < entities->level->part_count;
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        sound &= vector_is_in_bounds(vectors[i]);
    }
    return sound;
}

void fray_declare_passage(fray_context *fray, const fray_passage *passage) {
    struct entities *entities = entities_to_change(fray, "declare_passage");
    const fray_entity *entity = passage->entity;
    if (!entities || !guide_is_at_hand(fray, entities, "declare_passage")) {
        return;
    }
    if (!entity || passage->kind > FRAY_PASSAGE_HAZARD) {
        fray_fail(fray, "declare_passage: expected a kind of passage, and an entity");
        return;
    }
    struct feature feature = {
        entity->origin,
        entity->part > 0 ? entity->angles : (fray_vector){0},
        {entity->mins, entity->maxs},
        passage->start,
        passage->end,
        passage->velocity,
        passage->speed,
        passage->kind,
        entity->part > 0 ? (uint32_t)entity->part : 0,
    };
    struct buffer *features = &entities->guide->features;
    if (BUFFER_COUNT(features, struct feature) == TERRAIN_MAX_FEATURES) {
        fray_log(fray, "warning: navigation leaves out a %s, as a level may have %d passages",
                 entity->class_name, TERRAIN_MAX_FEATURES);
    } else if (!is_sound(entities, &feature)) {
        fray_log(fray, "warning: navigation leaves out a %s, which has a number out of bounds",
                 entity->class_name);
    } else {
        drop_graph(entities);
        buffer_append(features, &feature, sizeof feature);
        if (script_is_acting(fray)) {
            groundwork_note_change(fray->addons);
        }
    }
}

bool guide_is_at_hand(fray_context *fray, const struct entities *entities, const char *function) {
    if (!entities->guide) {
        fray_fail(fray, "%s needs the capability \"movement\"", function);
    } else if (!entities_in_3d(entities)) {
        fray_fail(fray, "%s needs a 3D level", function);
    }
    return entities->guide && entities_in_3d(entities);
}

void guide_save(const struct entities *entities, struct buffer *out) {
    if (entities->guide) {
        buffer_sized(out, entities->guide->features.bytes, entities->guide->features.size);
    }
}

void guide_load(struct entities *entities, struct reader *reader) {
    if (!entities->guide) {
        return;
    }
    struct buffer *features = &entities->guide->features;
    struct span saved = reader_sized(reader);
    buffer_append(features, saved.bytes, saved.size);
    size_t count = BUFFER_COUNT(features, struct feature);
    bool sound = saved.size % sizeof(struct feature) == 0 && count <= TERRAIN_MAX_FEATURES &&
                 (reader->failed || groundwork_of(entities).passage_count <= count);
    for (size_t i = 0; sound && i < count; i++) {
        sound = is_sound(entities, &BUFFER_ITEMS(features, struct feature)[i]);
    }
    if (!sound) {
        reader_fail(reader);
    }
}
