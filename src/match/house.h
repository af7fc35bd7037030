// A game's own bot. It lives outside the match, with its own memory and random stream.
#pragma once

#include "match/context.h"

struct house;
struct match;

struct house *house_create(const struct match_setup *setup, int seat);
void house_free(struct house *house);

// For the host of the game, which knows what it is.
void *house_memory(struct house *house);

// The action is still to be judged, and lasts until the bot's next turn.
bool house_act(struct house *house, struct match *match, const fray_value *player_state,
               fray_value *action, struct error *error);

// In a house bot's call: the entities of its match, of which it may see only the level. Or NULL.
struct entities *house_world(const fray_context *fray);

// As entities_of, for a function of the contract that a house bot may call too.
struct entities *house_surroundings(fray_context *fray, const char *function);

bool house_save(struct house *house, struct buffer *out, struct error *error);
bool house_load(struct house *house, struct span saved, struct error *error);
