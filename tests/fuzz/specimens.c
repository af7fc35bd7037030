#include "specimens.h"

#include "base/memory.h"
#include "base/watchdog.h"
#include "frame.h"
#include "match/options.h"
#include "replay/records.h"
#include "runner/map_option.h"

enum {
    SAVE_TICK = 6,
    LAST_TICK = 12,
};

static const struct recipe {
    const char *game;
    const char *players[3];
    const char *settings[3];
    const char *mods[2];
    struct incident incidents[5];
} RECIPES[] = {
    {"connect4-c", .players = {"random", "random"}},
    {"snake", .players = {"house", "house"}},
    {"gallery",
     {"house", "random"},
     .incidents = {{INCIDENT_OPTION, 0, "pace", "4"},
                   {INCIDENT_LEAVE, 2, "", ""},
                   {INCIDENT_JOIN, 2, "ada", ""}}},
    {TESTS_FOLDER "/games/yard",
     {"random", "random"},
     .incidents = {{INCIDENT_LEVEL, 0, "", ""}, {INCIDENT_CHANGE_LEVEL, 0, "yard.map", ""}}},
    {"arena",
     {"house", "random"},
     {"map=" TESTS_FOLDER "/fuzz/pit/pit.map", "countdown=0"},
     {"homing"},
     {{INCIDENT_OPTION, 0, "frag_limit", "3"},
      {INCIDENT_COMMAND, 2, "spectate", ""},
      {INCIDENT_COMMAND, 2, "join", ""}}},
};

static void prepare(struct specimen *specimen, const struct recipe *recipe) {
    struct error error = {0};
    REQUIRE_DONE(watchdog_start(NULL, &error), &error);
    struct game *game =
        game_open(&(struct game_request){recipe->game, .mods = recipe->mods}, &error);
    REQUIRE_DONE(game, &error);

    fray_value *options = ARENA_ARRAY(&specimen->arena, fray_value, 1);
    REQUIRE_DONE(options_from_settings(&game->rules, NULL, recipe->settings, &specimen->arena,
                                       options, &error) &&
                     map_option_load(&game->rules, options, &specimen->arena, &error),
                 &error);
    specimen->seed = "specimen";
    specimen->plan = (struct plan){game, options, recipe->players, 2, .max_ticks = LAST_TICK};
}

static void save(struct specimen *specimen, struct runner *runner) {
    struct buffer file = {0};
    struct error error = {0};
    REQUIRE_DONE(
        runner_write_savegame(runner, &file, &error) &&
            savegame_decode(&specimen->savegame, buffer_span(&file), &specimen->arena, &error),
        &error);
    buffer_free(&file);
}

static void play(struct specimen *specimen, const struct incident *incident) {
    struct error error = {0};
    struct runner *runner = runner_create(&specimen->plan, &error);
    REQUIRE_DONE(runner, &error);
    runner_start(runner, (struct fixture){specimen->seed, .records = &specimen->records});
    while (runner_stage(runner) != STAGE_OVER) {
        if (runner_stage(runner) == STAGE_ASK && match_tick(runner_match(runner)) == SAVE_TICK) {
            save(specimen, runner);
        }
        if (runner_stage(runner) == STAGE_STEP && incident->name) {
            runner_queue(runner, incident++);
        }
        REQUIRE(runner_proceed(runner));
    }
    REQUIRE(specimen->savegame.seat_count > 0 && runner_result(runner)->end != END_ABORTED);
    records_result(&specimen->records, runner_result(runner));
    runner_free(runner);
}

const struct specimen *specimen_choose(struct reader *input) {
    static struct specimen specimens[COUNT_OF(RECIPES)];
    size_t choice = reader_byte(input) % COUNT_OF(RECIPES);
    if (!specimens[choice].seed) {
        prepare(&specimens[choice], &RECIPES[choice]);
        play(&specimens[choice], RECIPES[choice].incidents);
    }
    return &specimens[choice];
}

static void replace(struct buffer *out, size_t place, size_t gone, struct span come) {
    gone = gone < out->size - place ? gone : out->size - place;
    buffer_reserve(out, come.size);
    uint8_t *at = out->bytes + place;
    memmove(at + come.size, at + gone, out->size - place - gone);
    out->size = out->size - gone + come.size;
    memcpy(at, come.bytes, come.size);
}

// An edit is a place, as a share of the whole in two bytes; a byte of two counts; and so many new
// bytes as the low count says. The high one is how many go, up to 7; or from 8 on, the new ones are
// written over 1, 2, 4 and up to 128 times their length.
void specimen_edit(struct buffer *out, struct span original, struct reader *input) {
    buffer_append(out, original.bytes, original.size);
    while (input->left >= 3) {
        size_t place = reader_little(input, 2) * out->size >> 16;
        uint8_t counts = reader_byte(input);
        struct span come = reader_bytes(input, counts & 15);
        if (counts >> 4 < 8) {
            replace(out, place, counts >> 4, come);
            continue;
        }
        for (size_t i = 0; i < come.size << (counts >> 4 & 7) && place + i < out->size; i++) {
            out->bytes[place + i] = come.bytes[i % come.size];
        }
    }
}
