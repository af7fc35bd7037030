#include "cli/session.h"

#include <sys/random.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/output.h"
#include "match/options.h"
#include "runner/series.h"
#include "schema/value.h"

enum {
    SEED,
    SET,
    PLAYERS,
    MATCHES,
    JOBS,
    MAX_TICKS,
    TURN_MS,
    BANK_MS,
    START_MS,
    SANDBOX,
    MEMORY_MIB,
    PROCESSES,
    DISK_MIB,
    RECORD,
    TRACE,
    JSON,
    REUSE,
    TRUST,
    SAVE,
    LOAD
};

const struct flag MATCH_FLAGS[] = {
    [SEED] = {"--seed", "TEXT", "decides all chance (default: a new one, which is printed)"},
    [SET] = SET_FLAG,
    [PLAYERS] = {"--players", "N", "fill the remaining seats with house"},
    [MATCHES] = {"--matches", "N", "play N matches, with seeds TEXT, TEXT/2, TEXT/3 and so on"},
    [JOBS] = {"--jobs", "N", "play N of them at once"},
    [MAX_TICKS] = {"--max-ticks", "N", "stop when the match's tick count reaches N"},
    [TURN_MS] = {"--turn-ms", "N", "a bot's time for a turn; 0 for no clock at all"},
    [BANK_MS] = {"--bank-ms", "N", "what it may run over by in a match (default: two turns)"},
    [START_MS] = {"--start-ms", "N", "its time to start (default: 5000)"},
    [SANDBOX] = {"--sandbox", NULL, "build and run bots confined"},
    [MEMORY_MIB] = {"--memory-mib", "N", "a confined bot's memory (default: 512)"},
    [PROCESSES] = {"--processes", "N", "its processes and threads (default: 64)"},
    [DISK_MIB] = {"--disk-mib", "N", "its room in /tmp (default: 64)"},
    [RECORD] = {"--record", "FILE", "write a replay; with --matches, numbered ones"},
    [TRACE] = {"--trace", "FILE", "write every seat's state and action, a line of JSON a tick"},
    [JSON] = {"--json", NULL, "print a line of JSON for each match"},
    [REUSE] = {"--reuse", NULL, "keep bots running from one match to the next"},
    [TRUST] = TRUST_FLAG,
    [SAVE] = {"--save", "FILE", "write a savegame where the match stopped"},
    [LOAD] = {"--load", "FILE", "go on from a savegame"},
    {0},
};

static const char *flag(const struct session *session, int place) {
    return arguments_text(session->arguments, place);
}

const char *session_replay_path(struct session *session, uint64_t index) {
    const char *path = flag(session, RECORD);
    if (!path || session->count == 1) {
        return path;
    }
    const char *dot = strrchr(disk_name_of(path), '.');
    int stem = (int)(dot && dot > disk_name_of(path) ? (size_t)(dot - path) : strlen(path));
    session->replay_path.size = 0;
    buffer_format(&session->replay_path, "%.*s-%" PRIu64 "%s", stem, path, index + 1, path + stem);
    return buffer_string(&session->replay_path);
}

static bool read_counts(struct session *session, struct error *error) {
    if (!arguments_number(session->arguments, MATCHES, 1, INT32_MAX, &session->count, error) ||
        !arguments_number(session->arguments, JOBS, 1, SERIES_MAX_JOBS, &session->jobs, error)) {
        return false;
    }
    if (session->count > 1 && (flag(session, SAVE) || flag(session, LOAD))) {
        return error_set(error, ERROR_USAGE, "--save and --load are for one match, not --matches");
    }
    if (flag(session, TRACE)) {
        session->jobs = 1; // The matches follow each other in one file.
    }
    return true;
}

// A savegame may replace the one that it went on from, but no other file may replace another.
static bool check_files_differ(struct session *session, struct error *error) {
    static const int PAIRS[][2] = {
        {RECORD, TRACE}, {RECORD, SAVE}, {RECORD, LOAD}, {TRACE, SAVE}, {TRACE, LOAD}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        const char *first = flag(session, PAIRS[i][0]);
        const char *second = flag(session, PAIRS[i][1]);
        if (first && second && disk_is_same(first, second)) {
            return error_set(error, ERROR_USAGE, "%s and %s must name different files",
                             MATCH_FLAGS[PAIRS[i][0]].name, MATCH_FLAGS[PAIRS[i][1]].name);
        }
    }
    return true;
}

// A slip of tab completion must not cost a game, a bot or a file of moves.
static bool check_sources_spared(struct session *session, struct error *error) {
    static const int OUTPUTS[] = {RECORD, TRACE, SAVE};
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        const char *path = flag(session, OUTPUTS[i]);
        bool source = path && disk_is_file(path) &&
                      (text_ends_with(path, ".lua") || text_ends_with(path, ".py"));
        for (const char **word = session->arguments->words; path && *word; word++) {
            const char *colon = strchr(*word, ':');
            source =
                source || (disk_is_file(path) && disk_is_same(path, colon ? colon + 1 : *word));
        }
        if (source) {
            return error_set(error, ERROR_USAGE, "%s would replace %s; name another file",
                             MATCH_FLAGS[OUTPUTS[i]].name, path);
        }
    }
    return true;
}

static bool read_savegame(struct session *session, struct error *error) {
    const char *path = flag(session, LOAD);
    if (!path) {
        return true;
    }
    if (!disk_read(path, SAVEGAME_MAX_SIZE, &session->savegame_bytes, error)) {
        return false;
    }
    session->plan.savegame = &session->savegame;
    session->plan.savegame_bytes = buffer_span(&session->savegame_bytes);
    return savegame_decode(&session->savegame, session->plan.savegame_bytes,
                           &session->arguments->arena, error) ||
           error_prefix(error, "cannot load %s: ", path);
}

static bool open_game(struct session *session, struct error *error) {
    struct game_request request = {session->arguments->words[0], flag(session, TRUST),
                                   session->plan.savegame, output_log()};
    session->game = game_open(&request, error);
    session->plan.game = session->game;
    return session->game;
}

static bool seat_players(struct session *session, struct error *error) {
    const struct savegame *savegame = session->plan.savegame;
    int named = session->arguments->word_count - 1;
    int64_t count = named;
    if (!arguments_number(session->arguments, PLAYERS, 1, FRAY_MAX_SEATS, &count, error)) {
        return false;
    }
    if (count < named) {
        return error_set(error, ERROR_USAGE, "--players is %" PRId64 ", but %d are named", count,
                         named);
    }
    if (savegame && count != savegame->seat_count) {
        return error_set(error, ERROR_USAGE,
                         "the saved match has %d players, not %" PRId64
                         "; name them, or add --players %d",
                         savegame->seat_count, count, savegame->seat_count);
    }
    if (!rules_check_seat_count(&session->game->rules, (int)count, error)) {
        return count < session->game->rules.game->players.max &&
               error_append(error, "; name more, or add --players N to fill the seats with house");
    }
    for (int i = 0; i < count; i++) {
        session->names[i] = i < named ? session->arguments->words[i + 1] : "house";
    }
    session->plan.seat_count = (int)count;
    return true;
}

static bool choose_options(struct session *session, struct error *error) {
    const struct rules *rules = &session->game->rules;
    const struct savegame *savegame = session->plan.savegame;
    struct arena *arena = &session->arguments->arena;
    fray_value saved;
    if ((savegame && !options_from_json(rules, savegame->options, arena, &saved, error)) ||
        !options_from_settings(rules, savegame ? &saved : NULL, session->arguments->values[SET],
                               arena, &session->options, error)) {
        return false;
    }
    return !savegame || value_equal(&saved, &session->options) ||
           error_set(error, ERROR_USAGE, "--set cannot change a saved match's options: %s",
                     savegame->options);
}

static bool choose_seed(struct session *session, struct error *error) {
    session->seed = flag(session, SEED);
    if (session->plan.savegame) {
        if (session->seed && strcmp(session->seed, session->savegame.seed) != 0) {
            output_message("fray: a saved match keeps its own seed, so --seed is ignored");
        }
        session->seed = session->savegame.seed;
    }
    uint64_t bits;
    if (!session->seed && getrandom(&bits, sizeof bits, 0) == sizeof bits) {
        session->seed = arena_format(&session->arguments->arena, HASH_FORMAT, bits);
    }
    return session->seed || error_system(error, "cannot make a seed");
}

static bool set_limits(struct session *session, struct error *error) {
    int64_t max_ticks = session->game->rules.max_ticks;
    bool valid = arguments_number(session->arguments, MAX_TICKS, 0, INT32_MAX, &max_ticks, error);
    session->plan.max_ticks = (uint32_t)max_ticks;
    return valid;
}

static bool read_int(const struct session *session, int place, int low, int high, int *number,
                     struct error *error) {
    int64_t wide = *number;
    bool valid = arguments_number(session->arguments, place, low, high, &wide, error);
    *number = valid ? (int)wide : *number;
    return valid;
}

static bool set_clocks(struct session *session, struct error *error) {
    struct terms *terms = &session->plan.terms;
    terms->turn_ms = (int)session->game->rules.turn_ms;
    terms->start_ms = TERMS_START_MS;
    if (!read_int(session, TURN_MS, 0, RULES_MAX_TURN_MS, &terms->turn_ms, error)) {
        return false;
    }
    terms->bank_ms = TERMS_BANK_TURNS * terms->turn_ms;
    return read_int(session, BANK_MS, 0, TERMS_MAX_MS, &terms->bank_ms, error) &&
           read_int(session, START_MS, 1, TERMS_MAX_MS, &terms->start_ms, error);
}

static bool set_confinement(struct session *session, struct error *error) {
    struct terms *terms = &session->plan.terms;
    terms->confined = flag(session, SANDBOX);
    terms->limits = PLAY_LIMITS;
    if (!terms->confined &&
        (flag(session, MEMORY_MIB) || flag(session, PROCESSES) || flag(session, DISK_MIB))) {
        return error_set(error, ERROR_USAGE,
                         "limits on memory, processes and disk hold only with --sandbox");
    }
    return read_int(session, MEMORY_MIB, 16, 1 << 20, &terms->limits.memory_mib, error) &&
           read_int(session, PROCESSES, 1, 4096, &terms->limits.processes, error) &&
           read_int(session, DISK_MIB, 1, 1 << 20, &terms->limits.disk_mib, error);
}

static bool create_runner(struct session *session, struct error *error) {
    session->plan.options = &session->options;
    session->plan.player_names = session->names;
    session->plan.trace_path = flag(session, TRACE);
    session->plan.save_path = flag(session, SAVE);
    session->runner = runner_create(&session->plan, error);
    return session->runner;
}

// Nothing is played for a file that could not be kept, and nothing is replaced for a match that
// could not start.
static bool prepare_files(struct session *session, struct error *error) {
    const char *replay = session_replay_path(session, 0);
    const char *trace = flag(session, TRACE);
    return (!replay || disk_check_writable(replay, error)) &&
           (!flag(session, SAVE) || disk_check_writable(flag(session, SAVE), error)) &&
           (!trace || disk_write(trace, (struct span){0}, error));
}

bool session_open(struct session *session, struct arguments *arguments, struct console console,
                  struct error *error) {
    static bool (*const STEPS[])(struct session *, struct error *) = {
        read_counts,     check_files_differ, check_sources_spared, read_savegame, open_game,
        seat_players,    choose_options,     choose_seed,          set_limits,    set_clocks,
        set_confinement, create_runner,      prepare_files,
    };
    *session =
        (struct session){.arguments = arguments, .plan.console = console, .count = 1, .jobs = 1};
    session->json = flag(session, JSON);
    session->reuse = flag(session, REUSE);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        if (!STEPS[i](session, error)) {
            return false;
        }
    }
    return true;
}

void session_close(struct session *session) {
    runner_free(session->runner);
    game_close(session->game);
    buffer_free(&session->savegame_bytes);
    buffer_free(&session->replay_path);
}
