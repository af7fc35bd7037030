#include "cli/replay_game.h"

const char *replay_game_name(const struct arguments *arguments, const struct replay *replay) {
    const char *given = arguments_text(arguments, arguments_place(arguments, "--game"));
    return given ? given : replay->header.location;
}

struct game *replay_game_open(struct arguments *arguments, const struct replay *replay,
                              const char *name, struct error *error) {
    if (!replay_check_whole(replay, error)) {
        return NULL;
    }
    struct savegame savegame;
    struct game_request request = {
        .name = name,
        .trusted = arguments_text(arguments, arguments_place(arguments, "--trust")),
        .mounts = arguments_all(arguments, "--mount"),
        .former_mounts = replay->header.mounts,
        .mods = arguments_all(arguments, "--mod"),
        .former_mods = replay->header.mods,
    };
    if (replay->header.savegame.size > 0) {
        if (!savegame_decode(&savegame, replay->header.savegame, &arguments->arena, error)) {
            return NULL;
        }
        request.savegame = &savegame;
    }
    return game_open(&request, error);
}

struct game *replay_game_find(struct arguments *arguments, const struct replay *replay,
                              struct error *error) {
    struct game *game =
        replay_game_open(arguments, replay, replay_game_name(arguments, replay), error);
    if (!game && error->code == ERROR_NOT_FOUND) {
        error_append(error, "; say where it is now with --game");
    }
    return game;
}
