#include "cli/match_order.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/replacement.h"
#include "base/text.h"

enum {
    PLAYERS,
    MATCHES,
    RECORD,
    TRACE,
    SAVE,
    LOAD,
    AT,
    PROFILE
};

const struct flag MATCH_FLAGS[] = {
    [PLAYERS] = {"--players", "N", "fill the remaining seats with house"},
    [MATCHES] = {"--matches", "N", "play N matches, with seeds TEXT, TEXT/2, TEXT/3 and so on"},
    [RECORD] = {"--record", "FILE", "write a replay; with --matches, numbered ones"},
    [TRACE] = {"--trace", "FILE", "write every seat's state and action, a line of JSON a tick"},
    [SAVE] = {"--save", "FILE", "write a savegame where the match stopped"},
    [LOAD] = {"--load", "FILE", "go on from a savegame, or from a replay"},
    [AT] = {"--at", "TICK", "the tick of that replay (default: its last); -1 is the one before"},
    [PROFILE] = {"--profile", NULL, "say how much time and memory each script has taken"},
    {0},
};

static const char *flag(const struct order *order, int place) {
    return arguments_text(order->session.arguments, place);
}

const char *order_replay_path(struct order *order, uint64_t index) {
    const char *path = order->record;
    if (!path || order->count == 1) {
        return path;
    }
    const char *dot = strrchr(disk_name_of(path), '.');
    int stem = (int)(dot && dot > disk_name_of(path) ? (size_t)(dot - path) : strlen(path));
    order->replay_path.size = 0;
    buffer_format(&order->replay_path, "%.*s-%" PRIu64 "%s", stem, path, index + 1, path + stem);
    return buffer_string(&order->replay_path);
}

static bool read_count(struct order *order, struct error *error) {
    if (!session_number(&order->session, "--matches", 1, INT32_MAX, &order->count, error)) {
        return false;
    }
    return order->count == 1 || !flag(order, SAVE) ||
           error_set(error, ERROR_USAGE, "--save is for one match, not --matches");
}

static bool open_session(struct order *order, struct error *error) {
    struct session *session = &order->session;
    bool opened = resume_read(&order->resume, session, error) && session_open(session, error);
    if (flag(order, TRACE)) {
        session->jobs = 1; // The matches follow each other in one file.
    }
    return opened;
}

// A savegame may replace the one that it went on from, but no other file may replace another.
static bool check_files_differ(struct order *order, struct error *error) {
    static const int PAIRS[][2] = {
        {RECORD, TRACE}, {RECORD, SAVE}, {RECORD, LOAD}, {TRACE, SAVE}, {TRACE, LOAD}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        const char *first = flag(order, PAIRS[i][0]);
        const char *second = flag(order, PAIRS[i][1]);
        if (first && second && disk_is_same(first, second)) {
            return error_set(error, ERROR_USAGE, "%s and %s must name different files",
                             MATCH_FLAGS[PAIRS[i][0]].name, MATCH_FLAGS[PAIRS[i][1]].name);
        }
    }
    return true;
}

// What is loaded may be one of an earlier series' numbered replays.
static bool check_loaded_spared(struct order *order, struct error *error) {
    const char *loaded = flag(order, LOAD);
    const char *dash = loaded && order->record ? strrchr(loaded, '-') : NULL;
    long number = dash ? strtol(dash + 1, NULL, 10) : 0;
    return number < 1 || number > order->count ||
           !disk_is_same(order_replay_path(order, (uint64_t)number - 1), loaded) ||
           error_set(error, ERROR_USAGE, "--record would replace %s; name another file", loaded);
}

// A table of languages that cannot be read is reported when a bot needs it.
static bool is_source(struct session *session, const char *path) {
    bool source = text_ends_with(path, ".lua");
    struct error ignored;
    for (const struct language *language = workshop_languages(&session->workshop, &ignored);
         language; language = language->next) {
        source = source || language_is_source(language, path);
    }
    for (const char **word = session->arguments->words; *word; word++) {
        const char *colon = strchr(*word, ':');
        source = source || disk_is_same(path, colon ? colon + 1 : *word);
    }
    return source;
}

// A slip of tab completion must not cost a game, a bot or a file of moves.
static bool check_sources_spared(struct order *order, struct error *error) {
    static const int OUTPUTS[] = {RECORD, TRACE, SAVE};
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        const char *path = flag(order, OUTPUTS[i]);
        if (path && disk_is_file(path) && is_source(&order->session, path)) {
            return error_set(error, ERROR_USAGE, "%s would replace %s; name another file",
                             MATCH_FLAGS[OUTPUTS[i]].name, path);
        }
    }
    return true;
}

static bool seat_players(struct order *order, struct error *error) {
    const struct savegame *savegame = order->session.plan.savegame;
    int named = order->session.arguments->word_count - 1;
    int64_t count = named;
    if (!arguments_number(order->session.arguments, PLAYERS, 1, FRAY_MAX_SEATS, &count, error)) {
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
    if (!rules_check_seat_count(&order->session.game->rules, (int)count, error)) {
        return count < order->session.game->rules.game->players.max &&
               error_append(error, "; name more, or add --players N to fill the seats with house");
    }
    for (int i = 0; i < count; i++) {
        order->names[i] = i < named ? order->session.arguments->words[i + 1] : "house";
    }
    order->session.plan.seat_count = (int)count;
    return true;
}

static bool create_runner(struct order *order, struct error *error) {
    order->session.plan.player_names = order->names;
    order->session.plan.trace_path = flag(order, TRACE);
    order->session.plan.save_path = flag(order, SAVE);
    order->session.plan.profile = flag(order, PROFILE) ? &order->profile : NULL;
    order->runner = runner_create(&order->session.plan, error);
    return order->runner;
}

static bool begin_trace(struct order *order, const char *path, struct error *error) {
    if (!disk_check_writable(path, error) || !replacement_begin(path, error)) {
        return false;
    }
    if (!disk_write(path, (struct span){0}, error)) {
        replacement_end(path, false);
        return false;
    }
    order->trace = path;
    return true;
}

// Nothing is played for a file that could not be kept, and nothing is replaced for a match that
// could not start.
static bool prepare_files(struct order *order, struct error *error) {
    const char *replay = order_replay_path(order, 0);
    const char *trace = flag(order, TRACE);
    return (!replay || disk_check_writable(replay, error)) &&
           (!flag(order, SAVE) || disk_check_writable(flag(order, SAVE), error)) &&
           (!trace || begin_trace(order, trace, error));
}

bool order_open(struct order *order, struct arguments *arguments, struct console console,
                struct error *error) {
    static bool (*const STEPS[])(struct order *, struct error *) = {
        read_count,   check_files_differ, check_loaded_spared, check_sources_spared,
        open_session, seat_players,       create_runner,       prepare_files,
    };
    *order = (struct order){
        .session = {.arguments = arguments, .plan.console = console, .jobs = 1},
        .count = 1,
        .record = arguments_text(arguments, RECORD),
    };
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        if (!STEPS[i](order, error)) {
            return false;
        }
    }
    return true;
}

void order_close(struct order *order) {
    runner_free(order->runner);
    session_close(&order->session);
    resume_free(&order->resume);
    buffer_free(&order->replay_path);
    buffer_free(&order->profile);
}
