#include "base/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <zip.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/shortage.h"

struct archive {
    zip_t *zip;
    uint64_t stamp;
    struct buffer whole;

    // For one that stays on the disk. The position is kept here, as forks would share the kernel's.
    int descriptor;
    uint64_t size, position;
    zip_error_t failure;
};

static zip_int64_t read_on(struct archive *archive, void *bytes, size_t size) {
    ssize_t got = pread(archive->descriptor, bytes, size, (off_t)archive->position);
    if (got < 0) {
        zip_error_set(&archive->failure, ZIP_ER_READ, errno);
        return -1;
    }
    archive->position += (uint64_t)got;
    return got;
}

static zip_int64_t serve_libzip(void *context, void *data, zip_uint64_t size,
                                zip_source_cmd_t command) {
    struct archive *archive = context;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
        return read_on(archive, data, size);
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)archive->position;
    case ZIP_SOURCE_SEEK: {
        zip_int64_t position = zip_source_seek_compute_offset(archive->position, archive->size,
                                                              data, size, &archive->failure);
        archive->position = position < 0 ? archive->position : (uint64_t)position;
        return position < 0 ? -1 : 0;
    }
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = archive->size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&archive->failure, data, size);
    default:
        return 0;
    }
}

static struct archive *open_source(struct archive *archive, zip_source_t *source, const char *path,
                                   struct error *error) {
    shortage_check(!source);
    zip_error_t cause;
    zip_error_init(&cause);
    archive->stamp = disk_stamp_of(path);
    errno = 0; // For a refused allocation, libzip's own code may be any of several, or none.
    archive->zip = zip_open_from_source(source, ZIP_RDONLY, &cause);
    bool opened = archive->zip && zip_get_num_entries(archive->zip, 0) <= ARCHIVE_MAX_ENTRIES;
    shortage_check(!archive->zip && errno == ENOMEM);
    if (!archive->zip) {
        error_set(error, ERROR_DAMAGED, "cannot open %s: %s", path, zip_error_strerror(&cause));
        zip_source_free(source);
    } else if (!opened) {
        error_set(error, ERROR_VALUE, "%s holds more than %d files", path, ARCHIVE_MAX_ENTRIES);
    }
    zip_error_fini(&cause);
    if (!opened) {
        archive_close(archive);
    }
    return opened ? archive : NULL;
}

struct archive *archive_open(const char *path, struct error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        error_system(error, "cannot open %s", path);
        return NULL;
    }
    struct archive *archive = memory_zeroed(sizeof *archive);
    *archive = (struct archive){.descriptor = descriptor, .size = disk_size_of(path)};
    return open_source(archive, zip_source_function_create(serve_libzip, archive, NULL), path,
                       error);
}

struct archive *archive_open_whole(const char *path, size_t most, struct error *error) {
    struct archive *archive = memory_zeroed(sizeof *archive);
    struct buffer *whole = &archive->whole;
    archive->descriptor = -1;
    if (!disk_read(path, most, whole, error)) {
        archive_close(archive);
        return NULL;
    }
    return open_source(archive, zip_source_buffer_create(whole->bytes, whole->size, 0, NULL), path,
                       error);
}

void archive_close(struct archive *archive) {
    if (archive) {
        if (archive->zip) {
            zip_discard(archive->zip);
        }
        if (archive->descriptor >= 0) {
            close(archive->descriptor);
        }
        buffer_free(&archive->whole);
        free(archive);
    }
}

uint64_t archive_stamp(const struct archive *archive) {
    return archive->stamp;
}

uint32_t archive_count(const struct archive *archive) {
    return (uint32_t)zip_get_num_entries(archive->zip, 0);
}

const char *archive_name(const struct archive *archive, uint32_t entry, struct arena *arena) {
    const char *stored = zip_get_name(archive->zip, entry, ZIP_FL_ENC_GUESS);
    shortage_check(!stored && zip_error_code_zip(zip_get_error(archive->zip)) == ZIP_ER_MEMORY);
    char *name = arena_string(arena, stored ? stored : "");
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return name;
}

bool archive_unpack(const struct archive *archive, uint32_t entry, size_t most, struct buffer *out,
                    struct error *error) {
    enum {
        PIECE = 1 << 16
    };
    errno = 0;
    zip_file_t *file = zip_fopen_index(archive->zip, entry, 0);
    shortage_check(!file && errno == ENOMEM);
    if (!file) {
        return error_set(error, ERROR_DAMAGED, "%s", zip_strerror(archive->zip));
    }
    size_t start = out->size;
    zip_int64_t size;
    do {
        size = zip_fread(file, buffer_reserve(out, PIECE), PIECE);
        out->size += size > 0 ? (size_t)size : 0;
    } while (size > 0 && out->size - start <= most);
    shortage_check(size < 0 && errno == ENOMEM);
    if (size < 0) {
        error_set(error, ERROR_DAMAGED, "%s", zip_file_strerror(file));
    } else if (size > 0) {
        error_set(error, ERROR_DAMAGED, "it is larger than the limit of %zu MiB", most >> 20);
    }
    zip_fclose(file);
    return size == 0;
}
