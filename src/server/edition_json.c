// An edition as the API's `Game`, from which a page can make forms for its options and actions.
#include "server/edition.h"

#include "base/json.h"
#include "schema/declaration_json.h"
#include "schema/value_json.h"
#include "sdk/proto.h"
#include "server/maps.h"
#include "server/offers.h"

static const char *const KIND_NAMES[] = {
    [FRAY_BOOL] = "bool",     [FRAY_INT] = "int",   [FRAY_FLOAT] = "float",
    [FRAY_STRING] = "string", [FRAY_LIST] = "list", [FRAY_RECORD] = "record",
    [FRAY_ENUM] = "enum",
};

static void write_type(struct buffer *out, const char *key, const struct type *type) {
    json_write_key(out, key);
    buffer_byte(out, '{');
    json_member_text(out, "kind", KIND_NAMES[type->kind]);
    if (type->kind == FRAY_RECORD || type->kind == FRAY_ENUM) {
        json_member_text(out, "name", type->name);
    }
    if (type->has_low) {
        json_member_number(out, "low", type->low);
    }
    if (type->has_high) {
        json_member_number(out, "high", type->high);
    }
    if (type->kind == FRAY_LIST) {
        write_type(out, "element", type->element);
    }
    buffer_byte(out, '}');
}

// A record's fields, or an enum's values.
static void write_members(struct buffer *out, const char *key, const struct type *type) {
    json_write_key(out, key);
    buffer_byte(out, '[');
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        json_write_comma(out);
        buffer_byte(out, '{');
        json_member_text(out, "name", member->name);
        json_member_text(out, "comment", member->comment);
        if (type->kind == FRAY_RECORD) {
            write_type(out, "type", member->type);
            json_member_flag(out, "optional", member->optional);
        }
        if (member->fallback.kind != FRAY_ABSENT) {
            json_write_key(out, "default");
            value_write_json(out, member->type, &member->fallback);
        }
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

static void write_schema(struct buffer *out, const struct schema *schema) {
    json_write_key(out, "schema");
    json_write_hash(out, schema->fingerprint);
    write_members(out, "options", &schema->options);
    write_members(out, "player_action", &schema->player_action);
    write_members(out, "player_state", &schema->player_state);
    buffer_text(out, ",\"types\":{");
    for (uint32_t i = 0; i < schema->type_count; i++) {
        const struct type *type = &schema->types[i];
        json_write_key(out, type->name);
        buffer_byte(out, '{');
        write_members(out, type->kind == FRAY_ENUM ? "values" : "fields", type);
        buffer_byte(out, '}');
    }
    buffer_byte(out, '}');
}

static void write_play(struct buffer *out, const struct rules *rules) {
    const fray_game *game = rules->game;
    buffer_format(out, ",\"players\":{\"min\":%d,\"max\":%d}", game->players.min,
                  game->players.max);
    json_member_number(out, "teams", game->teams);
    declaration_write_strings(out, "colors", game->colors);
    json_member_number(out, "turn_ms", rules->turn_ms);
    json_member_number(out, "tick_rate", game->tick_rate);
    json_member_number(out, "pace_ms", game->pace_ms);
    buffer_text(out, ",\"keys\":{");
    for (const fray_key *key = game->keys; key->key; key++) {
        json_write_comma(out);
        json_write_text(out, key->key);
        buffer_byte(out, ':');
        json_write_document(out, key->action);
    }
    buffer_byte(out, '}');
}

static void write_live_play(struct buffer *out, const struct rules *rules) {
    const fray_game *game = rules->game;
    const fray_pointer *pointer = &game->pointer;
    json_member_number(out, "snapshot_rate",
                       game->snapshot_rate ? game->snapshot_rate : game->tick_rate);
    json_member_flag(out, "drop_in", rules->drop_in);
    declaration_write_strings(out, "live_options", game->live_options);
    buffer_text(out, ",\"console\":[");
    for (const struct console_command *command = rules->commands; command->name; command++) {
        json_open_object(out);
        json_member_text(out, "name", command->name);
        json_member_text(out, "comment", command->comment);
        buffer_byte(out, '}');
    }
    buffer_text(out, "],\"pointer\":");
    if (pointer->x || pointer->y || pointer->down) {
        buffer_byte(out, '{');
        json_member_text(out, "x", pointer->x);
        json_member_text(out, "y", pointer->y);
        json_member_text(out, "down", pointer->down);
        buffer_byte(out, '}');
    } else {
        buffer_text(out, "null");
    }
}

// With a version, the name that a game declares finds it too, and that one needs no escaping.
static const char *module_address(const struct edition *edition, struct arena *arena) {
    return arena_format(arena, "/api/games/%s/client.js?version=%s", edition->rules.game->name,
                        edition->version);
}

void edition_write_json(struct buffer *out, const struct server *server,
                        const struct edition *edition, bool in_full) {
    struct arena arena = {0};
    const fray_game *game = edition->rules.game;
    buffer_byte(out, '{');
    json_member_text(out, "name", edition->name);
    json_member_text(out, "version", edition->version);
    json_member_text(out, "error", NULL);
    json_member_text(out, "title", edition->leaflet.title);
    json_member_text(out, "summary", edition->leaflet.summary);
    json_member_text(out, "author", game->author);
    json_member_text(out, "game_version", game->version);
    write_play(out, &edition->rules);
    write_live_play(out, &edition->rules);
    json_member_flag(out, "has_house", edition->has_house);
    json_member_text(out, "client", edition->has_module ? module_address(edition, &arena) : NULL);
    json_member_text(out, "client_error", edition->module_error);
    json_member_text(out, "service", proto_service_name(game->name, &arena));
    write_schema(out, &edition->rules.schema);
    if (in_full) {
        json_member_text(out, "rules", edition->leaflet.text);
        json_write_key(out, "declaration");
        declaration_write_json(out, game);
        maps_write_member(out, server, edition);
        offers_write_member(out, server, edition);
        declaration_write_strings(out, "chosen_mods", edition->mods);
    }
    buffer_byte(out, '}');
    arena_free(&arena);
}
