// The order of a level's beginning and end, and of a player's coming and going.
#include "match/entities.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "match/entity_level.h"
#include "match/entity_table.h"
#include "match/guide.h"
#include "match/schedule.h"
#include "match/walkers.h"

void entities_create(fray_context *fray, void *state) {
    const struct entity_rules *rules = fray->setup.rules->entities;
    if (rules) {
        fray->entities = memory_zeroed(sizeof *fray->entities);
        *fray->entities = (struct entities){fray, rules, rules->game, .state = state};
        walkers_create(fray->entities);
        guide_create(fray->entities);
    }
}

// The world and the players keep their indices, and start a new generation.
static struct entity_record *renew(struct entities *entities, int seat) {
    struct entity_record *record =
        (uint32_t)seat < entities->count ? entities->records[seat] : entities_grow(entities);
    entities_fill(entities, record, &entities->rules->classes[seat ? CLASS_PLAYER : CLASS_WORLD],
                  record->entity.handle.generation + 1);
    return record;
}

static void begin_level(struct entities *entities) {
    fray_context *fray = entities->fray;
    entities->running = true;
    for (int seat = 0; seat <= fray->setup.seat_count; seat++) {
        renew(entities, seat);
    }
    for (int seat = 1; seat <= fray->setup.seat_count; seat++) {
        entities_prepare(entities, entities->records[seat]);
    }
    entities_name_client_fields(entities);
    if (!entities_failed(entities)) {
        fray->setup.rules->game->init(fray, entities->state);
        entities_pardon_level(entities);
    }
    addons_begin_level(fray);
    const fray_handle *placed = entities_place_level(entities);
    entities_prepare(entities, entities->records[0]);
    entities_activate(entities, entities->records[0]);
    for (; placed->generation && !entities_failed(entities); placed++) {
        struct entity_record *record = entities_resolve(entities, *placed);
        if (record) {
            fray_entity_spawn(fray, &record->entity);
            loans_recall(entities, 0);
        }
    }
    if (entities->game->populated && !entities_failed(entities)) {
        entities->game->populated(fray, entities->state);
        addons_pardon(fray);
    }
    addons_announce(fray, ON_START);
}

static const char *first_level_name(const struct entities *entities) {
    const struct match_setup *setup = &entities->fray->setup;
    int place = type_find_member(&setup->rules->schema.options, "map", strlen("map"));
    const fray_value *chosen = place >= 0 ? &setup->options->items[place] : NULL;
    return chosen && chosen->kind == FRAY_STRING && chosen->count > 0 ? chosen->text
                                                                      : entities->game->level;
}

void entities_start(struct entities *entities) {
    const char *name = first_level_name(entities);
    entities_enter(entities, name ? fray_level_load(entities->fray, name) : NULL);
    begin_level(entities);
}

static void greet(struct entities *entities,
                  void (*function)(fray_context *, void *, fray_entity *, bool), int seat,
                  bool restored) {
    if (function && !entities_failed(entities)) {
        function(entities->fray, entities->state, entities_lend(entities, entities->records[seat]),
                 restored);
        addons_pardon(entities->fray);
    }
}

static void begin_unless_loading(struct entities *entities, int seat, bool restored) {
    if (!(entities->loading & seat_bit(seat))) {
        greet(entities, entities->game->begin, seat, restored);
    }
}

void entities_finish_loading(struct entities *entities, int seat) {
    entities->loading &= ~seat_bit(seat);
    greet(entities, entities->game->begin, seat, false);
}

static void dress(struct entities *entities, fray_entity *player) {
    const struct match_setup *setup = &entities->fray->setup;
    const char *color = rules_seat_color(setup->rules, setup_team_count(setup), player->seat);
    player->team = fray_team(entities->fray, player->seat);
    player->color = color ? color : player->color;
}

// `before` is the player as the last level left it, or NULL.
static void admit(struct entities *entities, int seat, const struct entity_record *before) {
    const fray_game *game = entities->fray->setup.rules->game;
    struct entity_record *player = entities->records[seat];
    dress(entities, &player->entity);
    greet(entities, entities->game->prepare_player, seat, false);
    for (const struct entity_field **field = entities->rules->carried; before && *field; field++) {
        memcpy(field_address(*field, player), field_address(*field, before),
               field_size((*field)->kind));
    }
    entities_call(entities, entities->game->connect, player);
    entities_activate(entities, player);
    entities_call(entities, entities->game->put_in_server, player);
    begin_unless_loading(entities, seat, false);
    if (game->join && !entities_failed(entities)) {
        game->join(entities->fray, entities->state, seat);
        addons_pardon(entities->fray);
    }
}

void entities_join(struct entities *entities, int seat) {
    if (entities->running && entities->records[seat]->presence != PRESENCE_ACTIVE) {
        walkers_renew(entities, seat);
        entities->loading |= entities->pages & seat_bit(seat);
        admit(entities, seat, NULL);
    }
}

void entities_leave(struct entities *entities, int seat) {
    const fray_game *game = entities->fray->setup.rules->game;
    struct entity_record *player = entities->records[seat];
    if (!entities->running || player->presence != PRESENCE_ACTIVE) {
        return;
    }
    if (game->leave) {
        game->leave(entities->fray, entities->state, seat);
        addons_pardon(entities->fray);
    }
    entities_call(entities, entities->game->disconnect, player);
    entities->pages &= ~seat_bit(seat);
    entities->loading &= ~seat_bit(seat);
    entities_retire(entities, player);
    entities_prepare(entities, renew(entities, seat));
}

bool entities_command(struct entities *entities, int seat, const char *name) {
    bool kills = entities->game->kill && strcmp(name, "kill") == 0;
    if (kills && entities->records[seat]->presence == PRESENCE_ACTIVE) {
        entities_call(entities, entities->game->kill, entities->records[seat]);
    }
    return kills;
}

void entities_resume(struct entities *entities) {
    for (int seat = 1; entities->running && seat <= entities->fray->setup.seat_count; seat++) {
        if (entities->records[seat]->presence == PRESENCE_ACTIVE) {
            greet(entities, entities->game->prepare_player, seat, true);
            begin_unless_loading(entities, seat, true);
        }
    }
}

static void shut_down(struct entities *entities, fray_shutdown reason) {
    entities->running = false;
    if (entities->game->shutdown) {
        entities->game->shutdown(entities->fray, entities->state, reason);
        addons_pardon(entities->fray);
    }
}

// Frees every entity, and leaves the game a zeroed state.
static void clear_level(struct entities *entities) {
    const fray_storage *storage = &entities->fray->setup.rules->game->state;
    schedule_clear(entities->fray);
    if (storage->release) {
        storage->release(entities->fray, entities->state);
    }
    memset(entities->state, 0, storage->size);
    for (uint32_t i = 0; i < entities->count; i++) {
        entities->records[i]->presence = PRESENCE_FREE;
    }
    entities->first_free = 0;
    entities->force_retouch = 0;
    entities->history.count = 0;
    guide_clear(entities);
}

// The cue has no name, so that it replaces the last. Its tick tells two visits to a level apart.
static void cue_level(const struct entities *entities) {
    struct buffer json = {0};
    json_open_object(&json);
    json_member_text(&json, "name", entities->level->name);
    buffer_format(&json, ",\"tick\":%u}", (unsigned)fray_tick(entities->fray));
    context_cue(entities->fray,
                &(struct cue){CUE_LEVEL, 0, span_of(""), .data = buffer_span(&json)});
    buffer_free(&json);
}

// A text that it carries may belong to a script's class, which ends with the level.
static const struct entity_record *remember(struct entities *entities,
                                            const struct entity_record *player) {
    void *copy = arena_copy(&entities->fray->scratch, player, entities->rules->record_size);
    for (const struct entity_field **field = entities->rules->carried; *field; field++) {
        if ((*field)->kind == FIELD_STRING) {
            const char **text = &FIELD_AS(const char *, *field, copy);
            *text = fray_entity_text(entities->fray, *text);
        }
    }
    return copy;
}

void entities_pass_on(struct entities *entities, enum passage passage) {
    fray_context *fray = entities->fray;
    const struct entity_record *players[FRAY_MAX_SEATS + 1] = {0};
    if (!entities->next_level || !entities->running || fray->standing->finished ||
        entities_failed(entities)) {
        return;
    }
    addons_announce(fray, ON_STOP);
    shut_down(entities, FRAY_SHUTDOWN_LEVEL_CHANGE);
    if (entities_failed(entities) || fray->standing->finished) {
        return;
    }
    for (int seat = 1; seat <= fray->setup.seat_count; seat++) {
        if (entities->records[seat]->presence == PRESENCE_ACTIVE) {
            players[seat] = remember(entities, entities->records[seat]);
        }
    }
    if (passage == PASSAGE_AFRESH) {
        entities->server_flags = 0;
        memset(fray->standing->scores, 0, sizeof fray->standing->scores);
    }
    addons_end_level(fray->addons, passage != PASSAGE_AFRESH);
    addons_revise(passage == PASSAGE_REVISION ? fray->addons : NULL);
    clear_level(entities);
    entities_enter(entities, entities->next_level);
    entities->next_level = NULL;
    entities->visit = fray->tick + 1;
    entities->loading |= passage == PASSAGE_REVISION ? 0 : entities->pages;
    cue_level(entities);
    begin_level(entities);
    guide_prepare(entities);
    for (int seat = 1; seat <= fray->setup.seat_count; seat++) {
        if (players[seat]) {
            admit(entities, seat, passage == PASSAGE_AFRESH ? NULL : players[seat]);
        }
    }
}

void entities_change_level(struct entities *entities) {
    if (entities->next_level) {
        entities_pass_on(entities, PASSAGE_ONWARD);
    }
}

void entities_settle(struct entities *entities) {
    if (entities->running && entities->fray->standing->finished && !entities_failed(entities)) {
        shut_down(entities, FRAY_SHUTDOWN_FINISHED);
    }
    entities_sweep_texts(entities);
    if (entities->fray->call != CALL_STEP) {
        loans_distrust(entities);
    }
    loans_recall(entities, 0);
}

// The result has been taken, so a mistake here can only be logged.
static void shut_down_late(struct entities *entities) {
    fray_context *fray = entities->fray;
    bool failed = entities_failed(entities);
    fray->error.code = ERROR_NONE;
    context_enter(fray, CALL_LEAVE, 0);
    shut_down(entities, failed ? FRAY_SHUTDOWN_FAILED : FRAY_SHUTDOWN_STOPPED);
    if (!context_leave(fray) && !failed) {
        fray_log(fray, "in shutdown: %s", fray->error.message);
    }
}

void entities_free(struct entities *entities) {
    if (!entities) {
        return;
    }
    if (entities->running) {
        shut_down_late(entities);
    }
    entities->fray->entities = NULL;
    for (uint32_t i = 0; i < entities->count; i++) {
        free(entities->records[i]);
    }
    free((void *)entities->records);
    free(entities->walkers);
    guide_free(entities);
    free(entities->sight_hints);
    free(entities->line_hints);
    arena_free(&entities->texts);
    buffer_free(&entities->client_fields);
    buffer_free(&entities->found);
    history_free(&entities->history);
    buffer_free(&entities->loans.records);
    grid_free(&entities->grid);
    roster_free(&entities->roster);
    lookout_free(&entities->lookout);
    buffer_free(&entities->obstacles);
    buffer_free(&entities->meshless);
    free(entities);
}
