// Writing a backup.
#include "store/backup.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "base/disk.h"
#include "base/memory.h"
#include "store/query.h"

// Besides the database.
static const char *const PARTS[] = {"certificate.pem", "key.pem", "game", "games", DATA_UPLOADS};

struct packing {
    zip_t *zip;
    const char *folder;
    struct arena *arena;
};

static bool add_file(zip_t *zip, const char *path, const char *name) {
    zip_source_t *source = zip_source_file(zip, path, 0, 0);
    zip_int64_t place = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (place < 0) {
        zip_source_free(source);
    }
    return place >= 0 && zip_set_file_compression(zip, (zip_uint64_t)place, ZIP_CM_DEFLATE, 1) == 0;
}

static bool add_tree(const struct packing *packing, const char *name) {
    const char *path = arena_format(packing->arena, "%s/%s", packing->folder, name);
    bool added = !disk_is_file(path) || add_file(packing->zip, path, name);
    for (const char *const *inner = disk_list(path, packing->arena); added && *inner; inner++) {
        added = add_tree(packing, arena_format(packing->arena, "%s/%s", name, *inner));
    }
    return added;
}

// All else in that folder has an ending, and is made again from these.
static bool add_media(const struct packing *packing) {
    const char *path = arena_format(packing->arena, "%s/" DATA_MEDIA, packing->folder);
    bool added = true;
    for (const char *const *name = disk_list(path, packing->arena); added && *name; name++) {
        added = strchr(*name, '.') ||
                add_tree(packing, arena_format(packing->arena, DATA_MEDIA "/%s", *name));
    }
    return added;
}

static bool pack(const char *folder, const char *snapshot, const char *path, struct arena *arena,
                 struct error *error) {
    struct packing packing = {zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL), folder, arena};
    if (!packing.zip) {
        return error_system(error, "cannot write %s", path);
    }
    bool packed = add_file(packing.zip, snapshot, DATA_DATABASE);
    for (size_t i = 0; packed && i < COUNT_OF(PARTS); i++) {
        packed = add_tree(&packing, PARTS[i]);
    }
    if (packed && add_media(&packing) && zip_close(packing.zip) == 0) {
        return true;
    }
    error_set(error, ERROR_SYSTEM, "cannot write the backup: %s", zip_strerror(packing.zip));
    zip_discard(packing.zip);
    return false;
}

static bool take_snapshot(const char *folder, const char *snapshot, struct error *error) {
    struct store *store = store_open_reader(folder, error);
    bool taken = store && query_run(store, "VACUUM INTO ?", CELLS(cell_text(snapshot)), error);
    if (store && error->code == ERROR_FULL) {
        error_set(error, ERROR_FULL, "there is no room for the backup on its disk");
    }
    store_close(store);
    return taken;
}

// The database is copied first. A server writes a file before the row that names it, and removes
// none while the folder of uploads is locked, so the copy names no file that is missing.
bool backup_write(const char *folder, const char *path, struct error *error) {
    if (!disk_check_writable(path, error)) {
        return false;
    }
    struct arena arena = {0};
    const char *snapshot = arena_format(&arena, "%s.%d.db", path, getpid());
    const char *draft = arena_format(&arena, "%s.%d.part", path, getpid());
    int lock = open(arena_format(&arena, "%s/" DATA_UPLOADS, folder), O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_SH);
    mode_t mask = umask(077);
    bool written = take_snapshot(folder, snapshot, error) &&
                   pack(folder, snapshot, draft, &arena, error) && disk_sync(draft, error) &&
                   (rename(draft, path) == 0 || error_system(error, "cannot write %s", path));
    umask(mask);
    close(lock);
    unlink(snapshot);
    unlink(draft);
    arena_free(&arena);
    return written;
}
