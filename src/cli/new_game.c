// fray new game: a small game that works, with annotations for the author's editor.
#include <ctype.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/places.h"
#include "cli/command.h"
#include "cli/output.h"

static const char PLACEHOLDER[] = "my_game";

static const struct {
    const char *template, *copy;
} FILES[] = {
    {"templates/game/game.lua", "game.lua"},
    {"templates/game/rules.md", "rules.md"},
    {"templates/annotations/luarc.json", ".luarc.json"},
    {"templates/annotations/fray.lua", ".fray/fray.lua"},
    {"templates/annotations/game.lua", ".fray/game.lua"},
};

// The folder's name, as near as a game's name can come to it.
static const char *name_game(const char *folder, struct arena *arena) {
    const char *absolute = disk_absolute(folder, arena);
    char *name = arena_format(arena, "%.50s", disk_name_of(absolute ? absolute : folder));
    for (char *next = name; *next; next++) {
        if (!isalnum((unsigned char)*next) && *next != '-') {
            *next = '_';
        }
    }
    return isalpha((unsigned char)name[0]) ? name : arena_format(arena, "game_%s", name);
}

static bool copy_template(const char *from, const char *to, const char *name, struct error *error) {
    struct buffer template = {0};
    struct buffer copy = {0};
    bool read = disk_read(from, DISK_MAX_FILE_SIZE, &template, error);
    const char *rest = buffer_string(&template);
    for (const char *found; (found = strstr(rest, PLACEHOLDER));
         rest = found + strlen(PLACEHOLDER)) {
        buffer_format(&copy, "%.*s%s", (int)(found - rest), rest, name);
    }
    buffer_text(&copy, rest);
    bool copied = read && disk_write(to, buffer_span(&copy), error);
    buffer_free(&template);
    buffer_free(&copy);
    return copied;
}

static bool run(struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *folder = arguments->words[0];
    const char *paths[COUNT_OF(FILES)];
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        paths[i] = arena_format(arena, "%s/%s", folder, FILES[i].copy);
        if (access(paths[i], F_OK) == 0) {
            return error_set(error, ERROR_REFUSED, "%s already exists; choose another folder",
                             paths[i]);
        }
    }
    if (!disk_make_folder(folder, error)) {
        return false;
    }
    const char *name = name_game(folder, arena);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (!disk_make_folder(disk_folder_of(paths[i], arena), error) ||
            !copy_template(places_shared(arena, FILES[i].template), paths[i], name, error)) {
            return false;
        }
    }
    const char *path =
        strchr(folder, '/') || folder[0] == '.' ? folder : arena_format(arena, "./%s", folder);
    path = output_quote(path, arena);
    output_result("Wrote the game %s in %s. To play it, and to check it:\n\n"
                  "  fray match %s house random\n  fray check %s",
                  name, paths[0], path, path);
    return true;
}

const struct command NEW_GAME_COMMAND = {
    .name = "new game",
    .words = "DIR",
    .summary = "start a game in Lua",
    .least_words = 1,
    .most_words = 1,
    .run = run,
};
