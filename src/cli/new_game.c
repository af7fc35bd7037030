// fray new game: a small game that works, with annotations for the author's editor.
#include <ctype.h>

#include "base/disk.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/templates.h"
#include "fray/game.h"

static const struct template FILES[] = {
    {"templates/game/game.lua", "game.lua"},
    {"templates/game/rules.md", "rules.md"},
    {"templates/annotations/luarc.json", ".luarc.json"},
    {"templates/annotations/fray.lua", ".fray/fray.lua"},
    {"templates/annotations/game.lua", ".fray/game.lua"},
    {0},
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

static bool run(struct arguments *arguments, struct error *error) {
    struct arena *arena = &arguments->arena;
    const char *folder = arguments->words[0];
    if (!templates_make_room(FILES, folder, arena, error)) {
        return false;
    }
    const char *name = name_game(folder, arena);
    if (!templates_copy(FILES, folder, FRAY_STRINGS("my_game", name), arena, error)) {
        templates_remove(FILES, folder, arena);
        return false;
    }
    const char *path = templates_path_to(folder, arena);
    output_result("Wrote the game %s in %s/game.lua. To play it, and to check it:\n\n"
                  "  fray match %s house random\n  fray check %s",
                  name, folder, path, path);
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
