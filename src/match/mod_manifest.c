#include "match/mod_manifest.h"

#include <jansson.h>

#include "base/files_mods.h"
#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"
#include "schema/declaration.h"

enum owner {
    OF_BOTH,
    OF_MOD,
    OF_GAME,
};

#define KEY(name, type, owner, example) \
    { #name, offsetof(struct mod_manifest, name), type, owner, example }

static const struct key {
    const char *name;
    size_t offset;
    json_type type;
    enum owner owner;
    const char *example;
} KEYS[] = {
    KEY(extends, JSON_STRING, OF_GAME, "\"GAME\""),
    KEY(name, JSON_STRING, OF_GAME, "\"my_game\""),
    KEY(author, JSON_STRING, OF_GAME, "\"Ada\""),
    KEY(version, JSON_STRING, OF_GAME, "\"1.0\""),
    KEY(mods, JSON_ARRAY, OF_GAME, "[\"NAME\"]"),
    KEY(game, JSON_STRING, OF_MOD, "\"GAME\""),
    KEY(title, JSON_STRING, OF_BOTH, "\"Low gravity\""),
    KEY(summary, JSON_STRING, OF_BOTH, "\"Everybody floats.\""),
    KEY(options, JSON_ARRAY, OF_BOTH, "[\"lives: int 1..9 = 3 -- for each player\"]"),
    KEY(live_options, JSON_ARRAY, OF_BOTH, "[\"lives\"]"),
    KEY(defaults, JSON_OBJECT, OF_BOTH, "{\"teams\": 2}"),
    KEY(console, JSON_ARRAY, OF_BOTH, "[\"drop -- put down what you carry\"]"),
};

bool mod_manifest_blame(const struct mod_manifest *manifest, const char *key, struct error *error) {
    return json_file_blame(&manifest->json, &(struct value_path){.name = key}, error);
}

static const char *const *read_list(const json_t *list, struct arena *arena) {
    const char **lines = ARENA_ARRAY(arena, const char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *line = json_string_value(json_array_get(list, i));
        if (!line) {
            return NULL;
        }
        lines[i] = arena_string(arena, line);
    }
    return lines;
}

static bool take_value(void *member, json_t *json, struct arena *arena) {
    if (json_is_string(json)) {
        *(const char **)member = arena_string(arena, json_string_value(json));
        return true;
    }
    if (json_is_object(json)) {
        json_drop_remarks(json);
        *(json_t **)member = json;
        return true;
    }
    const char *const *list = read_list(json, arena);
    *(const char *const **)member = list;
    return list;
}

static bool read_member(struct mod_manifest *manifest, enum owner owner, const char *name,
                        struct arena *arena, struct error *error) {
    json_t *json = json_object_get(manifest->json.root, name);
    struct spelling spelling = {.typed = name};
    for (const struct key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (key->owner != OF_BOTH && key->owner != owner) {
            continue;
        }
        if (strcmp(key->name, name) == 0) {
            return (json_typeof(json) == key->type &&
                    take_value((char *)manifest + key->offset, json, arena)) ||
                   error_set(error, ERROR_DECLARATION, "%s: expected something like %s", name,
                             key->example);
        }
        spelling_offer(&spelling, key->name);
    }
    error_set(error, ERROR_DECLARATION, "there is no key '%.80s'", name);
    return spelling_advise(&spelling, error);
}

static bool check_complete(const struct mod_manifest *manifest, struct error *error) {
    for (const struct key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (key->owner == OF_GAME && key->type == JSON_STRING &&
            json_string_length(json_object_get(manifest->json.root, key->name)) == 0) {
            error_set(error, ERROR_DECLARATION, "a game that extends another needs \"%s\": %s",
                      key->name, key->example);
            return mod_manifest_blame(manifest, key->name, error);
        }
    }
    return declaration_check_game_name(manifest->name, error) ||
           mod_manifest_blame(manifest, "name", error);
}

bool mod_manifest_read(struct mod_manifest *manifest, const struct file *file, struct arena *arena,
                       struct error *error) {
    enum owner owner = text_ends_with(file->name, EXTENSION_MANIFEST) ? OF_GAME : OF_MOD;
    *manifest = (struct mod_manifest){.json.file = file};
    if (!json_file_parse(&manifest->json, "an object, such as {\"title\": \"Low gravity\"}",
                         error)) {
        return false;
    }
    json_t *root = manifest->json.root;
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        if (!read_member(manifest, owner, json_object_iter_key(at), arena, error)) {
            return mod_manifest_blame(manifest, json_object_iter_key(at), error);
        }
    }
    return owner == OF_MOD || check_complete(manifest, error);
}

void mod_manifest_free(struct mod_manifest *manifest) {
    json_decref(manifest->json.root);
    manifest->json.root = manifest->defaults = NULL;
}
