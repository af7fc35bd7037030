// A level's revision: the game sees a change of level, and the players find themselves in place.
#include "match/entities.h"

#include "fray/trace.h"
#include "match/entity_table.h"

// Somebody whom a new floor has buried is lifted out of it, this far at most.
enum {
    LIFT_STEP = 4,
    MAX_LIFT = 64,
};

struct stance {
    bool present;
    fray_vector origin, angles, velocity;
};

static bool has_room(struct entities *entities, const fray_entity *player, fray_vector origin) {
    fray_probe probe = {
        origin, origin, {player->mins, player->maxs}, FRAY_MASK_PLAYER, .ignore = player};
    return !entities->in_3d || !fray_cast(entities->fray, &probe).starts_inside;
}

static void put_back(struct entities *entities, struct entity_record *record,
                     struct stance stance) {
    for (int lift = 0; lift <= MAX_LIFT; lift += LIFT_STEP) {
        fray_vector origin = fray_add(stance.origin, (fray_vector){0, 0, lift});
        if (has_room(entities, &record->entity, origin)) {
            fray_entity *player = entities_lend(entities, record);
            player->origin = origin;
            player->angles = stance.angles;
            player->velocity = stance.velocity;
            return;
        }
    }
}

void entities_revise_level(struct entities *entities, const char *name) {
    fray_context *fray = entities->fray;
    struct stance stances[FRAY_MAX_SEATS + 1] = {0};
    for (int seat = 1; seat <= fray->setup.seat_count; seat++) {
        const struct entity_record *record = entities->records[seat];
        const fray_entity *player = &record->entity;
        stances[seat] = (struct stance){record->presence == PRESENCE_ACTIVE, player->origin,
                                        player->angles, player->velocity};
    }
    entities->next_level = *name ? fray_level_load(fray, name) : entities->level;
    entities_pass_on(entities, PASSAGE_REVISION);
    for (int seat = 1; seat <= fray->setup.seat_count; seat++) {
        if (stances[seat].present && entities->running && !entities_failed(entities)) {
            put_back(entities, entities->records[seat], stances[seat]);
        }
    }
}
