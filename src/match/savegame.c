#include "match/savegame.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "assets/catalog.h"
#include "assets/level_names.h"
#include "base/hash.h"
#include "base/reader.h"
#include "base/shortage.h"

static const struct span MAGIC = {(const uint8_t *)"FRAYSAVE", 8};

static bool is_model(const char *name) {
    return asset_kind_of(name) == ASSET_MODEL;
}

// A level that the state does not name was another match's, or has been left behind.
static void write_source(struct buffer *out, const struct file *file, struct span match) {
    bool is_level = files_is_spatial(file->name);
    if (is_level && !memmem(match.bytes, match.size, file->name, strlen(file->name))) {
        return;
    }
    buffer_sized_text(out, file->name);
    if (is_level || is_model(file->name)) {
        buffer_fixed64(out, file->hash);
    } else {
        buffer_sized(out, file->content.bytes, file->content.size);
    }
}

static void write_paths(struct buffer *out, const char *const *paths) {
    for (; paths && *paths; paths++) {
        buffer_sized_text(out, *paths);
    }
    buffer_sized_text(out, "");
}

static void write_body(struct buffer *out, const struct savegame *savegame) {
    buffer_sized_text(out, savegame->game_name);
    buffer_sized_text(out, savegame->seed);
    buffer_sized_text(out, savegame->options);
    buffer_sized(out, savegame->match.bytes, savegame->match.size);
    buffer_varint(out, (uint64_t)savegame->seat_count);
    for (int seat = 1; seat <= savegame->seat_count; seat++) {
        const struct saved_player *player = &savegame->players[seat];
        buffer_sized_text(out, player->name);
        buffer_sized(out, player->section.bytes, player->section.size);
    }
    write_paths(out, savegame->mounts);
    write_paths(out, savegame->mods);
    for (const struct file *file = savegame->sources; file; file = file->next) {
        if (file->use == FILE_RULES) {
            write_source(out, file, savegame->match);
        }
    }
}

void savegame_encode(struct buffer *out, const struct savegame *savegame) {
    struct buffer body = {0};
    write_body(&body, savegame);
    buffer_append(out, MAGIC.bytes, MAGIC.size);
    buffer_varint(out, SAVEGAME_FORMAT);
    buffer_fixed64(out, hash_bytes(body.bytes, body.size));
    size_t room = ZSTD_compressBound(body.size);
    size_t size =
        ZSTD_compress(buffer_reserve(out, room), room, body.bytes, body.size, ZSTD_CLEVEL_DEFAULT);
    shortage_check(ZSTD_isError(size)); // With that much room, nothing else can go wrong.
    out->size += size;
    buffer_free(&body);
}

static const char *const *read_paths(struct reader *reader, struct arena *arena) {
    const char **paths = ARENA_ARRAY(arena, const char *, FILES_MAX_MOUNTS + 1);
    for (size_t i = 0;; i++) {
        const char *path = reader_text(reader, arena);
        if (!*path || (i == FILES_MAX_MOUNTS && !reader_fail(reader))) {
            return paths;
        }
        paths[i] = path;
    }
}

static bool read_body(struct savegame *savegame, struct reader *reader, struct arena *arena) {
    savegame->game_name = reader_text(reader, arena);
    savegame->seed = reader_text(reader, arena);
    savegame->options = reader_text(reader, arena);
    savegame->match = reader_sized(reader);
    savegame->seat_count = (int)reader_bounded(reader, FRAY_MAX_SEATS);
    for (int seat = 1; seat <= savegame->seat_count; seat++) {
        savegame->players[seat].name = reader_text(reader, arena);
        savegame->players[seat].section = reader_sized(reader);
    }
    savegame->mounts = read_paths(reader, arena);
    savegame->mods = read_paths(reader, arena);
    for (const struct file **link = &savegame->sources; reader->left > 0;) {
        struct file *file = ARENA_ARRAY(arena, struct file, 1);
        file->name = reader_text(reader, arena);
        file->by_hash = files_is_spatial(file->name) || is_model(file->name);
        file->content = file->by_hash ? span_of("") : reader_sized(reader);
        file->hash = file->by_hash ? reader_fixed64(reader)
                                   : hash_bytes(file->content.bytes, file->content.size);
        *link = file;
        link = &file->next;
    }
    return reader_finished(reader);
}

static bool unpack(struct reader *reader, struct arena *arena, struct span *body) {
    uint64_t hash = reader_fixed64(reader);
    struct span packed = reader_bytes(reader, reader->left);
    size_t size = ZSTD_getFrameContentSize(packed.bytes, packed.size);
    if (size > SAVEGAME_MAX_SIZE) {
        return false;
    }
    uint8_t *bytes = arena_allocate(arena, size);
    *body = (struct span){bytes, size};
    size_t unpacked = ZSTD_decompress(bytes, size, packed.bytes, packed.size);
    shortage_check(ZSTD_getErrorCode(unpacked) == ZSTD_error_memory_allocation);
    return unpacked == size && hash_bytes(bytes, size) == hash;
}

bool savegame_decode(struct savegame *savegame, struct span bytes, struct arena *arena,
                     struct error *error) {
    *savegame = (struct savegame){0};
    struct reader reader = reader_of(bytes);
    if (!span_equal(reader_bytes(&reader, MAGIC.size), MAGIC)) {
        return error_set(error, ERROR_DAMAGED, "it is not a Fray savegame");
    }
    uint32_t format = reader_bounded(&reader, UINT32_MAX);
    if (format > SAVEGAME_FORMAT) {
        return error_set(error, ERROR_MISMATCH,
                         "it has savegame format %u, from a later Fray; this one reads up to %d",
                         format, SAVEGAME_FORMAT);
    }
    struct span body = {0};
    bool unpacked = format > 0 && unpack(&reader, arena, &body);
    reader = reader_of(body);
    return (unpacked && read_body(savegame, &reader, arena)) ||
           error_set(error, ERROR_DAMAGED, "the savegame is damaged or cut short");
}

bool savegame_check_levels(const struct savegame *savegame, struct files *files,
                           struct error *error) {
    for (const struct file *saved = savegame->sources; saved; saved = saved->next) {
        uint64_t hash = saved->hash;
        const char *kind = is_model(saved->name) ? "model" : "map";
        if (saved->by_hash && !level_hash_now(files, saved->name, &hash, error)) {
            return error_set(error, ERROR_MISMATCH,
                             "the saved match needs the %s %s; say where it is with --mount", kind,
                             saved->name);
        }
        if (hash != saved->hash) {
            return error_set(error, ERROR_MISMATCH, "the %s %s has changed since the save", kind,
                             level_file_of(files, saved->name));
        }
    }
    return true;
}
