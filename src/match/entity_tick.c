// The order of a tick.
#include "match/entities.h"

#include "match/addons/aftermath.h"
#include "match/entity_physics.h"
#include "match/walkers.h"

// In ticks. A time that should fall on a tick's start may be a rounding short of it.
static const double TIME_SLACK = 1e-6;

void entities_begin_tick(struct entities *entities) {
    history_begin_tick(entities);
    lookout_forget(&entities->lookout);
    for (uint32_t i = 0; i < entities->count; i++) {
        struct entity_record *record = entities->records[i];
        record->meetings = NULL;
        record->met_by = NULL;
        if (record->presence == PRESENCE_ACTIVE) {
            history_add(entities, record);
        } else if (record->presence == PRESENCE_RETIRED) {
            record->presence = PRESENCE_FREE;
            entities->first_free = i < entities->first_free ? i : entities->first_free;
        }
    }
}

// A think that is overdue takes the tick's own time, so that its entity's clock catches up.
static void think(struct entities *entities, struct entity_record *record) {
    fray_context *fray = entities->fray;
    double time = record->entity.next_think;
    double ticks = time * entities->rules->tick_rate + TIME_SLACK;
    if (time >= 0 && ticks < fray->tick + 1.0) {
        record->entity.next_think = FRAY_NEVER;
        fray->clock = time;
        fray->clock_set = ticks >= fray->tick;
        entities_behave(entities, (struct deed){ON_THINK, .self = record});
        fray->clock_set = false;
    }
}

// One that is spawned during the turns waits for the next tick, whatever its index.
static void take_turns(struct entities *entities, bool retouch) {
    uint32_t count = entities->count;
    for (uint32_t i = 0; i < count; i++) {
        entities->records[i]->due = entities->records[i]->presence == PRESENCE_ACTIVE;
    }
    for (uint32_t i = 0; i < count && !entities_failed(entities); i++) {
        struct entity_record *record = entities->records[i];
        if (record->due && record->presence == PRESENCE_ACTIVE) {
            think(entities, record);
            if (i > (uint32_t)entities->fray->setup.seat_count) {
                entities_move(entities, record, retouch);
            }
            loans_recall(entities, 0);
            if (entities->fray->addons) {
                addons_pardon(entities->fray);
                aftermath_shed_load(entities);
            }
        }
    }
}

static void take_player_turn(struct entities *entities, struct entity_record *player,
                             const fray_input *input) {
    const fray_entities *game = entities->game;
    fray_context *fray = entities->fray;
    if (game->pre_think && !entities_failed(entities)) {
        game->pre_think(fray, entities->state, entities_lend(entities, player), input);
        addons_pardon(fray);
    }
    if (entities->walkers) {
        walkers_take_turn(entities, player, input);
    } else {
        for (uint32_t i = 0; i < input->command_count; i++) {
            entities_command_player(entities, player, &input->commands[i]);
        }
    }
    entities_move(entities, player, true);
    addons_pardon(fray);
    if (game->post_think && !entities_failed(entities)) {
        game->post_think(fray, entities->state, entities_lend(entities, player), input);
        addons_pardon(fray);
    }
}

void entities_step(struct entities *entities, const fray_input *inputs) {
    fray_context *fray = entities->fray;
    const fray_game *game = fray->setup.rules->game;
    entities->gravity = entities->in_3d ? physics_gravity(entities) : 0;
    if (entities->game->start_frame && !entities_failed(entities)) {
        entities->game->start_frame(fray, entities->state);
        addons_pardon(fray);
    }
    bool retouch = entities->force_retouch > 0;
    entities->force_retouch -= retouch;
    take_turns(entities, retouch);
    for (int seat = 1; seat <= fray->setup.seat_count; seat++) {
        if (entities->records[seat]->presence == PRESENCE_ACTIVE) {
            take_player_turn(entities, entities->records[seat], &inputs[seat]);
            loans_recall(entities, 0);
        }
    }
    entities->grid.built = false;
    if (game->step && !entities_failed(entities)) {
        game->step(fray, entities->state, inputs);
        addons_pardon(fray);
    }
}

void fray_force_retouch(fray_context *fray, int ticks) {
    struct entities *entities = entities_to_change(fray, "force_retouch");
    if (ticks < 0) {
        fray_fail(fray, "force_retouch: expected 0 or more ticks, got %d", ticks);
    } else if (entities) {
        entities->force_retouch = ticks;
    }
}
