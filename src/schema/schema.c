#include "schema/schema.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/names.h"
#include "base/spelling.h"
#include "schema/declaration.h"
#include "schema/value.h"
#include "schema/value_json.h"

// One record or enum on its way from text to a type.
struct draft {
    struct type *type;
    const char *label; // What its author calls it.
    const char *const *sources;
    const char **fallbacks; // Each field's default, as text.
    struct names taken;
};

int type_find_member(const struct type *type, const char *name, size_t size) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        const char *candidate = type->members[i].name;
        size_t same = 0; // Names are short, and this beats two calls to the C library.
        while (same < size && candidate[same] && candidate[same] == name[same]) {
            same++;
        }
        if (same == size && !candidate[same]) {
            return (int)i;
        }
    }
    return -1;
}

bool type_advise_member(const struct type *type, const char *name, struct error *error) {
    struct spelling spelling = {.typed = name};
    for (uint32_t i = 0; i < type->member_count; i++) {
        spelling_offer(&spelling, type->members[i].name);
    }
    return spelling_advise(&spelling, error);
}

static bool blame(struct schema *schema, const struct draft *draft, const char *source,
                  struct error *error) {
    schema->culprit = source;
    error->code = ERROR_DECLARATION;
    return error_prefix(error, "in %s, \"%s\": ", draft->label, source);
}

static bool check_unique(struct draft *draft, const char *name, struct arena *arena,
                         struct error *error) {
    const char *key = draft->type->kind == FRAY_RECORD ? declaration_fold(name, arena) : name;
    const char *earlier = names_add(&draft->taken, key, name, arena);
    if (earlier && strcmp(earlier, name) == 0) {
        return error_set(error, ERROR_DECLARATION, "'%s' is declared twice", name);
    }
    return !earlier || error_set(error, ERROR_DECLARATION,
                                 "'%s' and '%s' would be one name in an SDK", earlier, name);
}

static bool parse_members(struct schema *schema, struct draft *draft, struct error *error) {
    struct type *type = draft->type;
    size_t count = 0;
    while (draft->sources && draft->sources[count]) {
        count++;
    }
    if (count > SCHEMA_MAX_MEMBERS || (count == 0 && type->kind == FRAY_ENUM)) {
        schema->culprit = type->name;
        return error_set(error, ERROR_DECLARATION, "%s has %zu members, and may have 1 to %d",
                         draft->label, count, SCHEMA_MAX_MEMBERS);
    }
    type->members = ARENA_ARRAY(&schema->arena, struct member, count);
    draft->fallbacks = ARENA_ARRAY(&schema->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        const char *source = draft->sources[i];
        struct member *member = &type->members[i];
        bool parsed =
            type->kind == FRAY_ENUM
                ? declaration_parse_value(schema, source, member, error)
                : declaration_parse_field(schema, source, member, &draft->fallbacks[i], error);
        if (!parsed || !check_unique(draft, member->name, &schema->arena, error)) {
            return blame(schema, draft, source, error);
        }
        type->member_count++;
    }
    return true;
}

// What a record has even when all that can be is left out.
struct least {
    size_t values, text;
};

// Returns false once that no longer fits in a message.
static bool add_least(struct least *least, const struct member *field, int depth) {
    const struct type *type = field->type;
    bool is_container = type->kind == FRAY_RECORD || type->kind == FRAY_LIST;
    least->values++;
    least->text += type->kind == FRAY_STRING && !field->optional ? (size_t)type->low : 0;
    bool fits = least->values <= MESSAGE_MAX_VALUES && least->text <= MESSAGE_MAX_SIZE &&
                (depth < MESSAGE_MAX_DEPTH || !is_container || field->optional);
    for (uint32_t i = 0;
         fits && !field->optional && type->kind == FRAY_RECORD && i < type->member_count; i++) {
        fits = add_least(least, &type->members[i], depth + 1);
    }
    return fits;
}

static bool check_finite(struct schema *schema, struct draft *draft, struct error *error) {
    struct least least = {0};
    for (uint32_t i = 0; draft->type->kind == FRAY_RECORD && i < draft->type->member_count; i++) {
        const struct member *field = &draft->type->members[i];
        if (add_least(&least, field, 1)) {
            continue;
        }
        if (least.values > MESSAGE_MAX_VALUES || least.text > MESSAGE_MAX_SIZE) {
            value_fail_too_large(&(struct value_path){.name = "no such record would fit"}, error);
        } else {
            error_set(error, ERROR_DECLARATION,
                      "this record would hold itself without end, or lie more than %d deep; use "
                      "'%s?' or '%s[]'",
                      MESSAGE_MAX_DEPTH, field->type->name, field->type->name);
        }
        return blame(schema, draft, field->source, error);
    }
    return true;
}

// A default in single quotes is as natural as one in double quotes, inside a Lua string.
static const char *without_single_quotes(struct arena *arena, const char *text) {
    size_t size = strlen(text);
    bool quoted = size >= 2 && text[0] == '\'' && text[size - 1] == '\'';
    return quoted ? arena_copy(arena, text + 1, size - 2) : text;
}

static bool parse_fallback(struct arena *arena, struct member *field, const char *text,
                           struct error *error) {
    if (field->type->kind == FRAY_RECORD || field->type->kind == FRAY_LIST) {
        return error_set(error, ERROR_DECLARATION, "a list or a record cannot have a default");
    }
    struct value_path path = {.name = "the default"};
    bool parsed = text[0] == '"' ? value_parse_json(field->type, text, strlen(text), &path, arena,
                                                    &field->fallback, error)
                                 : value_parse_text(field->type, without_single_quotes(arena, text),
                                                    &path, arena, &field->fallback, error);
    return parsed && value_validate(field->type, &field->fallback, &path, arena, error);
}

static bool parse_fallbacks(struct schema *schema, struct draft *draft, struct error *error) {
    for (uint32_t i = 0; i < draft->type->member_count; i++) {
        struct member *field = &draft->type->members[i];
        const char *text = draft->fallbacks[i];
        if (text && !parse_fallback(&schema->arena, field, text, error)) {
            return blame(schema, draft, field->source, error);
        }
    }
    return true;
}

static bool add_to_fingerprint(struct schema *schema, struct draft *draft, struct error *error) {
    (void)error;
    if (draft->type == &schema->options || draft->type == &schema->traits) {
        return true;
    }
    struct buffer text = {0};
    buffer_sized_text(&text, draft->type->name);
    for (uint32_t i = 0; i < draft->type->member_count; i++) {
        const struct member *member = &draft->type->members[i];
        buffer_sized_text(&text, member->name);
        if (member->type) {
            buffer_sized_text(&text, member->type->name);
            buffer_byte(&text, member->optional);
            value_write_json(&text, member->type, &member->fallback);
        }
    }
    schema->fingerprint = hash_more(schema->fingerprint, text.bytes, text.size);
    buffer_free(&text);
    return true;
}

static bool check_type_name(const fray_type *type, struct names *taken, struct arena *arena,
                            struct error *error) {
    const char *name = type->name;
    if (!declaration_is_name(name)) {
        return error_set(
            error, ERROR_DECLARATION,
            "the type name '%s' must be a letter, then up to %d letters, digits and '_'", name,
            SCHEMA_MAX_NAME - 1);
    }
    const char *folded = declaration_fold(name, arena);
    if (declaration_is_builtin(name) || strcmp(folded, "playerstate") == 0 ||
        strcmp(folded, "playeraction") == 0) {
        return error_set(error, ERROR_DECLARATION, "the type name '%s' is taken by Fray", name);
    }
    const char *earlier = names_add(taken, folded, name, arena);
    if (earlier) {
        return error_set(error, ERROR_DECLARATION,
                         "the types '%s' and '%s' would be one name in an SDK", earlier, name);
    }
    return !type->fields != !type->values ||
           error_set(error, ERROR_DECLARATION, "the type '%s' needs fields or values", name);
}

static int compare_types(const void *first, const void *second) {
    return strcmp(((const fray_type *)first)->name, ((const fray_type *)second)->name);
}

// Names every type before any field is parsed, so that the order of declaration does not matter.
static struct draft *name_types(struct schema *schema, const fray_game *game, struct error *error) {
    struct arena *arena = &schema->arena;
    struct names taken = {0};
    uint32_t count = 0;
    for (; game->types && game->types[count].name; count++) {
        if (count == SCHEMA_MAX_TYPES) {
            error_set(error, ERROR_DECLARATION, "a game may have %d types", SCHEMA_MAX_TYPES);
            return NULL;
        }
        if (!check_type_name(&game->types[count], &taken, arena, error)) {
            schema->culprit = game->types[count].name;
            return NULL;
        }
    }
    fray_type *sorted = (void *)arena_copy(arena, game->types, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_types);

    schema->types = ARENA_ARRAY(arena, struct type, count);
    schema->type_count = count;
    struct draft *drafts = ARENA_ARRAY(arena, struct draft, count + 5);
    for (uint32_t i = 0; i < count; i++) {
        schema->types[i].kind = sorted[i].values ? FRAY_ENUM : FRAY_RECORD;
        schema->types[i].name = arena_string(arena, sorted[i].name);
        drafts[i].type = &schema->types[i];
        drafts[i].label = arena_format(arena, "types.%s", sorted[i].name);
        drafts[i].sources = sorted[i].values ? sorted[i].values : sorted[i].fields;
    }
    drafts[count] =
        (struct draft){&schema->player_state, "player_state", .sources = game->player_state};
    drafts[count + 1] =
        (struct draft){&schema->player_action, "player_action", .sources = game->player_action};
    drafts[count + 2] = (struct draft){&schema->options, "options", .sources = game->options};
    drafts[count + 3] =
        (struct draft){&schema->traits, "entities.traits", .sources = game->entities.traits};
    return drafts;
}

bool schema_parse(struct schema *schema, const fray_game *game, struct error *error) {
    static bool (*const PASSES[])(struct schema *, struct draft *, struct error *) = {
        parse_members, check_finite, parse_fallbacks, add_to_fingerprint, NULL};
    *schema = (struct schema){
        .player_state = {.kind = FRAY_RECORD, .name = "PlayerState"},
        .player_action = {.kind = FRAY_RECORD, .name = "PlayerAction"},
        .options = {.kind = FRAY_RECORD, .name = "Options"},
        .traits = {.kind = FRAY_RECORD, .name = "Traits"},
    };
    struct draft *drafts = name_types(schema, game, error);
    for (size_t pass = 0; drafts && PASSES[pass]; pass++) {
        for (struct draft *draft = drafts; draft->type; draft++) {
            if (!PASSES[pass](schema, draft, error)) {
                return false;
            }
        }
    }
    return drafts;
}

void schema_free(struct schema *schema) {
    arena_free(&schema->arena);
}
