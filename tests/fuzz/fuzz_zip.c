// A zip, taken as a bot and as a game. Unless the input starts as a zip does, it is only a layout:
// each line is an entry, "NAME" or "NAME:CONTENT".
#include <zip.h>

#include "base/files.h"
#include "frame.h"
#include "sandbox/bundle.h"

// Returns NULL if libzip will not write it.
static const char *write_layout(char *text) {
    const char *path = frame_write("bot.zip", span_of(""));
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (char *content; (content = strsep(&text, "\n"));) {
        const char *name = strsep(&content, ":");
        zip_source_t *source = zip_source_buffer(zip, content, content ? strlen(content) : 0, 0);
        zip_int64_t entry = zip_file_add(zip, name, source, 0);
        if (entry < 0) {
            zip_source_free(source);
        } else {
            zip_set_file_compression(zip, (zip_uint64_t)entry, ZIP_CM_STORE, 0);
        }
    }
    if (zip_close(zip) != 0) {
        zip_discard(zip);
        return NULL;
    }
    return path;
}

static void require_clean(const char *name, struct arena *arena) {
    const char *framed = arena_format(arena, "/%s/", name);
    REQUIRE(!strstr(framed, "//") && !strstr(framed, "/./"));
    frame_require_within(name, arena);
}

static void try_as_bot(const char *path, struct arena *arena) {
    static struct arena table;
    static struct language *languages;
    static const struct sdk_file SDK = {.name = "fray_bot/__init__.py"};
    struct error error = {0};
    languages = languages ? languages : languages_read(&table, &error);
    REQUIRE_DONE(languages, &error);

    struct bundle bundle = {path, .confined = true, .languages = languages};
    if (bundle_open(&bundle, &error) && bundle_read(&bundle, &SDK, &error)) {
        bool has_entry = false;
        for (size_t i = 0; i < bundle.count; i++) {
            require_clean(bundle.files[i].name, arena);
            has_entry = has_entry || strcmp(bundle.files[i].name, bundle.entry) == 0;
        }
        REQUIRE(has_entry);
        bundle_sources(&bundle, language_ending(bundle.language), arena);
    } else {
        frame_require_refusal(&error);
    }
    bundle_close(&bundle);
}

static void try_as_game(const char *path, struct arena *arena) {
    struct error error = {0};
    struct files *files = files_mount_zip(path, "game.lua", &error);
    if (!files) {
        frame_require_refusal(&error);
        return;
    }
    for (const char **name = files_list_zip(files, arena); *name; name++) {
        if (files_read(files, *name, FILE_RULES, &error)) {
            frame_require_within(*name, arena);
        }
    }
    if (files_mount(files, path, &error)) {
        for (const char *const *name = files_list(files, "maps", "", arena); *name; name++) {
            files_read(files, *name, FILE_ASSET, &error);
        }
    }
    files_free(files);
}

void fuzz_zip(const uint8_t *bytes, size_t size) {
    struct arena arena = {0};
    const char *path = size >= 2 && memcmp(bytes, "PK", 2) == 0
                           ? frame_write("bot.zip", (struct span){bytes, size})
                           : write_layout(arena_copy(&arena, bytes, size));
    if (path) {
        try_as_bot(path, &arena);
        try_as_game(path, &arena);
    }
    arena_free(&arena);
}
