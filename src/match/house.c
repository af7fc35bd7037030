#include "match/house.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/reader.h"
#include "match/entity_table.h"
#include "match/match_private.h"

struct house {
    fray_context context; // First, so that each can be had from the other.
    const fray_game *game;
    void *memory;
    struct entities *world; // Of the match that it is being asked about.
};

struct house *house_create(const struct match_setup *setup, int seat) {
    struct house *house = memory_zeroed(sizeof *house);
    context_start(&house->context, setup, seat);
    house->game = setup->rules->game;
    house->memory = memory_zeroed(house->game->house_memory.size);
    return house;
}

void house_free(struct house *house) {
    context_release(&house->context, &house->game->house_memory, house->memory);
    free(house);
}

void *house_memory(struct house *house) {
    return house->memory;
}

// Unlike a match, a bot lives on after a mistake.
static bool take_error(struct house *house, struct error *error) {
    *error = house->context.error;
    house->context.error.code = ERROR_NONE;
    return false;
}

bool house_act(struct house *house, struct match *match, const fray_value *player_state,
               fray_value *action, struct error *error) {
    fray_context *context = &house->context;
    context->tick = match_tick(match);
    house->world = match->context.entities;
    arena_reset(&context->scratch);
    context_enter(context, CALL_HOUSE, context->owner);
    *action = house->game->house(context, house->memory, player_state);
    if (!context_leave(context)) {
        return take_error(house, error);
    }
    return action->kind != FRAY_ABSENT ||
           error_set(error, ERROR_REFUSED, "the house bot returned no action");
}

struct entities *house_world(const fray_context *fray) {
    return ((const struct house *)(const void *)fray)->world;
}

struct entities *house_surroundings(fray_context *fray, const char *function) {
    return fray->call == CALL_HOUSE && house_world(fray) ? house_world(fray)
                                                         : entities_of(fray, function);
}

bool house_save(struct house *house, struct buffer *out, struct error *error) {
    buffer_varint(out, house->context.random.position);
    return context_save(&house->context, &house->game->house_memory, house->memory, out) ||
           take_error(house, error);
}

bool house_load(struct house *house, struct span saved, struct error *error) {
    struct reader reader = reader_of(saved);
    house->context.random.position = reader_varint(&reader);
    return context_load(&house->context, &house->game->house_memory, house->memory,
                        reader_bytes(&reader, reader.left)) ||
           take_error(house, error);
}
