// A match of a game, in C or in Lua, whose log is kept.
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

// For a native game whose PlayerState is empty.
static inline fray_value observe_nothing(fray_context *fray, const void *state, int seat) {
    return fray_record(fray, 0);
}

static inline void fixture_hear(void *data, int seat, const char *text, size_t size) {
    buffer_append(data, text, size);
}

// Without a native game, it is the Lua game in the fixture's files.
static inline void fixture_prepare(struct fixture *fixture, const fray_game *game, int seat_count) {
    struct error *error = &fixture->error;
    struct rules *rules = &fixture->rules;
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

// Tests run from the project's root.
static inline void fixture_open(struct fixture *fixture, const char *folder, const fray_game *game,
                                int seat_count) {
    fixture->files = files_mount_folder(folder, &fixture->error);
    fixture_prepare(fixture, game, seat_count);
}

static inline void fixture_open_lua(struct fixture *fixture, const char *source, int seat_count) {
    fixture->files = files_mount_folder(".", &fixture->error);
    files_provide(fixture->files, "game.lua", span_of(source));
    fixture_prepare(fixture, NULL, seat_count);
}

// A second match, which goes on from a save of the fixture's.
static inline struct match *fixture_copy_match(struct fixture *fixture) {
    struct buffer saved = {0};
    assert_true(match_save(fixture->match, &saved));
    struct match *copy = match_load(&fixture->setup, buffer_span(&saved));
    buffer_free(&saved);
    return copy;
}

static inline void assert_same_hash(struct match *first, struct match *second) {
    uint64_t hashes[2];
    assert_true(match_hash(first, &hashes[0]));
    assert_true(match_hash(second, &hashes[1]));
    assert_int_equal(hashes[0], hashes[1]);
}

static inline void assert_sound(const struct match *match) {
    if (match_failure(match)) {
        FAIL("%s", match_failure(match)->message);
    }
}

static inline void assert_game_refused(const fray_game *game, const char *part) {
    struct rules rules;
    struct error error;
    assert_false(rules_prepare(&rules, game, NULL, &error));
    assert_error(&error, ERROR_DECLARATION, part);
    rules_free(&rules);
}

static inline void fixture_close(struct fixture *fixture) {
    match_free(fixture->match);
    rules_free(&fixture->rules);
    script_free(fixture->script);
    files_free(fixture->files);
    arena_free(&fixture->arena);
    buffer_free(&fixture->log);
}
