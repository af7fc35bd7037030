#include "sandbox/languages.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/json_fault.h"
#include "base/memory.h"
#include "base/places.h"
#include "base/spelling.h"
#include "base/text.h"
#include "sdk/sdk.h"

enum shape {
    WORD,  // A string, kept as `const char *`.
    LIST,  // A string or a list of them, kept as `struct setting`.
    GROUP, // An object of those, kept as `struct setting *`.
};

static const struct key {
    const char *name;
    enum shape shape;
    size_t offset;
} KEYS[] = {
#define KEY(name, shape) \
    { #name, shape, offsetof(struct language, name) }
    KEY(entry, WORD),        KEY(sources, LIST),
    KEY(sdk, WORD),          KEY(sdk_files, LIST),
    KEY(tools, GROUP),       KEY(probe, LIST),
    KEY(variables, GROUP),   KEY(build, LIST),
    KEY(product, WORD),      KEY(run, LIST),
    KEY(environment, GROUP), KEY(confined_environment, GROUP),
    KEY(inherit, LIST),      KEY(mounts, LIST),
    KEY(hint, WORD),         KEY(confined_variables, GROUP),
    KEY(precompile, LIST),   KEY(image, WORD),
#undef KEY
};

// One file, on its way into the table.
struct reading {
    struct arena *arena;
    struct error *error;
    const char *path;
    bool is_own;
    struct language **table;
};

static bool refuse(const struct reading *reading, const char *origin, const char *complaint) {
    return error_set(reading->error, ERROR_VALUE, "%s: %s", origin, complaint);
}

// Null is an empty list, which undoes what an earlier file said.
static bool read_list(const struct reading *reading, const json_t *json, const char *origin,
                      struct setting *setting) {
    setting->origin = origin;
    setting->is_own = reading->is_own;
    setting->words = (struct words){0};
    size_t count = json_is_array(json) ? json_array_size(json) : !json_is_null(json);
    for (size_t i = 0; i < count; i++) {
        const char *word = json_string_value(json_is_array(json) ? json_array_get(json, i) : json);
        if (!word) {
            return refuse(reading, origin, "expected a string or a list of strings");
        }
        if (strncmp(word, "~/", 2) == 0) {
            word = arena_format(reading->arena, "{$HOME}%s", word + 1);
        }
        words_add(&setting->words, arena_string(reading->arena, word), reading->arena);
    }
    return true;
}

// Its members are laid over those of an earlier file, and null removes one.
static bool read_group(const struct reading *reading, json_t *json, const char *origin,
                       struct setting **group) {
    if (json_is_null(json)) {
        *group = NULL;
        return true;
    }
    if (!json_is_object(json)) {
        return refuse(reading, origin, "expected an object, as in {\"name\": \"value\"}");
    }
    const char *name;
    json_t *value;
    json_object_foreach(json, name, value) {
        struct setting **place = group;
        while (*place && strcmp((*place)->name, name) != 0) {
            place = &(*place)->next;
        }
        if (json_is_null(value)) {
            *place = *place ? (*place)->next : NULL;
            continue;
        }
        if (!*place) {
            *place = ARENA_ARRAY(reading->arena, struct setting, 1);
            (*place)->name = arena_string(reading->arena, name);
        }
        if (!read_list(reading, value, arena_format(reading->arena, "%s.%s", origin, name),
                       *place)) {
            return false;
        }
    }
    return true;
}

static bool read_word(const struct reading *reading, const json_t *json, const char *origin,
                      const char **word) {
    *word = json_is_string(json) ? arena_string(reading->arena, json_string_value(json)) : NULL;
    return *word || json_is_null(json) || refuse(reading, origin, "expected a string");
}

static bool read_member(const struct reading *reading, const char *name, json_t *json,
                        struct language *language) {
    const char *origin =
        arena_format(reading->arena, "%s: %s.%s", reading->path, language->name, name);
    struct spelling spelling = {.typed = name};
    for (const struct key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (strcmp(key->name, name) == 0) {
            void *member = (char *)language + key->offset;
            return key->shape == WORD   ? read_word(reading, json, origin, member)
                   : key->shape == LIST ? read_list(reading, json, origin, member)
                                        : read_group(reading, json, origin, member);
        }
        spelling_offer(&spelling, key->name);
    }
    refuse(reading, origin, "a language has no such member");
    return spelling_advise(&spelling, reading->error);
}

static bool is_file_name(const char *name) {
    return name && name[0] && name[0] != '.' && !strchr(name, '/');
}

// It goes into the engine's commands, where it must pass for nothing else.
static bool is_image_name(const char *name) {
    const char *next = name;
    while (isalnum((unsigned char)*next) || (next > name && *next && strchr("._-/:@", *next))) {
        next++;
    }
    return next > name && !*next;
}

// A row that lacks its entry is most often a misspelt change to another.
static bool refuse_new_row(const struct reading *reading, const struct language *language) {
    struct spelling spelling = {.typed = language->name};
    for (const struct language *other = *reading->table; other; other = other->next) {
        if (other != language) {
            spelling_offer(&spelling, other->name);
        }
    }
    error_set(reading->error, ERROR_VALUE, "entry: a new language needs one, such as \"main.rb\"");
    return spelling.nearest[0] && spelling_advise(&spelling, reading->error);
}

// The message starts with the member's name.
static bool check_row(const struct reading *reading, const struct language *language) {
    if (!language->entry) {
        return refuse_new_row(reading, language);
    }
    if (!is_file_name(language->entry) || !strchr(language->entry, '.')) {
        return refuse(reading, "entry",
                      "expected a file's name with its ending, as in \"main.rb\"");
    }
    if (language->run.words.count == 0) {
        return refuse(reading, "run", "expected the command that starts a bot, as a list of words");
    }
    if (language_is_built(language) && !is_file_name(language->product)) {
        return refuse(reading, "product", "expected the name of the file that the build makes");
    }
    if (language->image && !is_image_name(language->image)) {
        return refuse(reading, "image", "expected an image's name, as in \"python:3.12-slim\"");
    }
    if (language->sdk && !sdk_find_language(language->sdk, reading->error)) {
        reading->error->code = ERROR_VALUE;
        return error_prefix(reading->error, "sdk: ");
    }
    return true;
}

// Null removes a language.
static bool read_row(const struct reading *reading, const char *name, json_t *json) {
    struct language **place = reading->table;
    while (*place && strcmp((*place)->name, name) != 0) {
        place = &(*place)->next;
    }
    if (json_is_null(json)) {
        *place = *place ? (*place)->next : NULL;
        return true;
    }
    if (!json_is_object(json)) {
        return error_set(reading->error, ERROR_VALUE, "%s: %s: expected an object", reading->path,
                         name);
    }
    if (!*place) {
        *place = ARENA_ARRAY(reading->arena, struct language, 1);
        **place = (struct language){.name = arena_string(reading->arena, name), .row = ""};
    }
    struct language *language = *place;
    char *text = json_dumps(json, JSON_COMPACT);
    language->row = arena_format(reading->arena, "%s%s", language->row, text);
    free(text);

    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        if (!read_member(reading, key, value, language)) {
            return false;
        }
    }
    return check_row(reading, language) ||
           error_prefix(reading->error, "%s: %s.", reading->path, name);
}

static bool check_table(const struct reading *reading) {
    for (const struct language *first = *reading->table; first; first = first->next) {
        for (const struct language *second = first->next; second; second = second->next) {
            if (strcasecmp(first->entry, second->entry) == 0) {
                return error_set(reading->error, ERROR_VALUE, "%s: %s.entry: %s is taken by %s",
                                 reading->path, second->name, second->entry, first->name);
            }
        }
    }
    return *reading->table || refuse(reading, reading->path, "no language is left");
}

static json_t *parse_file(const struct reading *reading) {
    struct buffer text = {0};
    json_t *json = NULL;
    if (disk_read(reading->path, LANGUAGES_MAX_FILE_SIZE, &text, reading->error)) {
        json_error_t cause;
        text_normalize(&text);
        text_from_latin1(&text);
        json = json_loads(buffer_string(&text), JSON_REJECT_DUPLICATES, &cause);
        if (!json) {
            error_set(reading->error, ERROR_VALUE, "%s:%d: %s", reading->path, cause.line,
                      json_fault_text(&cause));
        }
    }
    buffer_free(&text);
    return json;
}

static bool read_file(const struct reading *reading) {
    json_t *json = parse_file(reading);
    bool valid = json && (json_is_object(json) ||
                          refuse(reading, reading->path, "expected an object of languages"));
    const char *name;
    json_t *row;
    json_object_foreach(json, name, row) {
        valid = valid && read_row(reading, name, row);
    }
    json_decref(json);
    return valid && check_table(reading);
}

static const char *chosen_file(void) {
    const char *chosen = getenv("FRAY_LANGUAGES");
    return chosen && chosen[0] ? chosen : NULL;
}

const char *languages_own_file(struct arena *arena) {
    return chosen_file() ? chosen_file() : places_settings(arena, "languages.json");
}

struct language *languages_read(struct arena *arena, struct error *error) {
    struct language *table = NULL;
    struct reading shared = {arena, error, places_shared(arena, "sdk/languages.json"), false,
                             &table};
    struct reading own = {arena, error, languages_own_file(arena), true, &table};
    bool has_own = chosen_file() || (own.path && access(own.path, F_OK) == 0);
    return read_file(&shared) && (!has_own || read_file(&own)) ? table : NULL;
}

const char *language_ending(const struct language *language) {
    return strrchr(language->entry, '.');
}

bool language_is_source(const struct language *language, const char *name) {
    for (size_t i = 0; i < language->sources.words.count; i++) {
        if (text_ends_with(name, language->sources.words.items[i])) {
            return true;
        }
    }
    return text_ends_with(name, language_ending(language));
}

bool setting_fill(const struct setting *setting, struct blank *blanks, struct words *out,
                  struct arena *arena, struct error *error) {
    return words_fill(setting->words, blanks, out, arena, error) ||
           error_prefix(error, "%s: ", setting->origin);
}
