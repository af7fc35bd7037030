// Restoring a backup.
#include "store/backup.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "base/disk.h"
#include "store/store.h"

enum {
    PIECE_SIZE = 64 << 10
};

static bool refuse_damage(const char *cause, struct error *error) {
    return error_set(error, ERROR_DAMAGED, "it is damaged: %s", cause);
}

static bool copy_out(zip_file_t *entry, const char *path, struct error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool written = descriptor >= 0;
    uint8_t piece[PIECE_SIZE];
    zip_int64_t size = 0;
    while (written && (size = zip_fread(entry, piece, sizeof piece)) > 0) {
        written = disk_write_all(descriptor, (struct span){piece, (size_t)size});
    }
    bool copied = written ? size == 0 || refuse_damage(zip_file_strerror(entry), error)
                          : error_system(error, "cannot write %s", path);
    close(descriptor);
    return copied;
}

static bool unpack_entry(zip_t *zip, zip_uint64_t place, const char *folder, struct arena *arena,
                         struct error *error) {
    const char *name = zip_get_name(zip, place, ZIP_FL_ENC_RAW);
    if (!name || strstr(arena_format(arena, "/%s/", name), "/../")) {
        return refuse_damage("a path leads out of the data folder", error);
    }
    if (!*disk_name_of(name)) {
        return true;
    }
    const char *path = arena_format(arena, "%s/%s", folder, name);
    zip_file_t *entry = zip_fopen_index(zip, place, 0);
    if (!entry) {
        return refuse_damage(zip_strerror(zip), error);
    }
    bool unpacked =
        disk_make_folder(disk_folder_of(path, arena), error) && copy_out(entry, path, error);
    zip_fclose(entry);
    return unpacked;
}

// Opening the database refuses one from a later Fray.
static bool unpack(zip_t *zip, const char *folder, struct arena *arena, struct error *error) {
    bool unpacked = zip_name_locate(zip, DATA_DATABASE, 0) >= 0 ||
                    error_set(error, ERROR_DAMAGED, "it is no backup: it has no " DATA_DATABASE);
    for (zip_int64_t i = 0; unpacked && i < zip_get_num_entries(zip, 0); i++) {
        unpacked = unpack_entry(zip, (zip_uint64_t)i, folder, arena, error);
    }
    struct store *store = unpacked ? store_open(folder, error) : NULL;
    bool opened = store;
    store_close(store);
    return opened;
}

// The folder itself stays, as it may be where a disk is mounted. The database goes last.
static bool move_in(const char *draft, const char *folder, struct arena *arena,
                    struct error *error) {
    for (int last = 0; last <= 1; last++) {
        for (const char *const *name = disk_list(draft, arena); *name; name++) {
            if ((strcmp(*name, DATA_DATABASE) == 0) == last &&
                rename(arena_format(arena, "%s/%s", draft, *name),
                       arena_format(arena, "%s/%s", folder, *name)) != 0) {
                return error_system(error, "cannot write in %s", folder);
            }
        }
    }
    return true;
}

static bool check_empty(const char *folder, struct arena *arena, struct error *error) {
    for (const char *const *name = disk_list(folder, arena); *name; name++) {
        if (strcmp(*name, "lost+found") != 0) {
            return error_set(error, ERROR_REFUSED,
                             "%s is not empty; move it aside, or name another with --data DIR",
                             folder);
        }
    }
    return true;
}

// Root restores a service's folder as its owner, or the server could not open what is put there.
static bool act_as_owner(const char *folder, struct error *error) {
    struct stat status;
    return geteuid() != 0 || stat(folder, &status) != 0 || status.st_uid == 0 ||
           (setegid(status.st_gid) == 0 && seteuid(status.st_uid) == 0) ||
           error_system(error, "cannot act as the owner of %s", folder);
}

static bool act_as_oneself(struct error *error) {
    return (seteuid(getuid()) == 0 && setegid(getgid()) == 0) ||
           error_system(error, "cannot act as root again");
}

bool backup_restore(const char *path, const char *folder, struct error *error) {
    if (access(path, R_OK) != 0) {
        return error_system(error, "cannot read %s", path);
    }
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!zip) {
        return error_set(error, ERROR_DAMAGED, "%s is no backup, or has been cut short", path);
    }
    struct arena arena = {0};
    const char *draft = arena_format(&arena, "%s/.restoring-%d", folder, getpid());
    bool restored = check_empty(folder, &arena, error) && act_as_owner(folder, error) &&
                    disk_make_folder(draft, error) &&
                    (chmod(folder, 0700) == 0 || error_system(error, "cannot use %s", folder)) &&
                    unpack(zip, draft, &arena, error) && move_in(draft, folder, &arena, error);
    disk_remove(draft);
    restored = act_as_oneself(error) && restored;
    zip_discard(zip);
    arena_free(&arena);
    return restored || error_prefix(error, "cannot restore %s: ", path);
}
