#include "server/contest/settings.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/date.h"
#include "base/memory.h"
#include "base/text.h"
#include "contest/tournament.h"
#include "match/addons/vocabulary.h"
#include "match/options.h"
#include "server/form.h"

#define AT(member) #member, offsetof(struct contest_settings, member)

static const struct {
    const char *name;
    size_t offset;
    bool usual;
} FLAGS[] = {
    {AT(uploads_open), true},
    {AT(connections_open), true},
    {AT(leaderboard_hidden), false},
    {AT(spectator_view), false},
};

static const struct {
    const char *name;
    size_t offset;
    int usual, low, high;
} NUMBERS[] = {
    {AT(seats), 0, 0, FRAY_MAX_SEATS},
    {AT(turn_ms), 0, 0, RULES_MAX_TURN_MS},
    {AT(max_ticks), 0, 0, INT32_MAX},
    {AT(memory_mib), 512, 16, 1 << 20},
    {AT(log_kib), 64, 1, LOG_MAX_MATCH_SIZE >> 10},
    {AT(round_every_minutes), 0, 0, 366 * 24 * 60},
    {AT(upload_mib), 16, 1, SETTINGS_MAX_UPLOAD_MIB},
    {AT(uploads_per_hour), 60, 1, 100000},
    {AT(tests_per_hour), 120, 1, 100000},
    {AT(disk_mib), 10240, 1, INT32_MAX},
};

static const char STORED_AS[] = "contest";

static json_t *usual_settings(void) {
    json_t *json = json_pack("{ss ss s{} s[] ss si ss sn}", "title", "", "leaderboard_scope",
                             "latest", "options", "mods", "format", ROUND_ROBIN_FORMAT.name,
                             "matches", 0, "record", "all", "next_round");
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        json_object_set_new(json, FLAGS[i].name, json_boolean(FLAGS[i].usual));
    }
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        json_object_set_new(json, NUMBERS[i].name, json_integer(NUMBERS[i].usual));
    }
    return json;
}

bool settings_read_wish(const json_t *form, struct round_wish *wish, struct error *error) {
    const json_t *format = form_member(form, "format");
    const char *record = json_string_value(form_member(form, "record"));
    if (format) {
        wish->format = format_find(json_is_string(format) ? json_string_value(format) : "", error);
    }
    if (record && strcmp(record, "all") == 0) {
        wish->record = RECORD_ALL;
    } else if (!form_read_number(form, "record", 0, INT32_MAX, &wish->record, error)) {
        return error_append(error, ", or \"all\"");
    }
    return wish->format && form_read_number(form, "matches", 0, INT32_MAX, &wish->amount, error);
}

static bool read_next_round(struct contest_settings *settings, struct error *error) {
    const json_t *given = form_member(settings->json, "next_round");
    return !given ||
           (json_is_string(given) &&
            date_parse(json_string_value(given), &settings->next_round_ms)) ||
           error_set(error, ERROR_VALUE,
                     "next_round: expected a time such as \"2030-05-17T14:00:00Z\", or null");
}

static bool read_settings(struct contest_settings *settings, struct error *error) {
    const json_t *json = settings->json;
    char *place = (char *)settings;
    bool valid = true;
    for (size_t i = 0; valid && i < COUNT_OF(FLAGS); i++) {
        valid = form_read_flag(json, FLAGS[i].name, (bool *)(place + FLAGS[i].offset), error);
    }
    for (size_t i = 0; valid && i < COUNT_OF(NUMBERS); i++) {
        valid = form_read_number(json, NUMBERS[i].name, NUMBERS[i].low, NUMBERS[i].high,
                                 (void *)(place + NUMBERS[i].offset), error);
    }
    int scope = 0;
    valid = valid && settings_read_wish(json, &settings->round, error) &&
            read_next_round(settings, error) &&
            form_read_names(json, "mods", MODS_MAX_COUNT, settings->mods, error) &&
            form_read_text(json_object_get(json, "title"), "title", SETTINGS_MAX_TITLE,
                           &settings->title, error) &&
            form_read_choice(json_object_get(json, "leaderboard_scope"), "leaderboard_scope",
                             FRAY_STRINGS("latest", "all"), 2, &scope, error);
    settings->ranks_all_rounds = scope;
    settings->options = json_object_get(json, "options");
    return valid;
}

bool settings_load(struct contest_settings *settings, struct store *store, struct error *error) {
    struct arena arena = {0};
    const char *text;
    bool read = store_read_setting(store, STORED_AS, &arena, &text, error);
    settings->json = usual_settings();
    if (text) {
        json_object_update_new(settings->json, json_loads(text, 0, NULL));
    }
    arena_free(&arena);
    return read && (read_settings(settings, error) ||
                    error_prefix(error, "the contest's stored settings are damaged: "));
}

void settings_free(struct contest_settings *settings) {
    json_decref(settings->json);
}

static bool apply_seats(int wanted, const struct rules *rules, int *count, struct error *error) {
    *count = tournament_usual_seats(rules->game);
    if (wanted == 1 && *count > 1) {
        return error_set(error, ERROR_VALUE, "seats: a contest in this game needs at least 2");
    }
    if (wanted && !rules_check_seat_count(rules, wanted, error)) {
        return error_prefix(error, "seats: ");
    }
    *count = wanted ? wanted : *count;
    return true;
}

static bool apply_options(const json_t *wanted, const struct rules *rules, struct arena *arena,
                          const char **text, struct error *error) {
    char *given = json_dumps(wanted, JSON_ENCODE_ANY);
    fray_value options;
    struct error ignored;
    bool fits = options_from_json(rules, given, arena, &options, error) &&
                rules_check_scripting(rules, &options, error);
    free(given);
    *text = fits || options_from_json(rules, "{}", arena, &options, &ignored)
                ? options_to_json(rules, &options, arena)
                : "{}";
    return fits;
}

bool settings_apply(const struct contest_settings *settings, const struct rules *rules,
                    struct arena *arena, struct conditions *conditions, struct error *error) {
    *conditions = (struct conditions){
        .turn_ms = settings->turn_ms ? settings->turn_ms : rules->turn_ms,
        .max_ticks = settings->max_ticks ? settings->max_ticks : (int)rules->max_ticks,
        .memory_mib = settings->memory_mib,
        .log_kib = settings->log_kib,
    };
    bool seats_fit = apply_seats(settings->seats, rules, &conditions->seat_count, error);
    return apply_options(settings->options, rules, arena, &conditions->options, error) && seats_fit;
}

// A member that is null goes back to its usual value.
static json_t *merge(const json_t *present, json_t *changes) {
    json_t *merged = json_deep_copy(present);
    json_t *usual = usual_settings();
    const char *name;
    json_t *value;
    json_object_foreach(changes, name, value) {
        json_object_set(merged, name, json_is_null(value) ? json_object_get(usual, name) : value);
    }
    json_decref(usual);
    return merged;
}

// Rounds that repeat need a first one.
static void start_schedule(struct contest_settings *settings) {
    if (settings->round_every_minutes && !settings->next_round_ms) {
        settings->next_round_ms = clock_epoch_ms() + settings->round_every_minutes * INT64_C(60000);
    }
    if (settings->next_round_ms) {
        json_object_set_new(settings->json, "next_round",
                            json_string(date_of(settings->next_round_ms).text));
    }
}

static bool save(struct contest_settings *settings, struct store *store, struct error *error) {
    start_schedule(settings);
    char *text = json_dumps(settings->json, JSON_COMPACT);
    bool saved = store_write_setting(store, STORED_AS, text, error);
    free(text);
    return saved;
}

static json_t *parse_changes(const struct contest_settings *settings, struct span body,
                             struct arena *arena, struct error *error) {
    const char **names = ARENA_ARRAY(arena, const char *, json_object_size(settings->json) + 1);
    const char **next = names;
    const char *name;
    const json_t *value;
    json_object_foreach(settings->json, name, value) {
        *next++ = name;
    }
    return form_parse(body, names, error);
}

bool settings_change(struct contest_settings *settings, struct span body, const struct rules *rules,
                     struct store *store, struct error *error) {
    struct arena arena = {0};
    json_t *changes = parse_changes(settings, body, &arena, error);
    struct contest_settings changed = {.json = changes ? merge(settings->json, changes) : NULL};
    bool is_about_game = form_member(changes, "seats") || json_object_get(changes, "mods") ||
                         form_member(changes, "options");
    bool valid =
        changes && read_settings(&changed, error) &&
        (!is_about_game || settings_apply(&changed, rules, &arena, &(struct conditions){0}, error));
    if (!valid) {
        error->code = ERROR_VALUE;
    }
    bool saved = valid && save(&changed, store, error);
    settings_free(saved ? settings : &changed);
    *settings = saved ? changed : *settings;
    json_decref(changes);
    arena_free(&arena);
    return saved;
}
