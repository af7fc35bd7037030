#include "replay/format.h"

#include "base/hash.h"
#include "match/approvals.h"
#include "schema/value_json.h"

bool replay_recognize(struct span bytes) {
    return bytes.size >= REPLAY_MAGIC_SIZE &&
           memcmp(bytes.bytes, REPLAY_MAGIC, REPLAY_MAGIC_SIZE) == 0;
}

uint32_t replay_checksum(uint64_t chunk_number, struct span bytes) {
    return (uint32_t)hash_more(chunk_number, bytes.bytes, bytes.size);
}

// The declarations of the types that an action can hold, without comments or ranges.
struct outline {
    struct arena *arena;
    fray_type *types;
    size_t count;
};

static const char *const *outline_members(struct outline *outline, const struct type *type);

static void outline_type(struct outline *outline, const struct type *type) {
    while (type->kind == FRAY_LIST) {
        type = type->element;
    }
    bool wanted = type->kind == FRAY_RECORD || type->kind == FRAY_ENUM;
    for (size_t i = 0; wanted && i < outline->count; i++) {
        wanted = outline->types[i].name != type->name;
    }
    if (wanted) {
        fray_type *entry = &outline->types[outline->count++];
        entry->name = type->name;
        *(type->kind == FRAY_ENUM ? &entry->values : &entry->fields) =
            outline_members(outline, type);
    }
}

static const char *const *outline_members(struct outline *outline, const struct type *type) {
    const char **lines = ARENA_ARRAY(outline->arena, const char *, type->member_count + 1);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        struct buffer line = {0};
        buffer_text(&line, member->name);
        if (member->type) {
            buffer_format(&line, ":%s%s", member->type->name, member->optional ? "?" : "");
            outline_type(outline, member->type);
        }
        if (member->fallback.kind != FRAY_ABSENT) {
            buffer_byte(&line, '=');
            value_write_json(&line, member->type, &member->fallback);
        }
        lines[i] = arena_copy(outline->arena, line.bytes, line.size);
        buffer_free(&line);
    }
    return lines;
}

void replay_header_describe(struct replay_header *header, const struct rules *rules, int team_count,
                            struct arena *arena) {
    const fray_game *game = rules->game;
    const char **colors = ARENA_ARRAY(arena, const char *, (size_t)header->seat_count + 1);
    for (int seat = 1; seat <= header->seat_count; seat++) {
        colors[seat - 1] = rules_seat_color(rules, team_count, seat);
    }
    struct outline outline = {arena, ARENA_ARRAY(arena, fray_type, rules->schema.type_count + 1),
                              0};
    header->simulation = SIMULATION_VERSION;
    header->game = (fray_game){
        .name = game->name,
        .author = game->author,
        .version = game->version,
        .teams = team_count,
        .tick_rate = game->tick_rate,
        .colors = colors,
        .player_action = outline_members(&outline, &rules->schema.player_action),
        .types = outline.types,
    };
}

static void write_strings(struct buffer *out, const char *const *strings, size_t most) {
    size_t count = 0;
    while (strings && count < most && strings[count]) {
        count++;
    }
    buffer_varint(out, count);
    for (size_t i = 0; i < count; i++) {
        buffer_sized_text(out, strings[i]);
    }
}

void replay_header_encode(struct buffer *out, const struct replay_header *header) {
    const fray_game *game = &header->game;
    buffer_varint(out, header->simulation);
    buffer_varint(out, header->derived ? 1 + (uint64_t)header->view : 0);
    buffer_sized_text(out, game->name);
    buffer_sized_text(out, game->author);
    buffer_sized_text(out, game->version);
    buffer_sized_text(out, header->location);
    buffer_sized_text(out, header->seed);
    buffer_sized_text(out, header->options);
    buffer_varint(out, (uint64_t)game->teams);
    buffer_varint(out, (uint64_t)game->tick_rate);
    buffer_varint(out, header->first_tick);
    buffer_varint(out, header->vacant);
    buffer_sized(out, header->savegame.bytes, header->savegame.size);
    write_strings(out, header->mounts, FILES_MAX_MOUNTS);
    write_strings(out, header->mods, FILES_MAX_MOUNTS);
    write_strings(out, header->players, (size_t)header->seat_count);
    write_strings(out, game->colors, (size_t)header->seat_count);
    write_strings(out, game->player_action, SIZE_MAX);
    for (const fray_type *type = game->types; type->name; type++) {
        buffer_sized_text(out, type->name);
        buffer_byte(out, type->values != NULL);
        write_strings(out, type->values ? type->values : type->fields, SIZE_MAX);
    }
    buffer_sized_text(out, "");
    approvals_encode(out, &header->scripts);
}

static const char *const *read_strings(struct reader *reader, uint32_t most, struct arena *arena) {
    uint32_t count = reader_bounded(reader, most);
    const char **strings = ARENA_ARRAY(arena, const char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        strings[i] = reader_text(reader, arena);
    }
    return strings;
}

static const fray_type *read_types(struct reader *reader, struct arena *arena) {
    fray_type *types = ARENA_ARRAY(arena, fray_type, SCHEMA_MAX_TYPES + 1);
    for (size_t i = 0;; i++) {
        const char *name = reader_text(reader, arena);
        if (!name[0] || (i == SCHEMA_MAX_TYPES && !reader_fail(reader))) {
            return types;
        }
        types[i].name = name;
        const char *const **members = reader_byte(reader) ? &types[i].values : &types[i].fields;
        *members = read_strings(reader, SCHEMA_MAX_MEMBERS, arena);
    }
}

bool replay_header_decode(struct reader *reader, struct replay_header *header,
                          struct arena *arena) {
    fray_game *game = &header->game;
    header->simulation = reader_bounded(reader, UINT32_MAX);
    int view = (int)reader_bounded(reader, 1 + FRAY_MAX_SEATS);
    header->derived = view > 0;
    header->view = view > 0 ? view - 1 : 0;
    game->name = reader_text(reader, arena);
    game->author = reader_text(reader, arena);
    game->version = reader_text(reader, arena);
    header->location = reader_text(reader, arena);
    header->seed = reader_text(reader, arena);
    header->options = reader_text(reader, arena);
    game->teams = (int)reader_bounded(reader, FRAY_MAX_SEATS);
    game->tick_rate = (int)reader_bounded(reader, RULES_MAX_TICK_RATE);
    header->first_tick = reader_bounded(reader, INT32_MAX);
    header->vacant = reader_varint(reader);
    struct span savegame = reader_sized(reader);
    header->savegame =
        (struct span){(uint8_t *)arena_copy(arena, savegame.bytes, savegame.size), savegame.size};
    header->mounts = read_strings(reader, FILES_MAX_MOUNTS, arena);
    header->mods = read_strings(reader, FILES_MAX_MOUNTS, arena);
    header->players = read_strings(reader, FRAY_MAX_SEATS, arena);
    for (header->seat_count = 0; header->players[header->seat_count];) {
        header->seat_count++;
    }
    game->colors = read_strings(reader, FRAY_MAX_SEATS, arena);
    game->player_action = read_strings(reader, SCHEMA_MAX_MEMBERS, arena);
    game->types = read_types(reader, arena);
    header->scripts = approvals_decode(reader, arena);
    return !reader->failed && header->seat_count > 0 && header->view <= header->seat_count;
}
