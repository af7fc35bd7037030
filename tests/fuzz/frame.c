#include "frame.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/text.h"

static void (*target)(const uint8_t *bytes, size_t size);
static struct arena paths;
static const char *root;
static const char *folder;

void frame_fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}

void frame_require_refusal(const struct error *error) {
    REQUIRE(error->code != ERROR_NONE);
    REQUIRE(error->message[0] != '\0');
    REQUIRE(text_is_utf8(error->message, strlen(error->message)));
}

void frame_require_within(const char *name, struct arena *arena) {
    REQUIRE(name[0] != '/' && !strstr(arena_format(arena, "/%s/", name), "/../"));
}

const char *frame_folder(void) {
    return folder;
}

// Unlike disk_write, it does not wait for the disk.
const char *frame_write(const char *name, struct span content) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    struct arena arena = {0};
    struct error error;
    REQUIRE_DONE(disk_make_folder(disk_folder_of(path, &arena), &error), &error);
    arena_free(&arena);

    remove(path);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && disk_write_all(fileno(file), content) && fclose(file) == 0);
    return path;
}

static void remove_folder(void) {
    disk_remove(root);
}

static void make_folder(void) {
    const char *temporary = getenv("TMPDIR");
    root = mkdtemp(arena_format(&paths, "%s/fray-fuzz-XXXXXX", temporary ? temporary : "/tmp"));
    REQUIRE(root && atexit(remove_folder) == 0);
    setenv("XDG_CACHE_HOME", arena_format(&paths, "%s/cache", root), 1);
    folder = arena_format(&paths, "%s/files", root);
    struct error error;
    REQUIRE_DONE(disk_make_folder(folder, &error), &error);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char FLAG[] = "--target=";
    const char *flag = *count > 1 ? (*arguments)[1] : "";
    if (strncmp(flag, FLAG, strlen(FLAG)) == 0) {
        *(void **)&target =
            dlsym(RTLD_DEFAULT, arena_format(&paths, "fuzz_%s", flag + strlen(FLAG)));
    }
    if (!target) {
        fputs("The first argument is --target=NAME, for a file tests/fuzz/fuzz_NAME.c.\n", stderr);
        exit(2);
    }
    make_folder();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target(bytes, size);
    return 0;
}
