// What the commands that play a replay again share: finding its game.
#pragma once

#include "cli/command.h"
#include "replay/replay.h"
#include "runner/game.h"

#define GAME_FLAG \
    { "--game", "GAME", "where the game is now (default: where it was recorded)" }

// What --game says, or else the replay.
const char *replay_game_name(const struct arguments *arguments, const struct replay *replay);

// Opens a game with the sources of the replay's savegame, if it has one. The command has --trust
// and --mount.
struct game *replay_game_open(struct arguments *arguments, const struct replay *replay,
                              const char *name, struct error *error);

// The same, for the game that replay_game_name gives.
struct game *replay_game_find(struct arguments *arguments, const struct replay *replay,
                              struct error *error);
