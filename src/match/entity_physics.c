// An entity's move in a 3D level: which kind it makes, and what follows every kind.
#include "match/entity_physics.h"

#include <math.h>

#include "base/hash.h"
#include "fray/model.h"

static const double MAX_GRAVITY_SHARE = 100;

static double chosen_gravity(const struct entities *entities) {
    const struct match_setup *setup = &entities->fray->setup;
    int place = type_find_member(&setup->rules->schema.options, "sv_gravity", strlen("sv_gravity"));
    const fray_value *given = place >= 0 ? &setup->options->items[place] : &(fray_value){0};
    if (given->kind == FRAY_INT) {
        return given->integer;
    }
    return given->kind == FRAY_FLOAT ? length_within_bounds(given->number)
                                     : PHYSICS_DEFAULT_GRAVITY;
}

double physics_gravity_share(const fray_entity *entity) {
    return clamped(entity->gravity, -MAX_GRAVITY_SHARE, MAX_GRAVITY_SHARE);
}

double physics_gravity(const struct entities *entities) {
    return chosen_gravity(entities) * physics_gravity_share(&entities->records[0]->entity);
}

void physics_fit_box(struct entities *entities, fray_entity *entity) {
    fray_box box = {entity->mins, entity->maxs};
    if (!fray_same(box.mins, box.maxs)) {
        return;
    }
    if (entity->part > 0 && (uint32_t)entity->part < entities->level->part_count) {
        box = entities->level->parts[entity->part];
    } else if (entity->solid == FRAY_SOLID_MESH && entity->model) {
        box = fray_model(entities->fray, entity->model)->bounds;
    }
    entity->mins = box.mins;
    entity->maxs = box.maxs;
}

static void warn_if_meshless(struct entities *entities, const fray_entity *entity) {
    if (entity->model && context_mesh(entities->fray, entity->model)) {
        return;
    }
    struct span name = span_of(entity->model ? entity->model : "");
    uint64_t key = hash_bytes(name.bytes, name.size);
    for (size_t i = 0; i < BUFFER_COUNT(&entities->meshless, uint64_t); i++) {
        if (BUFFER_ITEMS(&entities->meshless, uint64_t)[i] == key) {
            return;
        }
    }
    buffer_append(&entities->meshless, &key, sizeof key);
    fray_log(entities->fray, "warning: a %s is traced as a box, as %s %s", entity->class_name,
             entity->model ? entity->model : "it",
             entity->model ? "is not precached as a mesh" : "has no model");
}

static bool is_finite(const fray_entity *entity) {
    fray_vector sum = fray_add(fray_add(entity->origin, entity->velocity),
                               fray_add(entity->angles, entity->spin));
    return isfinite(sum.x + sum.y + sum.z + entity->gravity + entity->bounce);
}

static bool check(struct entities *entities, const fray_entity *entity) {
    const fray_level *level = entities->level;
    if (!is_finite(entity)) {
        fray_fail(entities->fray, "a %s's place or speed is not a finite number",
                  entity->class_name);
    } else if ((uint32_t)entity->part >= level->part_count) {
        fray_fail(entities->fray, "a %s has part %d, but %s has only parts up to %u",
                  entity->class_name, entity->part, level->name, level->part_count - 1);
    } else if (entity->movetype >= FRAY_MOVE_TYPE_WALK && !entity->seat) {
        fray_fail(entities->fray, "a %s cannot walk or spectate: only a player has commands",
                  entity->class_name);
    }
    return !entities_failed(entities);
}

static bool has_fallen_out(const struct entities *entities, const fray_entity *entity) {
    return entity->origin.z < entities->level->parts[0].mins.z - PHYSICS_FALL_DEPTH &&
           (entity->seat ? entity->movetype != FRAY_MOVE_TYPE_SPECTATE : entity_is_movable(entity));
}

static void fall_out(struct entities *entities, struct entity_record *record) {
    if (!record->entity.seat) {
        entities_retire(entities, record);
    } else if (entities->game->fall) {
        entities_call(entities, entities->game->fall, record);
    } else {
        fray_entity *player = entities_lend(entities, record);
        player->origin = record->class->pattern->entity.origin;
        player->velocity = (fray_vector){0};
        player->warps++;
        entities_call(entities, entities->game->put_in_server, record);
    }
}

void physics_move(struct entities *entities, struct entity_record *mover, bool retouch) {
    const fray_entity *entity = &mover->entity;
    if (!record_is_active(mover) || !check(entities, entity)) {
        return;
    }
    if (entity->solid == FRAY_SOLID_MESH) {
        warn_if_meshless(entities, entity);
    }
    if (entity->movetype == FRAY_MOVE_TYPE_PUSH) {
        push_run(entities, mover);
    } else if (entity->movetype == FRAY_MOVE_TYPE_FLY || entity_falls(entity)) {
        flight_run(entities, mover);
    }
    if (retouch || !fray_same(entity->origin, mover->linked)) {
        entities_pass(entities, mover, entity->origin);
    }
    if (record_is_active(mover) && has_fallen_out(entities, entity)) {
        fall_out(entities, mover);
    }
}
