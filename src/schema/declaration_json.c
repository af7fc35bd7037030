#include "schema/declaration_json.h"

#include "base/json.h"

void declaration_write_strings(struct buffer *out, const char *key, const char *const *strings) {
    json_write_key(out, key);
    buffer_byte(out, '[');
    for (; strings && *strings; strings++) {
        json_write_comma(out);
        json_write_text(out, *strings);
    }
    buffer_byte(out, ']');
}

void declaration_write_json(struct buffer *out, const fray_game *game) {
    buffer_text(out, "{\"name\":");
    json_write_text(out, game->name);
    buffer_text(out, ",\"types\":[");
    for (const fray_type *type = game->types; type && type->name; type++) {
        json_write_comma(out);
        buffer_text(out, "{\"name\":");
        json_write_text(out, type->name);
        declaration_write_strings(out, type->values ? "values" : "fields",
                                  type->values ? type->values : type->fields);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
    declaration_write_strings(out, "player_state", game->player_state);
    declaration_write_strings(out, "player_action", game->player_action);
    declaration_write_strings(out, "options", game->options);
    buffer_byte(out, '}');
}

static bool refuse(const char *key, const char *expected, struct error *error) {
    return error_set(error, ERROR_DAMAGED, "the game's declaration is damaged: '%s' is not %s", key,
                     expected);
}

bool declaration_read_text(const json_t *object, const char *key, struct arena *arena,
                           const char **text, struct error *error) {
    const char *found = json_string_value(json_object_get(object, key));
    *text = found ? arena_string(arena, found) : NULL;
    return found || refuse(key, "a string", error);
}

bool declaration_read_strings(const json_t *object, const char *key, struct arena *arena,
                              const char *const **strings, struct error *error) {
    const json_t *list = json_object_get(object, key);
    const char **copies = ARENA_ARRAY(arena, const char *, json_array_size(list) + 1);
    size_t count = 0;
    while (json_is_string(json_array_get(list, count))) {
        copies[count] = arena_string(arena, json_string_value(json_array_get(list, count)));
        count++;
    }
    *strings = copies;
    return (json_is_array(list) && count == json_array_size(list)) ||
           refuse(key, "a list of strings", error);
}

static bool read_type(const json_t *json, struct arena *arena, fray_type *type,
                      struct error *error) {
    return declaration_read_text(json, "name", arena, &type->name, error) &&
           (json_object_get(json, "values")
                ? declaration_read_strings(json, "values", arena, &type->values, error)
                : declaration_read_strings(json, "fields", arena, &type->fields, error));
}

static bool read_types(const json_t *list, struct arena *arena, fray_game *game,
                       struct error *error) {
    fray_type *types = ARENA_ARRAY(arena, fray_type, json_array_size(list) + 1);
    game->types = types;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_type(json_array_get(list, i), arena, &types[i], error)) {
            return false;
        }
    }
    return json_is_array(list) || refuse("types", "a list", error);
}

bool declaration_read_json(const json_t *json, struct arena *arena, fray_game *game,
                           struct error *error) {
    return declaration_read_text(json, "name", arena, &game->name, error) &&
           read_types(json_object_get(json, "types"), arena, game, error) &&
           declaration_read_strings(json, "player_state", arena, &game->player_state, error) &&
           declaration_read_strings(json, "player_action", arena, &game->player_action, error) &&
           declaration_read_strings(json, "options", arena, &game->options, error);
}
