#include "match/addons/aftermath.h"

#include "base/watchdog.h"
#include "match/addons/shares.h"

enum {
    MAX_COUNTER = 1 << 30, // So that the game can go on counting.
    MAX_TURNS_MS = 250,
    LENIENT_TURNS_MS = 750,
    SHOWN_PARDONS = 10, // On one level.
};

static bool check_motion(const struct entities *entities, const fray_entity *entity,
                         struct error *error) {
    uint32_t part_count = entities->in_3d ? entities->level->part_count : 1;
    if (!entities->in_3d && entity->movetype > FRAY_MOVE_TYPE_FLY) {
        return error_set(error, ERROR_GAME, "movetype: only none and fly work without a 3D level");
    }
    if (!entities->in_3d && entity->solid > FRAY_SOLID_BOX) {
        return error_set(error, ERROR_GAME, "solid: a part or a mesh needs a 3D level");
    }
    if (entity->movetype >= FRAY_MOVE_TYPE_WALK && !entity->seat) {
        return error_set(error, ERROR_GAME, "movetype: only a player can walk or spectate");
    }
    return (uint32_t)entity->part < part_count ||
           error_set(error, ERROR_GAME, "part: the level has only parts up to %u", part_count - 1);
}

static bool check_figures(const fray_entity *entity, struct error *error) {
    fray_vector size = fray_subtract(entity->maxs, entity->mins);
    if (size.x < 0 || size.y < 0 || size.z < 0) {
        return error_set(error, ERROR_GAME, "mins must not be above maxs");
    }
    if (entity->team > FRAY_MAX_SEATS) {
        return error_set(error, ERROR_GAME, "team: expected at most %d", FRAY_MAX_SEATS);
    }
    return entity->warps <= MAX_COUNTER ||
           error_set(error, ERROR_GAME, "warps: expected at most %d", MAX_COUNTER);
}

static bool check_look(fray_context *fray, const char *name) {
    if (name && !name[0]) {
        fray_fail(fray, "a sprite or a model needs a name; for none, give nil");
        return false;
    }
    return share_name_asset(fray, name);
}

static bool lies_at(const struct entity_field *field, size_t offset) {
    return !field || field->offset == offset;
}

#define IS(member) lies_at(field, offsetof(fray_entity, member))

bool aftermath_check_entity(struct entities *entities, const struct entity_record *record,
                            const struct entity_field *field) {
    fray_context *fray = entities->fray;
    const fray_entity *entity = &record->entity;
    return (!(IS(movetype) || IS(solid) || IS(part)) ||
            check_motion(entities, entity, &fray->error)) &&
           (!(IS(team) || IS(warps)) || check_figures(entity, &fray->error)) &&
           (!IS(sprite) || check_look(fray, entity->sprite)) &&
           (!IS(model) || check_look(fray, entity->model));
}

void aftermath_note_maker(struct addons *addons, uint32_t index) {
    struct buffer *makers = &addons->shares.makers;
    while (addons->current && makers->size <= index) {
        buffer_byte(makers, 0);
    }
    if (index < makers->size) {
        makers->bytes[index] = addons->current ? addons->current->number : 0;
    }
}

static uint8_t maker_of(const struct entities *entities, uint32_t index) {
    const struct addons *addons = entities->fray->addons;
    const struct buffer *makers = &addons->shares.makers;
    bool known = index < makers->size && index > (uint32_t)entities->fray->setup.seat_count &&
                 makers->bytes[index] <= addons->count;
    return known && record_is_active(entities->records[index]) ? makers->bytes[index] : 0;
}

static void shed(struct entities *entities, struct addon *addon, uint32_t count) {
    struct error why;
    error_set(&why, ERROR_GAME, "a tick took over %d ms, so its %u entities are removed",
              MAX_TURNS_MS, count);
    addon_switch_off(addon, &why);
    addon_lapse(addon, "was switched off", &why);
    for (uint32_t i = 0; i < entities->count; i++) {
        if (maker_of(entities, i) == addon->number) {
            watchdog_exchange_elapsed(0);
            entities_retire(entities, entities->records[i]);
        }
    }
}

// The watchdog counts the processor's time, without that of scripts themselves.
void aftermath_shed_load(struct entities *entities) {
    struct addons *addons = entities->fray->addons;
    int elapsed_ms = watchdog_exchange_elapsed(0);
    watchdog_exchange_elapsed(elapsed_ms);
    if (elapsed_ms < (entities->fray->setup.scripts.lenient ? LENIENT_TURNS_MS : MAX_TURNS_MS)) {
        return;
    }
    uint32_t made[ADDON_MAX_COUNT + 1] = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        made[maker_of(entities, i)]++;
    }
    uint32_t most = 1;
    for (uint32_t number = 2; number <= addons->count; number++) {
        most = made[number] > made[most] ? number : most;
    }
    if (made[most] > 0) {
        shed(entities, &addons->list[most - 1], made[most]);
    }
}

bool addons_would_pardon(const fray_context *fray) {
    const struct addons *addons = fray->addons;
    return addons && ADDON_SOURCE_COUNT(addons) > 0 && !addons->current && !addons->game_is_lost &&
           !fray->setup.scripts.ranked;
}

void addons_pardon_mistake(fray_context *fray) {
    if (addons_would_pardon(fray)) {
        if (fray->addons->shares.pardons < SHOWN_PARDONS) {
            fray->addons->shares.pardons++;
            addons_warn(fray->addons, "the game has failed, perhaps by a script's doing: %s",
                        fray->error.message);
        }
        fray->error.code = ERROR_NONE;
    }
}
