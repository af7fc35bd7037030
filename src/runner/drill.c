#include "runner/drill.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/places.h"
#include "match/options.h"
#include "runner/runner.h"
#include "sandbox/build.h"

enum {
    GENEROUS_MS = 10000,
    SHORT_MS = 100,
};

struct drill {
    struct plan plan;
    struct game *game;
    fray_value options;
    struct workshop workshop;
    struct arena arena;

    // Of the latest match.
    struct buffer prints; // The compiler's, and the bot's.
    struct error first_miss;
};

static void keep_print(void *data, int seat, const char *text, size_t size) {
    (void)seat;
    buffer_append(&((struct drill *)data)->prints, text, size);
}

static void hear(void *data, const struct remark *remark) {
    struct drill *drill = data;
    int size = (int)remark->text.size;
    if (remark->kind == REMARK_PRINT) {
        buffer_format(&drill->prints, "%.*s\n", size, (const char *)remark->text.bytes);
    } else if (drill->first_miss.code == ERROR_NONE) {
        error_set(&drill->first_miss, ERROR_REFUSED, "%.*s", size,
                  (const char *)remark->text.bytes);
    }
}

static bool open_drill(struct drill *drill, struct error *error) {
    *drill = (struct drill){.workshop.log = {keep_print, drill}};
    struct game_request request = {.name = places_shared(&drill->arena, "sdk/probes/game.lua")};
    drill->game = game_open(&request, error);
    drill->plan = (struct plan){
        .game = drill->game,
        .options = &drill->options,
        .seat_count = 1,
        .max_ticks = drill->game ? drill->game->rules.max_ticks : 0,
        .terms = {.turn_ms = GENEROUS_MS,
                  .start_ms = GENEROUS_MS,
                  .limits = PLAY_LIMITS,
                  .workshop = &drill->workshop},
        .console = {hear, drill},
    };
    return drill->game &&
           options_from_settings(&drill->game->rules, NULL, (const char *const[]){NULL},
                                 &drill->arena, &drill->options, error);
}

static void close_drill(struct drill *drill) {
    workshop_close(&drill->workshop);
    game_close(drill->game);
    buffer_free(&drill->prints);
    arena_free(&drill->arena);
}

// Returns whether the player got through without a miss.
static bool play(struct drill *drill, const char *player, struct error *error) {
    drill->prints.size = 0;
    drill->first_miss.code = ERROR_NONE;
    drill->plan.player_names = &player;
    struct runner *runner = runner_create(&drill->plan, error);
    drill->plan.player_names = NULL;
    if (!runner) {
        return false;
    }
    runner_play(runner, (struct fixture){.seed = "drill"});
    *error = drill->first_miss;
    if (runner_result(runner)->end == END_ABORTED) {
        error_set(error, ERROR_SYSTEM, "%s", runner_result(runner)->reason);
    }
    runner_free(runner);
    return error->code == ERROR_NONE;
}

static void try_starter(struct drill *drill, const struct examiner *examiner,
                        const struct language *language, const char *folder) {
    const struct rules *rules = &drill->game->rules;
    const char *summary = language->toolchain->summary;
    struct error error;
    const struct sdk_language *sdk =
        language->sdk ? sdk_find_language(language->sdk, &error) : NULL;
    bool written = sdk && sdk_write_starter(
                              sdk, &(struct sdk_game){rules->game->name, .schema = &rules->schema},
                              folder, &error);
    if (!written || !disk_is_file(arena_format(&drill->arena, "%s/%s", folder, language->entry))) {
        checkup_report(examiner, GRADE_NOTE, language->name, "found, but has no starter to try: %s",
                       summary);
    } else if (play(drill, folder, &error)) {
        checkup_report(examiner, GRADE_OK, language->name, "builds and plays %s: %s",
                       drill->plan.terms.confined ? "confined" : "unconfined", summary);
    } else {
        checkup_report(examiner, GRADE_FAILED, language->name, "%s (%s)\n%s", error.message,
                       summary, buffer_string(&drill->prints));
    }
}

// An organiser may offer only some of the languages.
static bool lacks_image(struct drill *drill, const struct language *language) {
    struct image base = {.name = language->image};
    struct error ignored;
    return engine_is_chosen() && engine_open(&base.engine, &drill->arena, &ignored) &&
           (!base.name || !image_exists(&base));
}

// A folder with a file of its own name in it is new to the cache, so the compiler really runs.
static void try_language(struct drill *drill, const struct examiner *examiner,
                         struct language *language) {
    struct error error;
    if (!workshop_toolchain(&drill->workshop, language, &error)) {
        bool is_lacking = error.code == ERROR_NOT_FOUND || lacks_image(drill, language);
        checkup_report(examiner, is_lacking ? GRADE_NOTE : GRADE_FAILED, language->name, "%s",
                       error.message);
        return;
    }
    const char *cache = places_cache(&drill->arena, "drills", &error);
    char *folder = cache ? arena_format(&drill->arena, "%s/XXXXXX", cache) : NULL;
    if (!folder || !(mkdtemp(folder) || error_system(&error, "cannot write in %s", cache)) ||
        !disk_write(arena_format(&drill->arena, "%s/%s", folder, disk_name_of(folder)),
                    (struct span){0}, &error)) {
        checkup_report(examiner, GRADE_FAILED, language->name, "%s", error.message);
        return;
    }
    try_starter(drill, examiner, language, folder);
    disk_remove(folder);
}

void drill_languages(const struct examiner *examiner, bool confined) {
    struct drill drill;
    struct error error;
    struct language *language =
        open_drill(&drill, &error) ? workshop_languages(&drill.workshop, &error) : NULL;
    if (!language) {
        checkup_report(examiner, GRADE_FAILED, "languages", "%s", error.message);
    }
    drill.plan.terms.confined = confined;
    for (; language; language = language->next) {
        try_language(&drill, examiner, language);
    }
    close_drill(&drill);
}

// Five zero bytes are a JoinRequest. Each of these bots ends by itself, or with its socket.
#define JOINED "cmd:head -c 5 /dev/zero >&3; "

static const struct {
    const char *subject, *player, *miss, *promise;
} CULPRITS[] = {
    {"clock", JOINED "timeout --foreground 20 sh -c 'while :; do :; done'", "computing",
     "a bot that computes for too long misses its turn"},
    {"clock", JOINED "while read -r _ <&3; do :; done", "asleep", "so does one that sleeps"},
    {"output", "cmd:yes | head -c 1M", "exited", "a flood of prints is cut short"},
};

void drill_clocks(const struct examiner *examiner) {
    struct drill drill;
    struct error error;
    bool open = open_drill(&drill, &error);
    drill.plan.terms.turn_ms = SHORT_MS;
    drill.plan.max_ticks = 1;
    for (size_t i = 0; i < COUNT_OF(CULPRITS); i++) {
        if (open && !play(&drill, CULPRITS[i].player, &error) &&
            strstr(error.message, CULPRITS[i].miss) &&
            drill.prints.size < (size_t)2 * LOG_MAX_TICK_SIZE) {
            checkup_report(examiner, GRADE_OK, CULPRITS[i].subject, "%s", CULPRITS[i].promise);
        } else {
            checkup_report(examiner, GRADE_FAILED, CULPRITS[i].subject, "not in force: %s (%s)",
                           CULPRITS[i].promise, error.code ? error.message : "it got through");
        }
    }
    close_drill(&drill);
}
