#include "cli/pem_file.h"

#include <unistd.h>

#include "base/disk.h"

enum {
    MAX_PEM_SIZE = 1 << 24
};

static const char HEADING[] = "-----BEGIN ";

// A pipe can be read only once, and so is left to the library.
bool pem_file_check(const char *flag, const char *path, struct error *error) {
    if (access(path, R_OK) != 0) {
        return error_system(error, "%s: cannot read %s", flag, path);
    }
    if (!disk_is_file(path) && !disk_is_folder(path)) {
        return true;
    }
    struct buffer text = {0};
    bool sound =
        (disk_read(path, MAX_PEM_SIZE, &text, error) || error_prefix(error, "%s: ", flag)) &&
        (strstr(buffer_string(&text), HEADING) ||
         error_set(error, ERROR_VALUE,
                   "%s: %s is not PEM in plain text; convert it from DER, or from UTF-16", flag,
                   path));
    buffer_free(&text);
    return sound;
}
