#include "server/edition.h"

#include <stdlib.h>

#include "base/files_mods.h"
#include "base/memory.h"
#include "base/string_list.h"
#include "schema/declaration_json.h"
#include "server/product.h"

const struct edition_number EDITION_NUMBERS[] = {
    {"least_players", offsetof(fray_game, players.min)},
    {"most_players", offsetof(fray_game, players.max)},
    {"teams", offsetof(fray_game, teams)},
    {"turn_ms", offsetof(fray_game, turn_ms)},
    {"tick_rate", offsetof(fray_game, tick_rate)},
    {"snapshot_rate", offsetof(fray_game, snapshot_rate)},
    {"pace_ms", offsetof(fray_game, pace_ms)},
    {"max_ticks", offsetof(fray_game, max_ticks)},
    {0},
};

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
    for (const struct edition_number *number = EDITION_NUMBERS; number->key; number++) {
        *(int *)((char *)game + number->offset) =
            (int)json_integer_value(json_object_get(json, number->key));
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

static bool read_own_mods(const json_t *list, struct edition *edition, struct error *error) {
    struct arena *arena = &edition->arena;
    struct mod_card *cards = ARENA_ARRAY(arena, struct mod_card, json_array_size(list) + 1);
    bool read = true;
    edition->own_mods = cards;
    edition->own_mod_count = json_array_size(list);
    for (size_t i = 0; read && i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        cards[i].problem = read_optional(json, "problem", arena);
        read = declaration_read_text(json, "name", arena, &cards[i].name, error) &&
               declaration_read_text(json, "title", arena, &cards[i].title, error) &&
               declaration_read_text(json, "summary", arena, &cards[i].summary, error);
    }
    return read;
}

static bool read_lineage(const json_t *json, struct edition *edition, struct error *error) {
    struct arena *arena = &edition->arena;
    return declaration_read_strings(json, "lineage", arena, &edition->lineage, error) &&
           declaration_read_text(json, "base_author", arena, &edition->base_author, error) &&
           declaration_read_text(json, "base_version", arena, &edition->base_version, error);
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
           read_lineage(json, edition, error) &&
           read_own_mods(json_object_get(json, "own_mods"), edition, error) &&
           read_rules(json, edition, error);
}

static void find_copy(struct edition *edition, const json_t *json, const char *shelf) {
    struct arena *arena = &edition->arena;
    const char *file = json_string_value(json_object_get(json, "lone_file"));
    edition->path = arena_format(arena, "%s/%s%s%s", shelf, edition->version, file ? "/" : "",
                                 file ? file : "");
    edition->contents = contents_read(edition->path, arena);
    edition->mods = strings_copy(NULL, arena);
    for (const char *const *mod = edition->contents.mods; *mod; mod++) {
        const char *name = **mod == '/' ? files_mod_name(*mod, arena) : *mod;
        edition->mods = strings_with(edition->mods, name, arena);
    }
    bool is_foreign = !edition->bundled && !edition->contents.has_bundled_base;
    edition->has_foreign_scripts =
        json_is_true(json_object_get(json, is_foreign ? "has_scripts" : "adds_scripts"));
}

const char *const *edition_read_bases(struct span description, struct arena *arena) {
    json_t *json = json_loadb((const char *)description.bytes, description.size, 0, NULL);
    const char *const *bases;
    bool read = declaration_read_strings(json, "bases", arena, &bases, &(struct error){0});
    json_decref(json);
    return read ? bases : NULL;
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
        find_copy(edition, json, shelf);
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
