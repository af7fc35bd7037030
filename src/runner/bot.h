// A bot: a player that is a program, spoken to over a socket. The kinds of player that start one
// differ only in their launch, and share these calls.
#pragma once

#include "runner/player.h"
#include "sandbox/process.h"

enum {
    BOT_HUNG_MS = 3000, // To answer at all, or BOT_HUNG_TURNS turn limits if that is longer.
    BOT_HUNG_TURNS = 4,
    BOT_EXIT_MS = 1000, // To exit, after the match.
};

// The launch's strings must last as long as the player.
void bot_prepare(struct player *player, struct launch launch);
void bot_release(struct player *player);

void bot_begin(struct player *player);
void bot_ask(struct player *player, const fray_value *state);
void bot_end(struct player *player, const fray_value *state, const struct result *result);
void bot_sit_out(struct player *player);
void bot_wake(struct player *player);

// Whether a player is of one of these kinds.
bool bot_is_program(const struct player *player);

// For a bot whose clock is kept elsewhere: what its next Turn says of its bank and its last charge.
void bot_set_clock(struct player *player, int bank_ms, int used_ms);

// The members of a player_kind that every bot has.
#define BOT_CALLS                                                               \
    .release = bot_release, .begin = bot_begin, .ask = bot_ask, .end = bot_end, \
    .sit_out = bot_sit_out, .wake = bot_wake
