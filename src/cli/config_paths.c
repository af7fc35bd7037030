// Paths in a configuration file start from its folder, wherever the command is started.
#include "cli/config.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/string_list.h"
#include "runner/game.h"
#include "runner/map_option.h"
#include "server/standing_wish.h"

static const char *anchor_path(const char *path, const char *folder, struct arena *arena) {
    const char *home = getenv("HOME");
    if (home && strncmp(path, "~/", 2) == 0) {
        return arena_format(arena, "%s%s", home, path + 1);
    }
    const char *plain = strncmp(path, "./", 2) == 0 ? path + 2 : path;
    return path[0] == '/' ? path : arena_format(arena, "%s/%s", folder, plain);
}

static const char *anchor_name_or_path(const char *text, const char *folder, struct arena *arena) {
    const char *path = anchor_path(text, folder, arena);
    bool is_path = strchr(text, '/') || disk_is_file(path) || (*text && disk_is_folder(path));
    return is_path ? path : text;
}

static const char *anchor_game(const char *text, const char *folder, struct arena *arena) {
    bool bundled = strings_include(game_list_bundled(arena), text);
    return bundled ? text : anchor_name_or_path(text, folder, arena);
}

static const char *anchor_program(const char *text, const char *folder, struct arena *arena) {
    return strchr(text, '/') ? anchor_path(text, folder, arena) : text;
}

// Of all options, only `map` may be a path.
static const char *anchor_option(const char *text, const char *folder, struct arena *arena) {
    const char *equals = strchr(text, '=');
    if (strstr(text, "map=") != text && strstr(text, "set.map=") != text) {
        return text;
    }
    const char *map = equals + 1;
    const char *path = anchor_path(map, folder, arena);
    bool is_path = map_option_is_path(map) || (files_is_spatial(map) && disk_is_file(path));
    return is_path ? arena_format(arena, "%.*s%s", (int)(map - text), text, path) : text;
}

static const char *anchor_room(const char *text, const char *folder, struct arena *arena) {
    const char *head = standing_wish_take_part(&text, arena);
    const char *equals = strchr(head, '=');
    const char *game = equals ? equals + 1 : head;
    struct buffer room = {0};
    buffer_format(&room, "%.*s%s", (int)(game - head), head, anchor_game(game, folder, arena));
    while (text) {
        const char *part = standing_wish_take_part(&text, arena);
        buffer_format(&room, ",%s", anchor_option(part, folder, arena));
    }
    const char *anchored = arena_string(arena, buffer_string(&room));
    buffer_free(&room);
    return anchored;
}

static const struct {
    const char *value;
    const char *(*anchor)(const char *text, const char *folder, struct arena *arena);
} KINDS[] = {
    {"FILE", anchor_path},         {"DIR", anchor_path},       {"PATH", anchor_path},
    {"MOD", anchor_name_or_path},  {"GAME", anchor_game},      {"[NAME=]GAME", anchor_room},
    {"NAME=VALUE", anchor_option}, {"ENGINE", anchor_program},
};

const char *config_anchor(const struct flag *flag, const char *value, const char *folder,
                          struct arena *arena) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (strcmp(KINDS[i].value, flag->value) == 0) {
            return KINDS[i].anchor(value, folder, arena);
        }
    }
    return value;
}
