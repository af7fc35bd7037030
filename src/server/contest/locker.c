#include "server/contest/locker.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/disk.h"
#include "store/backup.h"

static const char *folder_of(const struct contest *contest, const char *name, struct arena *arena) {
    return arena_format(arena, "%s/" DATA_UPLOADS "/%s", contest->folder, name);
}

const char *locker_path(const struct contest *contest, const struct upload *upload,
                        struct arena *arena) {
    return arena_format(arena, "%s/%s", folder_of(contest, upload->folder, arena),
                        upload->file_name);
}

// Returns a descriptor to close, or -1 while a backup is being made: nothing may be removed then.
static int lock_out_backups(const struct contest *contest, struct arena *arena) {
    int lock = open(folder_of(contest, "", arena), O_RDONLY | O_CLOEXEC);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

// A file that is missing counts as empty here. The job that needs it will say so.
static bool fill_in_digests(struct contest *contest, struct arena *arena, struct error *error) {
    if (!store_begin(contest->store, error)) {
        return false;
    }
    struct uploads list;
    struct buffer content = {0};
    char digest[DIGEST_DIGITS + 1];
    bool filled = store_list_undigested(contest->store, arena, &list, error);
    for (int i = 0; filled && i < list.count; i++) {
        content.size = 0;
        disk_read(locker_path(contest, &list.items[i], arena), DISK_MAX_FILE_SIZE, &content,
                  &(struct error){0});
        list.items[i].digest = digest_spell(digest_of_bytes(content.bytes, content.size), digest);
        filled = store_set_digest(contest->store, &list.items[i], error);
    }
    buffer_free(&content);
    return store_end(contest->store, filled, error);
}

bool locker_open(struct contest *contest, struct error *error) {
    struct arena arena = {0};
    const char *folder = folder_of(contest, "", &arena);
    bool opened = disk_make_folder(folder, error) && fill_in_digests(contest, &arena, error) &&
                  store_weigh_uploads(contest->store, &contest->upload_size, error);
    int lock = lock_out_backups(contest, &arena);
    for (const char *const *name = disk_list(folder, &arena); lock >= 0 && *name; name++) {
        if (!store_uses_folder(contest->store, *name)) {
            disk_remove(folder_of(contest, *name, &arena));
        }
    }
    close(lock);
    arena_free(&arena);
    return opened;
}

static bool refuse_for_full_disk(struct error *error) {
    return error_set(error, ERROR_FULL, "the disk that holds the server's data is full");
}

static bool write_durably(const char *path, struct span content) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool written = descriptor >= 0 && disk_write_all(descriptor, content) && fsync(descriptor) == 0;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return written;
}

bool locker_write(const char *path, struct span content, struct error *error) {
    struct arena arena = {0};
    const char *folder = disk_folder_of(path, &arena);
    bool written = disk_make_folder(folder, error) && write_durably(path, content);
    if (!written && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) {
        refuse_for_full_disk(error);
    } else if (!written) {
        error_system(error, "cannot keep the upload");
    }
    written =
        written && disk_sync(folder, error) && disk_sync(disk_folder_of(folder, &arena), error);
    arena_free(&arena);
    return written;
}

void locker_remove(const struct contest *contest, const struct upload *upload) {
    struct arena arena = {0};
    disk_remove(folder_of(contest, upload->folder, &arena));
    arena_free(&arena);
}

void locker_add(struct contest *contest, const struct upload *upload) {
    struct arena arena = {0};
    struct uploads forgotten;
    struct error ignored;
    int lock = lock_out_backups(contest, &arena);
    contest->upload_size += upload->size;
    if (lock >= 0 && store_prune_uploads(contest->store, upload->participant, LOCKER_KEPT_VERSIONS,
                                         &arena, &forgotten, &ignored)) {
        for (int i = 0; i < forgotten.count; i++) {
            locker_remove(contest, &forgotten.items[i]);
            contest->upload_size -= forgotten.items[i].size;
        }
    }
    close(lock);
    arena_free(&arena);
}

int64_t locker_used_size(struct contest *contest) {
    int64_t size;
    struct error ignored;
    store_weigh(contest->store, &size, &ignored);
    return size + contest->upload_size;
}

bool locker_check_room(struct contest *contest, int64_t size, struct error *error) {
    struct statvfs disk;
    if (statvfs(contest->folder, &disk) == 0 && disk.f_blocks > 0 &&
        disk.f_bavail * disk.f_frsize < (uint64_t)size + LOCKER_RESERVE_SIZE) {
        return refuse_for_full_disk(error);
    }
    return locker_used_size(contest) + size <= (int64_t)contest->settings.disk_mib << 20 ||
           error_set(error, ERROR_FULL,
                     "the contest's disk quota of %d MiB is full; its admin can raise it",
                     contest->settings.disk_mib);
}
