#include "match/options.h"

#include "match/context.h"
#include "schema/value_json.h"

static const struct value_path ROOT = {.name = "options"};

static bool apply_setting(const struct rules *rules, const char *setting, struct arena *arena,
                          fray_value *options, struct error *error) {
    const struct type *type = &rules->schema.options;
    size_t size = strcspn(setting, "=");
    if (!setting[size]) {
        return error_set(error, ERROR_USAGE, "expected NAME=VALUE, got '%s'", setting);
    }
    const char *name = arena_copy(arena, setting, size);
    int place = type_find_member(type, name, size);
    if (place < 0) {
        error_set(error, ERROR_USAGE, "%s has no option '%s'", rules->game->name, name);
        return type_advise_member(type, name, error);
    }
    struct value_path path = {.parent = &ROOT, .name = name};
    return value_parse_text(type->members[place].type, setting + size + 1, &path, arena,
                            &options->items[place], error);
}

// An option without a default must be given, unless it can be zero.
static bool check_given(const struct member *option, fray_value *value, struct arena *arena,
                        struct error *error) {
    struct value_path path = {.parent = &ROOT, .name = option->name};
    return value->kind != FRAY_ABSENT || option->optional || option->fallback.kind != FRAY_ABSENT ||
           value_validate(option->type, value, &path, arena, error) ||
           error_append(error, "; give it with --set %s=VALUE, or declare a default", option->name);
}

bool options_from_settings(const struct rules *rules, const fray_value *base,
                           const char *const *settings, struct arena *arena, fray_value *options,
                           struct error *error) {
    const struct type *type = &rules->schema.options;
    *options = value_container(FRAY_RECORD, type->member_count, arena);
    for (uint32_t i = 0; base && i < base->count; i++) {
        options->items[i] = base->items[i];
    }
    bool valid = true;
    for (; valid && settings && *settings; settings++) {
        valid = apply_setting(rules, *settings, arena, options, error);
    }
    for (uint32_t i = 0; valid && i < type->member_count; i++) {
        valid = check_given(&type->members[i], &options->items[i], arena, error);
    }
    if (!valid || !value_validate(type, options, &ROOT, arena, error)) {
        error->code = ERROR_USAGE;
        return false;
    }
    return true;
}

bool option_is_live(const struct rules *rules, const char *name) {
    for (const char *const *live = rules->game->live_options; live && *live; live++) {
        if (strcmp(*live, name) == 0) {
            return true;
        }
    }
    return false;
}

const char *option_to_text(const struct member *option, const fray_value *value,
                           struct arena *arena) {
    if (value->kind == FRAY_STRING) {
        return arena_copy(arena, value->text, value->count);
    }
    struct buffer json = {0};
    value_write_json(&json, option->type, value);
    size_t quotes = value->kind == FRAY_ENUM;
    const char *text = arena_copy(arena, json.bytes + quotes, json.size - 2 * quotes);
    buffer_free(&json);
    return text;
}

const char *option_cue(fray_context *fray, int place) {
    const struct member *option = &fray->setup.rules->schema.options.members[place];
    fray->words.size = 0;
    value_write_json(&fray->words, option->type, &fray_options(fray)[place]);
    const char *json = arena_copy(&fray->scratch, fray->words.bytes, fray->words.size);
    context_cue(fray, &(struct cue){CUE_OPTION, 0, span_of(option->name), .data = span_of(json)});
    return json;
}

const char *options_to_json(const struct rules *rules, const fray_value *options,
                            struct arena *arena) {
    struct buffer json = {0};
    value_write_json(&json, &rules->schema.options, options);
    const char *copy = arena_copy(arena, json.bytes, json.size);
    buffer_free(&json);
    return copy;
}

bool options_from_json(const struct rules *rules, const char *json, struct arena *arena,
                       fray_value *options, struct error *error) {
    const struct type *type = &rules->schema.options;
    return value_parse_json(type, json, strlen(json), &ROOT, arena, options, error) &&
           value_validate(type, options, &ROOT, arena, error);
}
