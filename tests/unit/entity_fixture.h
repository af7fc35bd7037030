// A match of an entity game, in C or in Lua, whose log is kept.
#pragma once

#include "unit.h"

#include "match/match.h"
#include "match/options.h"
#include "script/script.h"

struct fixture {
    struct files *files;
    struct script *script;
    struct rules rules;
    struct arena arena;
    fray_value options;
    struct match_setup setup;
    struct match *match;
    struct buffer log;
    struct error error;
};

static inline void fixture_hear(void *data, int seat, const char *text, size_t size) {
    buffer_append(data, text, size);
}

// Without a native game, it is the folder's Lua game. Tests run from the project's root.
static inline void fixture_open(struct fixture *fixture, const char *folder, const fray_game *game,
                                int seat_count) {
    struct error *error = &fixture->error;
    struct rules *rules = &fixture->rules;
    fixture->files = files_mount_folder(folder, error);
    if (fixture->files && !game) {
        fixture->script = script_open(fixture->files, "game.lua", (struct log){0}, rules, error);
    }
    if (!(game ? rules_prepare(rules, game, fixture->files, error) : fixture->script != NULL) ||
        !options_from_settings(rules, NULL, NULL, &fixture->arena, &fixture->options, error)) {
        FAIL("%s", error->message);
    }
    fixture->setup = (struct match_setup){rules, &fixture->options, .seat_count = seat_count,
                                          .log = {fixture_hear, &fixture->log}};
}

static inline void assert_sound(const struct match *match) {
    if (match_failure(match)) {
        FAIL("%s", match_failure(match)->message);
    }
}

static inline void fixture_close(struct fixture *fixture) {
    match_free(fixture->match);
    rules_free(&fixture->rules);
    script_free(fixture->script);
    files_free(fixture->files);
    arena_free(&fixture->arena);
    buffer_free(&fixture->log);
}
