#include "worker/stock.h"

#include "base/disk.h"
#include "queue/assignment.h"
#include "server/shelf.h"

struct cache stock_hold(const struct outpost *outpost) {
    return (struct cache){.place = outpost->stock,
                          .most_entries = STOCK_MAX_ENTRIES,
                          .most_size = (uint64_t)outpost->settings.cache_mib << 20};
}

// Replaces the content. The query names the file.
static bool fetch(const struct requisition *requisition, const char *query, struct buffer *content,
                  struct error *error) {
    const struct buffer *piece = &requisition->uplink->reply;
    struct arena arena = {0};
    bool going = true;
    content->size = 0;
    do {
        const char *path =
            arena_format(&arena, "%s/file?%s&from=%zu", requisition->job, query, content->size);
        going = uplink_insist(requisition->uplink, "GET", path, (struct span){0}, error) &&
                (content->size <= SHELF_MAX_GAME_SIZE ||
                 error_set(error, ERROR_DAMAGED, "the server sends a file without end"));
        buffer_append(content, piece->bytes, piece->size);
    } while (going && piece->size == WORK_PIECE_SIZE);
    arena_free(&arena);
    return going;
}

static bool fetch_bot(const struct requisition *requisition, struct cache_entry *entry,
                      const char *digest, const char *name, struct error *error) {
    struct buffer content = {0};
    char digits[DIGEST_DIGITS + 1];
    bool kept =
        fetch(requisition, arena_format(requisition->arena, "bot=%s", digest), &content, error) &&
        (strcmp(digest_spell(digest_of_bytes(content.bytes, content.size), digits), digest) == 0 ||
         error_set(error, ERROR_DAMAGED, "the server's file of the upload %s is damaged",
                   digest)) &&
        cache_store(entry, name, buffer_span(&content), true, error);
    buffer_free(&content);
    return kept;
}

const char *stock_bot(const struct requisition *requisition, const char *digest_and_name,
                      struct error *error) {
    struct arena *arena = requisition->arena;
    const char *digest = arena_copy(arena, digest_and_name, DIGEST_DIGITS);
    const char *name = arena_format(arena, "upload/%s", disk_name_of(digest_and_name));
    struct cache_entry entry;
    if (!cache_enter(requisition->hold, digest, &entry, arena, error)) {
        return NULL;
    }
    const char *path = arena_format(arena, "%s/%s", entry.folder, name);
    bool there = disk_is_file(path) || fetch_bot(requisition, &entry, digest, name, error);
    cache_leave(&entry);
    return there ? path : NULL;
}

// One game's entry, whose files lie in a folder named by the version, as on the server's shelf.
struct copying {
    const struct requisition *requisition;
    const char *version, *lone_file;
    struct cache_entry entry;
    struct buffer names; // Each sized.
    struct buffer content;
    struct arena arena;
};

static bool take_file(struct copying *copying, const char *name, bool afresh, struct error *error) {
    struct arena *arena = &copying->arena;
    const char *within = arena_format(arena, "%s/%s", copying->version, name);
    copying->content.size = 0;
    if (!assignment_admits_name(name)) {
        return error_set(error, ERROR_DAMAGED, "the server lists a file that no game can have");
    }
    if (!afresh) {
        return disk_read(arena_format(arena, "%s/%s", copying->entry.folder, within),
                         SHELF_MAX_GAME_SIZE, &copying->content, error);
    }
    return fetch(copying->requisition, arena_format(arena, "game=%s", client_escape(name, arena)),
                 &copying->content, error) &&
           cache_store(&copying->entry, within, buffer_span(&copying->content), false, error);
}

// From the server, or else from the cache. Either way, the files must add up to the version.
static bool take_files(struct copying *copying, bool afresh, struct error *error) {
    struct buffer tally = {0};
    char version[VERSION_SIZE + 1];
    bool going = true;
    for (struct reader names = reader_of(buffer_span(&copying->names)); going && names.left > 0;) {
        const char *name = reader_text(&names, &copying->arena);
        going = take_file(copying, name, afresh, error);
        shelf_tally(&tally, name, buffer_span(&copying->content));
    }
    shelf_version(&tally, copying->lone_file, version);
    return going && (strcmp(version, copying->version) == 0 ||
                     error_set(error, ERROR_DAMAGED, "the server's copy of the game %s is damaged",
                               copying->version));
}

// Nothing is synced, as a copy is checked whenever a venue is started on it.
static bool fill(struct copying *copying, struct error *error) {
    const char *list = arena_format(&copying->arena, "%s/names", copying->entry.folder);
    if (disk_read(list, WORK_PIECE_SIZE, &copying->names, error) &&
        take_files(copying, false, error)) {
        return true;
    }
    return fetch(copying->requisition, "names=true", &copying->names, error) &&
           take_files(copying, true, error) &&
           cache_store(&copying->entry, "names", buffer_span(&copying->names), false, error);
}

const char *stock_game(const struct requisition *requisition, const char *version,
                       const char *entry, struct error *error) {
    struct copying copying = {requisition, version, .lone_file = entry};
    if (!cache_enter(requisition->hold, version, &copying.entry, requisition->arena, error)) {
        return NULL;
    }
    bool filled = fill(&copying, error);
    cache_leave(&copying.entry);
    buffer_free(&copying.names);
    buffer_free(&copying.content);
    arena_free(&copying.arena);
    return filled ? arena_format(requisition->arena, "%s/%s%s%s", copying.entry.folder, version,
                                 *entry ? "/" : "", entry)
                  : NULL;
}
