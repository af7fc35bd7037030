#include "shelf.h"

#include <jansson.h>
#include <stdio.h>

#include "base/text.h"

// The name whose heading the text starts with, or NULL. The heading is taken.
static const char *take_heading(struct span *text, const char *const *names) {
    for (; *names; names++) {
        char heading[128];
        size_t size = (size_t)snprintf(heading, sizeof heading, "==> %s <==\n", *names);
        if (text->size >= size && memcmp(text->bytes, heading, size) == 0) {
            *text = (struct span){text->bytes + size, text->size - size};
            return *names;
        }
    }
    return NULL;
}

static void unpack(const char *const *names, struct span rest) {
    const char *name = take_heading(&rest, names);
    name = name ? name : names[0];
    struct span file = {rest.bytes, 0};
    while (rest.size > 0) {
        const char *next =
            rest.size > 4 && memcmp(rest.bytes, "==> ", 4) == 0 ? take_heading(&rest, names) : NULL;
        if (next) {
            frame_write(name, file);
            name = next;
            file = (struct span){rest.bytes, 0};
        } else {
            rest = (struct span){rest.bytes + 1, rest.size - 1};
            file.size++;
        }
    }
    frame_write(name, file);
}

struct shelf shelf_open(const char *const *names, struct span input) {
    struct arena arena = {0};
    for (const char *const *name = names; *name; name++) {
        remove(arena_format(&arena, "%s/%s", frame_folder(), *name));
    }
    arena_free(&arena);
    unpack(names, input);

    struct error error;
    struct files *files = files_mount_folder(frame_folder(), &error);
    REQUIRE_DONE(files, &error);
    struct shelf shelf = {files, catalog_open(files), catalog_open(files)};
    catalog_defer_looks(shelf.played);
    return shelf;
}

void shelf_close(struct shelf *shelf) {
    catalog_close(shelf->shown);
    catalog_close(shelf->played);
    files_free(shelf->files);
}

static void require_words(const char *words) {
    REQUIRE(*words && text_is_utf8(words, strlen(words)));
}

const void *shelf_read(const struct shelf *shelf, enum asset_kind kind, const char *name) {
    if (!files_has(shelf->files, name)) {
        return NULL;
    }
    const struct asset *asset = catalog_find(shelf->shown, kind, name);
    json_t *told = json_loads(asset->json, JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(json_is_object(told));
    json_decref(told);
    for (const char *const *warning = asset->warnings; *warning; warning++) {
        require_words(*warning);
    }
    if (asset->failure) {
        require_words(asset->failure);
        REQUIRE(asset->failure_code != ERROR_NONE);
    }
    REQUIRE(!asset->failure != !asset->content);
    return asset->content;
}
