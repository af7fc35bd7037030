// `moves:FILE`: JSON Lines, with one action for each time that the seat is asked.
#include "runner/player.h"

#include "base/disk.h"
#include "base/hash.h"
#include "base/text.h"
#include "schema/value_json.h"

static const char PREFIX[] = "moves:";

enum {
    MAX_FILE_SIZE = 256 << 20
};

struct moves {
    struct buffer text; // In its clean form, and ended by a line break.
    size_t played;      // Bytes.
    uint32_t line;
};

static bool recognize(const char *name, const struct rules *rules) {
    (void)rules;
    return strncmp(name, PREFIX, strlen(PREFIX)) == 0;
}

static const char *path_of(const struct player *player) {
    return player->name + strlen(PREFIX);
}

static bool prepare(struct player *player, const struct rules *rules, struct error *error) {
    (void)rules;
    struct moves *moves = ARENA_ARRAY(&player->arena, struct moves, 1);
    player->own = moves;
    if (!path_of(player)[0]) {
        return error_set(error, ERROR_USAGE, "moves: needs a file, as in moves:opening.jsonl");
    }
    if (!disk_read(path_of(player), MAX_FILE_SIZE, &moves->text, error)) {
        return false;
    }
    text_normalize(&moves->text);
    text_from_latin1(&moves->text);
    if (moves->text.size == 0 || moves->text.bytes[moves->text.size - 1] != '\n') {
        buffer_byte(&moves->text, '\n');
    }
    return true;
}

static void release(struct player *player) {
    struct moves *moves = player->own;
    buffer_free(&moves->text);
}

static void begin(struct player *player) {
    struct moves *moves = player->own;
    moves->played = 0;
    moves->line = 0;
}

// The next line that is not blank, or NULL.
static const char *take_line(struct moves *moves, size_t *size) {
    while (moves->played < moves->text.size) {
        const char *line = (const char *)moves->text.bytes + moves->played;
        *size = (size_t)((const char *)memchr(line, '\n', moves->text.size - moves->played) - line);
        moves->played += *size + 1;
        moves->line++;
        if (strspn(line, " \t") < *size) {
            return line;
        }
    }
    return NULL;
}

static void ask(struct player *player, const fray_value *state) {
    (void)state;
    struct moves *moves = player->own;
    const struct type *type = &match_setup(player->match)->rules->schema.player_action;
    size_t size;
    const char *line = take_line(moves, &size);
    if (!line) {
        player_miss(player, "%s has no more moves", path_of(player));
        return;
    }
    fray_value action;
    struct error error;
    if (!value_parse_json(type, line, size, &(struct value_path){.name = type->name},
                          match_scratch(player->match), &action, &error)) {
        player_miss(player, "%s", error.message);
    } else if (action.kind == FRAY_ABSENT) {
        player_miss(player, "the move is null");
    } else {
        player_answer(player, action);
    }
    if (player->missed) {
        error_prefix(&player->miss, "%s:%u: ", path_of(player), moves->line);
    }
}

static bool save(struct player *player, struct buffer *out, struct error *error) {
    (void)error;
    const struct moves *moves = player->own;
    buffer_varint(out, moves->played);
    buffer_varint(out, moves->line);
    buffer_fixed64(out, hash_bytes(moves->text.bytes, moves->played));
    return true;
}

// A file that no longer starts with the moves that were played is a new one, played from its top.
static bool load(struct player *player, struct span saved, struct error *error) {
    struct moves *moves = player->own;
    struct reader reader = reader_of(saved);
    uint64_t played = reader_varint(&reader);
    uint32_t line = reader_bounded(&reader, UINT32_MAX);
    uint64_t hash = reader_fixed64(&reader);
    if (played <= moves->text.size && hash_bytes(moves->text.bytes, played) == hash) {
        moves->played = played;
        moves->line = line;
    }
    return reader_finished(&reader) || error_set(error, ERROR_DAMAGED, "its section is damaged");
}

const struct player_kind MOVES_PLAYER = {
    .recognize = recognize,
    .prepare = prepare,
    .release = release,
    .begin = begin,
    .ask = ask,
    .save = save,
    .load = load,
};
