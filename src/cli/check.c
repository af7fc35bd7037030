// fray check: plays a game in many ways, to find its mistakes before its players do.
#include <inttypes.h>
#include <stdio.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/places.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/session.h"
#include "match/options.h"
#include "runner/audit.h"
#include "runner/map_option.h"
#include "runner/rehearsal.h"
#include "runner/series.h"
#include "server/module.h"

enum {
    SEED,
    SET,
    MOUNT,
    MOD,
    PLAYERS,
    MATCHES,
    MAX_TICKS,
    TRUST
};

static const struct flag FLAGS[] = {
    [SEED] = {"--seed", "TEXT", "try other matches than the usual ones"},
    [SET] = SET_FLAG,
    [MOUNT] = MOUNT_FLAG,
    [MOD] = MOD_FLAG,
    [PLAYERS] = {"--players", "N", "use this many seats in every match"},
    [MATCHES] = {"--matches", "N", "how many matches the win rates come from (default: 200)"},
    [MAX_TICKS] = {"--max-ticks", "N", "where to stop a match (default: 1,000)"},
    [TRUST] = TRUST_FLAG,
    {0},
};

enum {
    DEFAULT_MATCHES = 200,
    DEFAULT_MAX_TICKS = 1000,
    THOROUGH_TICKS = 200
};

enum house {
    NO_HOUSE,
    ONE_HOUSE,
    ALL_HOUSE
};

// The thorough rounds vary the number of seats. The others keep it, and count the wins.
static const struct round {
    const char *title;
    uint64_t count; // 0 for as many as were asked for.
    bool thorough, missing;
    enum house house;
    bool translated;
} ROUNDS[] = {
    {"random players: watched, and saved and loaded on every tick", 8, true, false, NO_HOUSE,
     false},
    {"random players that miss turns", 4, true, true, NO_HOUSE, false},
    {"house bots", 3, true, false, ALL_HOUSE, false},
    {"the HTTP translation", 3, true, false, NO_HOUSE, true},
    {"random players", 0, false, false, NO_HOUSE, false},
    {"the house bot against random players", 10, false, false, ONE_HOUSE, false},
};

struct checking {
    struct game *game;
    fray_value options;
    const char *seed;
    int64_t matches, max_ticks;
    int least_seats, most_seats, usual_seats;

    const struct round *round;
    char match_seed[128];
    struct result result;
    struct tally tally;
};

// Thorough rounds try the fewest seats, then the most, then those between.
static struct audit audit_of(struct checking *checking, uint64_t index) {
    const struct round *round = checking->round;
    int choices = checking->most_seats - checking->least_seats + 1;
    int varied = checking->least_seats + (choices - (int)index % choices) % choices;
    snprintf(checking->match_seed, sizeof checking->match_seed, "%.100s/%" PRIu64, checking->seed,
             index + 1);
    return (struct audit){
        .game = checking->game,
        .options = &checking->options,
        .seed = checking->match_seed,
        .seat_count = round->thorough ? varied : checking->usual_seats,
        .house_seats = round->house == ALL_HOUSE ? UINT64_MAX : round->house == ONE_HOUSE,
        .missing = round->missing,
        .max_ticks = (uint32_t)checking->max_ticks,
        .thorough_ticks = round->thorough ? THOROUGH_TICKS : 0,
    };
}

static const struct result *play(void *data, uint64_t index, struct error *failure) {
    (void)failure;
    struct checking *checking = data;
    struct audit audit = audit_of(checking, index);
    (checking->round->translated ? rehearsal_play : audit_play)(&audit, &checking->result);
    return &checking->result;
}

// One mistake is enough: those after it are most often the same one again.
static bool take(void *data, uint64_t index, const struct result *result) {
    struct checking *checking = data;
    tally_add(&checking->tally, result);
    if (result->end != END_ABORTED) {
        return true;
    }
    struct audit audit = audit_of(checking, index);
    output_result("FAILED  %s\n\n%s\n\nThat was at tick %u, with --players %d --seed %s.",
                  checking->round->title, result->reason, result->ticks, audit.seat_count,
                  audit.seed);
    return false;
}

static void release(void *data) {
    struct checking *checking = data;
    game_close(checking->game);
}

static void print_rates(const struct checking *checking) {
    const char *names[FRAY_MAX_SEATS];
    for (int i = 0; i < FRAY_MAX_SEATS; i++) {
        names[i] = i == 0 && checking->round->house == ONE_HOUSE ? "house" : "random";
    }
    output_result("%s", "");
    output_tally(&checking->tally, names);
    output_result("%s", "");
}

static bool play_round(struct checking *checking, const struct round *round, struct error *error) {
    struct series series = {
        .count = round->count ? round->count : (uint64_t)checking->matches,
        .jobs = 1,
        .data = checking,
        .play = play,
        .release = release,
        .take = take,
    };
    checking->round = round;
    checking->tally = (struct tally){0};
    output_flush();
    if (!series_run(&series, error)) {
        return false;
    }
    if (checking->tally.ends[END_ABORTED] > 0) {
        return error_set(error, ERROR_GAME, "%s has a mistake", checking->game->rules.game->name);
    }
    output_result("ok      %s (%" PRIu64 " matches)", round->title, series.count);
    if (!round->thorough) {
        print_rates(checking);
    }
    return true;
}

static bool configure(struct checking *checking, struct arguments *arguments, struct error *error) {
    const struct rules *rules = &checking->game->rules;
    const fray_game *game = rules->game;
    int64_t seats = 0;
    checking->seed = arguments_text(arguments, SEED) ? arguments_text(arguments, SEED) : "check";
    checking->matches = DEFAULT_MATCHES;
    checking->max_ticks =
        rules->max_ticks < DEFAULT_MAX_TICKS ? rules->max_ticks : DEFAULT_MAX_TICKS;
    if (!arguments_number(arguments, MATCHES, 1, INT32_MAX, &checking->matches, error) ||
        !arguments_number(arguments, MAX_TICKS, 0, INT32_MAX, &checking->max_ticks, error) ||
        !arguments_number(arguments, PLAYERS, 1, FRAY_MAX_SEATS, &seats, error) ||
        (seats > 0 && !rules_check_seat_count(rules, (int)seats, error))) {
        return false;
    }
    int least = game->players.min > game->teams ? game->players.min : game->teams;
    checking->least_seats = seats > 0 ? (int)seats : least;
    checking->most_seats = seats > 0 ? (int)seats : game->players.max;
    checking->usual_seats =
        checking->least_seats + (checking->least_seats == 1 && checking->most_seats > 1);
    return options_from_settings(rules, NULL, arguments->values[SET], &arguments->arena,
                                 &checking->options, error) &&
           session_check_trust(rules, &checking->options, error);
}

static bool applies(const struct round *round, const fray_game *game) {
    return (round->house == NO_HOUSE || game->house) && (!round->translated || game->http.request);
}

// Where a server would look for the game's client module.
static const char *root_of(const struct game *game, struct arena *arena) {
    const char *location = game->base;
    if (location[0] != '/') {
        return disk_absolute(places_shared(arena, arena_format(arena, "games/%s", location)),
                             arena);
    }
    const char *name = disk_name_of(location);
    bool is_entry = strcmp(name, "game.lua") == 0 || strcmp(name, "game.so") == 0;
    return is_entry ? disk_folder_of(location, arena) : location;
}

// A mistake in the module is printed as a failed round is.
static bool report_module(bool passed, const char *title, struct error *error) {
    if (passed) {
        output_result("ok      %s", title);
    } else if (error->code == ERROR_NOT_FOUND) {
        output_result("skipped %s: %s", title, error->message);
        return true;
    } else if (error->code == ERROR_GAME) {
        output_result("FAILED  %s\n\n%s", title, error->message);
        error_set(error, ERROR_GAME, "the client module has a mistake");
    }
    return passed;
}

static bool check_module(const struct game *game, struct arena *arena, struct error *error) {
    struct module module;
    struct buffer script = {0};
    bool sound = module_open(&module, root_of(game, arena), error);
    if (sound && module.folder) {
        sound = report_module(module_compile(&module, &script, error), "compiling " MODULE_ENTRY,
                              error) &&
                report_module(module_check_types(&module, error), "its types, against the contract",
                              error);
    }
    buffer_free(&script);
    module_close(&module);
    return sound;
}

static bool run(struct arguments *arguments, struct error *error) {
    bool is_upload = arguments->command == &INTERNAL_CHECK_COMMAND;
    struct game_request request = {.name = arguments->words[0],
                                   .trusted = arguments_text(arguments, TRUST),
                                   .log = output_log(),
                                   .mounts = arguments->values[MOUNT],
                                   .mods = arguments->values[MOD],
                                   .enclosed = is_upload};
    struct checking checking = {.game = game_open(&request, error)};
    bool sound =
        checking.game && configure(&checking, arguments, error) &&
        map_option_load(&checking.game->rules, &checking.options, &arguments->arena, error);
    if (sound && !is_upload) { // A server tries an upload's module itself.
        sound = check_module(checking.game, &arguments->arena, error);
    }
    for (size_t i = 0; sound && i < COUNT_OF(ROUNDS); i++) {
        if (applies(&ROUNDS[i], checking.game->rules.game)) {
            sound = play_round(&checking, &ROUNDS[i], error);
        }
    }
    if (sound) {
        const fray_game *game = checking.game->rules.game;
        if (!game->render && !(checking.game->rules.capabilities & CAPABILITY_ENTITIES)) {
            output_result("It has no `render`, so people will see no picture.");
        }
        output_result("%s %s passes every check.", game->name, game->version);
    }
    release(&checking);
    return sound;
}

const struct command CHECK_COMMAND = {
    .name = "check",
    .words = "GAME",
    .summary = "play random matches, and report the game's mistakes",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .run = run,
};

const struct command INTERNAL_CHECK_COMMAND = {
    .name = "internal check",
    .words = "GAME",
    .summary = "check a game that was uploaded to a server",
    .least_words = 1,
    .most_words = 1,
    .flags = FLAGS,
    .hidden = true,
    .run = run,
};
