#include "server/edition.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/json.h"
#include "base/memory.h"
#include "runner/game.h"
#include "schema/declaration_json.h"
#include "server/module.h"
#include "server/product.h"
#include "server/shelf.h"

static const struct {
    const char *key;
    size_t offset;
} NUMBERS[] = {
    {"least_players", offsetof(fray_game, players.min)},
    {"most_players", offsetof(fray_game, players.max)},
    {"teams", offsetof(fray_game, teams)},
    {"turn_ms", offsetof(fray_game, turn_ms)},
    {"tick_rate", offsetof(fray_game, tick_rate)},
    {"snapshot_rate", offsetof(fray_game, snapshot_rate)},
    {"pace_ms", offsetof(fray_game, pace_ms)},
    {"max_ticks", offsetof(fray_game, max_ticks)},
};

static void write_text(struct buffer *out, const char *key, const char *text) {
    if (text) {
        json_write_key(out, key);
        json_write_text(out, text);
    }
}

// With the commands that the engine adds to the game's.
static void write_console(struct buffer *out, const struct rules *rules) {
    struct arena arena = {0};
    buffer_text(out, ",\"console\":[");
    for (const struct console_command *command = rules->commands; command->name; command++) {
        json_write_comma(out);
        json_write_text(out, arena_format(&arena, "%s -- %s", command->name, command->comment));
    }
    buffer_byte(out, ']');
    arena_free(&arena);
}

// The keys are one list, in which each is followed by its action.
static void write_game(struct buffer *out, const struct rules *rules) {
    const fray_game *game = rules->game;
    write_text(out, "author", game->author);
    write_text(out, "game_version", game->version);
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        json_write_key(out, NUMBERS[i].key);
        json_write_integer(out, *(const int *)((const char *)game + NUMBERS[i].offset));
    }
    declaration_write_strings(out, "capabilities", game->capabilities);
    declaration_write_strings(out, "colors", game->colors);
    declaration_write_strings(out, "live_options", game->live_options);
    write_console(out, rules);
    write_text(out, "pointer_x", game->pointer.x);
    write_text(out, "pointer_y", game->pointer.y);
    write_text(out, "pointer_down", game->pointer.down);
    json_member_flag(out, "drop_in", rules->drop_in);
    buffer_text(out, ",\"keys\":[");
    for (const fray_key *key = game->keys; key && key->key; key++) {
        json_write_comma(out);
        json_write_text(out, key->key);
        json_write_comma(out);
        json_write_text(out, key->action ? key->action : "{}");
    }
    buffer_format(out, "],\"has_house\":%s,\"declaration\":", game->house ? "true" : "false");
    declaration_write_json(out, game);
}

// A game whose module cannot be served is still played, with the stock client.
static void write_module(struct buffer *out, const char *copy, struct scrutiny scrutiny) {
    struct buffer script = {0};
    struct error error;
    if (!scrutiny.trusted) {
        write_text(out, "module_error",
                   MODULE_ENTRY " would run in players' browsers with all their rights on this "
                                "server; start the server with --trust to allow that");
    } else if (scrutiny.compile && !module_compile_game(copy, &script, &error) &&
               error.code != ERROR_SYSTEM) {
        write_text(out, "module_error", error.message);
    } else {
        buffer_text(out, ",\"has_module\":true");
    }
    buffer_free(&script);
}

static bool describe_copy(struct buffer *out, const char *copy, const char *entry,
                          struct scrutiny scrutiny, struct error *error) {
    struct arena arena = {0};
    struct game_request request = {entry ? arena_format(&arena, "%s/%s", copy, entry) : copy,
                                   .trusted = scrutiny.trusted};
    struct leaflet leaflet;
    struct game *game = game_open(&request, error);
    bool described = game && leaflet_read(&leaflet, copy, entry, &arena, error);
    if (described) {
        buffer_byte(out, '{');
        write_text(out, "version", disk_name_of(copy));
        write_text(out, "title", leaflet.title ? leaflet.title : game->rules.game->name);
        write_text(out, "summary", leaflet.summary ? leaflet.summary : "");
        write_text(out, "rules", leaflet.text);
        json_write_key(out, "is_lone_file");
        buffer_text(out, entry ? "true" : "false");
        if (!entry && disk_is_file(arena_format(&arena, "%s/" MODULE_ENTRY, copy))) {
            write_module(out, copy, scrutiny);
        }
        write_game(out, &game->rules);
        buffer_byte(out, '}');
    }
    game_close(game);
    arena_free(&arena);
    return described;
}

bool edition_describe(struct buffer *out, const char *path, const char *shelf,
                      struct scrutiny scrutiny, struct error *error) {
    struct survey survey;
    char version[VERSION_SIZE + 1];
    bool stored = survey_take(&survey, path, shelf, error) &&
                  (scrutiny.trusted || !survey.native ||
                   error_set(error, ERROR_REFUSED,
                             "the game is native code, which can do all that the server can; "
                             "start the server with --trust to run it")) &&
                  shelf_store(shelf, &survey, version, error);
    const char *copy = stored ? arena_format(&survey.arena, "%s/%s", shelf, version) : shelf;
    bool described = stored && describe_copy(out, copy, survey.entry, scrutiny, error);
    if (!described) { // Anyone may read a game's mistake.
        error_hide_folder(error, copy);
        error_hide_folder(error, disk_folder_of(path, &survey.arena));
    }
    if (!described && error->code != ERROR_SYSTEM) {
        buffer_byte(out, '{');
        write_text(out, "error", error->message);
        buffer_byte(out, '}');
        described = true;
    }
    survey_free(&survey);
    return described;
}

static bool read_keys(const json_t *json, struct arena *arena, fray_game *game,
                      struct error *error) {
    const char *const *words;
    size_t count = json_array_size(json_object_get(json, "keys")) / 2;
    fray_key *keys = ARENA_ARRAY(arena, fray_key, count + 1);
    bool read = declaration_read_strings(json, "keys", arena, &words, error);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (fray_key){words[2 * i], words[2 * i + 1]};
    }
    game->keys = keys;
    return read;
}

static const char *read_optional(const json_t *json, const char *key, struct arena *arena) {
    const char *text = json_string_value(json_object_get(json, key));
    return text ? arena_string(arena, text) : NULL;
}

static bool read_rules(const json_t *json, struct edition *edition, struct error *error) {
    struct arena *arena = &edition->arena;
    fray_game *game = ARENA_ARRAY(arena, fray_game, 1);
    game->contract = FRAY_CONTRACT;
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        *(int *)((char *)game + NUMBERS[i].offset) =
            (int)json_integer_value(json_object_get(json, NUMBERS[i].key));
    }
    edition->has_house = json_is_true(json_object_get(json, "has_house"));
    game->pointer = (fray_pointer){read_optional(json, "pointer_x", arena),
                                   read_optional(json, "pointer_y", arena),
                                   read_optional(json, "pointer_down", arena)};
    bool read = declaration_read_text(json, "author", arena, &game->author, error) &&
                declaration_read_text(json, "game_version", arena, &game->version, error) &&
                declaration_read_strings(json, "capabilities", arena, &game->capabilities, error) &&
                declaration_read_strings(json, "colors", arena, &game->colors, error) &&
                declaration_read_strings(json, "live_options", arena, &game->live_options, error) &&
                declaration_read_strings(json, "console", arena, &game->console, error) &&
                read_keys(json, arena, game, error) &&
                declaration_read_json(json_object_get(json, "declaration"), arena, game, error) &&
                rules_declare(&edition->rules, game, error);
    edition->rules.drop_in = json_is_true(json_object_get(json, "drop_in"));
    return read;
}

static bool read_description(const json_t *json, struct edition *edition, struct error *error) {
    const char *mistake = json_string_value(json_object_get(json, "error"));
    if (mistake || !json) {
        return error_set(error, ERROR_GAME, "%s", json ? mistake : "the game ended as it loaded");
    }
    struct arena *arena = &edition->arena;
    struct leaflet *leaflet = &edition->leaflet;
    const char *module_error = json_string_value(json_object_get(json, "module_error"));
    edition->module_error = module_error ? arena_string(arena, module_error) : NULL;
    edition->has_module = json_is_true(json_object_get(json, "has_module"));
    return declaration_read_text(json, "version", arena, &edition->version, error) &&
           declaration_read_text(json, "title", arena, &leaflet->title, error) &&
           declaration_read_text(json, "summary", arena, &leaflet->summary, error) &&
           (!json_object_get(json, "rules") ||
            declaration_read_text(json, "rules", arena, &leaflet->text, error)) &&
           read_rules(json, edition, error);
}

struct edition *edition_read(struct span description, const struct origin *origin,
                             const char *shelf, struct error *error) {
    struct edition *edition = memory_zeroed(sizeof *edition);
    struct arena *arena = &edition->arena;
    edition->holders = 1;
    json_t *json = json_loadb((const char *)description.bytes, description.size, 0, NULL);
    if (read_description(json, edition, error)) {
        edition->name = arena_string(arena, origin->name);
        edition->bundled = origin->bundled;
        edition->location = arena_string(arena, origin->bundled ? origin->name : origin->path);
        edition->path = arena_format(arena, "%s/%s", shelf, edition->version);
        if (json_is_true(json_object_get(json, "is_lone_file"))) {
            edition->path = arena_format(arena, "%s/%s", edition->path, disk_name_of(origin->path));
        }
    } else {
        error->code = ERROR_GAME;
        edition_release(edition);
        edition = NULL;
    }
    json_decref(json);
    return edition;
}

void edition_retain(struct edition *edition) {
    edition->holders++;
}

void edition_release(struct edition *edition) {
    if (edition && --edition->holders == 0) {
        if (edition->released) {
            edition->released(edition);
        }
        products_free(edition->products);
        rules_free(&edition->rules);
        arena_free(&edition->arena);
        free(edition);
    }
}
