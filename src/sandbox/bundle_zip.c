// The bundles that are zips. Nothing that a zip says of itself is believed.
#include "sandbox/bundle_private.h"

#include <ctype.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "base/disk.h"
#include "base/text.h"

static const char ZIP_MARK[] = "PK\3\4";

enum {
    DOS_FOLDER = 0x10, // Among an entry's attributes. Their upper half is a Unix mode.
    UNIX_MODE_SHIFT = 16,
};

// An entry's name, taken apart.
struct parts {
    struct buffer name; // In its clean form.
    bool escapes, is_stray;
};

bool bundle_is_zip(const char *path) {
    char start[sizeof ZIP_MARK] = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool marked = descriptor >= 0 && read(descriptor, start, strlen(ZIP_MARK)) > 0 &&
                  strcmp(start, ZIP_MARK) == 0;
    if (descriptor >= 0) {
        close(descriptor);
    }
    return marked || text_ends_with(path, ".zip");
}

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

static struct parts take_apart(const char *stored, bool is_link, struct arena *arena) {
    struct parts parts = {0};
    parts.escapes = is_slash(stored[0]) || (isalpha((uint8_t)stored[0]) && stored[1] == ':');
    for (const char *next = stored; *next;) {
        size_t size = strcspn(next, "/\\");
        const char *part = arena_copy(arena, next, size);
        parts.escapes = parts.escapes || strcmp(part, "..") == 0;
        parts.is_stray = parts.is_stray || bundle_is_stray(part, next[size] || is_link);
        if (size > 0 && strcmp(part, ".") != 0) {
            buffer_format(&parts.name, "%s%s", parts.name.size > 0 ? "/" : "", part);
        }
        next += size + is_slash(next[size]);
    }
    return parts;
}

static const char *flaw_of(const zip_stat_t *status, bool is_link) {
    if (is_link) {
        return "is a link, which a zip may not hold; put a copy in its place";
    }
    return status->encryption_method == ZIP_EM_NONE
               ? NULL
               : "is encrypted; make the zip again without a password";
}

// libzip gives names as UTF-8, which it tells from CP437 even where the zip does not say.
static bool list_entry(struct bundle *bundle, zip_uint64_t index, struct arena *scratch,
                       struct error *error) {
    zip_stat_t status;
    zip_uint32_t attributes = 0;
    if (zip_stat_index(bundle->zip, index, ZIP_FL_ENC_GUESS, &status) != 0 ||
        zip_file_get_external_attributes(bundle->zip, index, 0, NULL, &attributes) != 0) {
        return error_set(error, ERROR_DAMAGED, "cannot open %s: %s", bundle->path,
                         zip_strerror(bundle->zip));
    }
    const char *stored = status.name;
    mode_t mode = attributes >> UNIX_MODE_SHIFT;
    bool is_folder = !stored[0] || is_slash(stored[strlen(stored) - 1]) ||
                     (status.size == 0 && (S_ISDIR(mode) || attributes & DOS_FOLDER));
    struct parts parts = take_apart(stored, S_ISLNK(mode), scratch);
    bool escapes = parts.escapes && strcmp(stored, "/") != 0; // Some tools list the zip's own root.
    if (!escapes && !is_folder && !parts.is_stray && parts.name.size > 0) {
        bundle_add(bundle, (struct bundle_file){
                               .name = arena_string(&bundle->arena, buffer_string(&parts.name)),
                               .size = status.size,
                               .index = index,
                               .flaw = flaw_of(&status, S_ISLNK(mode)),
                           });
    }
    bundle->has_strays = bundle->has_strays || parts.is_stray;
    buffer_free(&parts.name);
    return !escapes || error_set(error, ERROR_REFUSED, "%s: the path %s leaves the bot's folder",
                                 bundle->path, stored);
}

static bool open_zip(struct bundle *bundle, struct error *error) {
    if (disk_size_of(bundle->path) > BUNDLE_MAX_ZIP_SIZE) {
        return error_set(error, ERROR_VALUE, "%s is larger than the limit of %d MiB", bundle->path,
                         BUNDLE_MAX_ZIP_SIZE >> 20);
    }
    int code = ZIP_ER_OK;
    bundle->zip = zip_open(bundle->path, ZIP_RDONLY, &code);
    if (!bundle->zip) {
        zip_error_t cause;
        zip_error_init_with_code(&cause, code);
        error_set(error, ERROR_DAMAGED, "cannot open %s: %s", bundle->path,
                  code == ZIP_ER_NOZIP ? "it is not a zip, or it was cut short"
                                       : zip_error_strerror(&cause));
        zip_error_fini(&cause);
    }
    return bundle->zip;
}

bool bundle_list_zip(struct bundle *bundle, struct error *error) {
    if (!open_zip(bundle, error)) {
        return false;
    }
    zip_int64_t count = zip_get_num_entries(bundle->zip, 0);
    bool listed = count <= BUNDLE_MAX_ZIP_ENTRIES ||
                  error_set(error, ERROR_VALUE, "%s has more than the limit of %d entries",
                            bundle->path, BUNDLE_MAX_ZIP_ENTRIES);
    struct arena scratch = {0};
    for (zip_int64_t i = 0; listed && i < count; i++) {
        listed = list_entry(bundle, (zip_uint64_t)i, &scratch, error);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return listed;
}

// Asking for one byte too many finds a size that lies, and makes libzip compare the checksum.
bool bundle_read_from_zip(const struct bundle *bundle, const struct bundle_file *file,
                          struct buffer *out, struct error *error) {
    zip_file_t *entry = zip_fopen_index(bundle->zip, file->index, 0);
    if (!entry) {
        return error_set(error, ERROR_DAMAGED, "%s: cannot unpack %s: %s", bundle->path, file->name,
                         zip_strerror(bundle->zip));
    }
    zip_int64_t size = 1;
    while (size > 0 && out->size <= file->size) {
        size_t left = file->size + 1 - out->size;
        size = zip_fread(entry, buffer_reserve(out, left), left);
        out->size += size > 0 ? (size_t)size : 0;
    }
    bool whole = size == 0 && out->size == file->size;
    if (!whole) {
        error_set(error, ERROR_DAMAGED, "%s: cannot unpack %s: %s", bundle->path, file->name,
                  out->size != file->size && size >= 0 ? "it is not of the size that the zip states"
                                                       : zip_file_strerror(entry));
    }
    zip_fclose(entry);
    return whole;
}
