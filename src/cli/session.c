#include "cli/session.h"

#include <sys/random.h>

#include "base/hash.h"
#include "cli/output.h"
#include "match/addons/vocabulary.h"
#include "match/options.h"
#include "runner/map_option.h"
#include "runner/series.h"
#include "schema/value.h"

const struct flag SESSION_FLAGS[] = {
    {"--seed", "TEXT", "decides all chance (default: a new one, which is printed)"},
    SET_FLAG,
    MOUNT_FLAG,
    MOD_FLAG,
    {"--jobs", "N", "play N matches at once"},
    {"--max-ticks", "N", "stop when a match's tick count reaches N"},
    TERMS_FLAGS,
    {"--reuse", NULL, "keep bots running from one match to the next"},
    {"--json", NULL, "print the results as JSON"},
    TRUST_FLAG,
    {0},
};

const char *session_flag(const struct session *session, const char *name) {
    return arguments_text(session->arguments, arguments_place(session->arguments, name));
}

bool session_number(const struct session *session, const char *name, int low, int high, int *number,
                    struct error *error) {
    int64_t wide = *number;
    bool valid = arguments_number(session->arguments, arguments_place(session->arguments, name),
                                  low, high, &wide, error);
    *number = valid ? (int)wide : *number;
    return valid;
}

static bool open_game(struct session *session, struct error *error) {
    struct game_request request = {session->arguments->words[0],
                                   session_flag(session, "--trust"),
                                   session->plan.savegame,
                                   output_log(),
                                   .mounts = arguments_all(session->arguments, "--mount"),
                                   .mods = arguments_all(session->arguments, "--mod")};
    session->game = game_open(&request, error);
    session->plan.game = session->game;
    return session->game;
}

static bool choose_options(struct session *session, struct error *error) {
    const struct rules *rules = &session->game->rules;
    const struct savegame *savegame = session->plan.savegame;
    struct arena *arena = &session->arguments->arena;
    const char *const *settings = arguments_all(session->arguments, "--set");
    session->plan.options = &session->options;
    fray_value saved;
    if ((savegame && !options_from_json(rules, savegame->options, arena, &saved, error)) ||
        !options_from_settings(rules, savegame ? &saved : NULL, settings, arena, &session->options,
                               error)) {
        return false;
    }
    if (savegame && value_equal(&saved, &session->options)) {
        return true;
    }
    if (!map_option_load(rules, &session->options, arena, error)) {
        return false;
    }
    return !savegame || value_equal(&saved, &session->options) ||
           error_set(error, ERROR_USAGE, "--set cannot change a saved match's options: %s",
                     savegame->options);
}

bool session_check_trust(const struct rules *rules, const fray_value *options,
                         struct error *error) {
    if (!rules_check_scripting(rules, options, error)) {
        error->code = ERROR_USAGE;
        return false;
    }
    return true;
}

static bool choose_seed(struct session *session, struct error *error) {
    const struct savegame *savegame = session->plan.savegame;
    session->seed = session_flag(session, "--seed");
    if (savegame) {
        if (session->seed && strcmp(session->seed, savegame->seed) != 0) {
            output_message("fray: a saved match keeps its own seed, so --seed is ignored");
        }
        session->seed = savegame->seed;
    }
    uint64_t bits;
    if (!session->seed && getrandom(&bits, sizeof bits, 0) == sizeof bits) {
        session->seed = arena_format(&session->arguments->arena, HASH_FORMAT, bits);
    }
    return session->seed || error_system(error, "cannot make a seed");
}

static bool set_tick_limit(struct session *session, struct error *error) {
    int max_ticks = (int)session->game->rules.max_ticks;
    bool valid = session_number(session, "--max-ticks", 0, INT32_MAX, &max_ticks, error);
    session->plan.max_ticks = (uint32_t)max_ticks;
    return valid;
}

bool session_open(struct session *session, struct error *error) {
    session->json = session_flag(session, "--json");
    session->reuse = session_flag(session, "--reuse");
    return session_number(session, "--jobs", 1, SERIES_MAX_JOBS, &session->jobs, error) &&
           open_game(session, error) && choose_options(session, error) &&
           session_check_trust(&session->game->rules, &session->options, error) &&
           choose_seed(session, error) && set_tick_limit(session, error) &&
           session_set_terms(session, error);
}

void session_close(struct session *session) {
    workshop_close(&session->workshop);
    game_close(session->game);
}
