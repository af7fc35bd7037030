#include "cli/templates.h"

#include <unistd.h>

#include "base/disk.h"
#include "base/places.h"
#include "cli/output.h"

bool templates_make_room(const struct template *list, const char *folder, struct arena *arena,
                         struct error *error) {
    for (; list->source; list++) {
        const char *path = arena_format(arena, "%s/%s", folder, list->copy);
        if (access(path, F_OK) == 0) {
            return error_set(error, ERROR_REFUSED, "%s already exists; choose another folder",
                             path);
        }
    }
    return disk_make_folder(folder, error);
}

static void fill_in(struct buffer *out, const char *text, const char *const *words) {
    while (*text) {
        const char *const *word = words;
        while (*word && strncmp(text, *word, strlen(*word)) != 0) {
            word += 2;
        }
        if (*word) {
            buffer_text(out, word[1]);
            text += strlen(*word);
        } else {
            buffer_byte(out, (uint8_t)*text++);
        }
    }
}

bool templates_copy(const struct template *list, const char *folder, const char *const *words,
                    struct arena *arena, struct error *error) {
    bool copied = true;
    for (; copied && list->source; list++) {
        const char *path = arena_format(arena, "%s/%s", folder, list->copy);
        struct buffer text = {0};
        struct buffer copy = {0};
        copied = disk_read(places_shared(arena, list->source), DISK_MAX_FILE_SIZE, &text, error);
        fill_in(&copy, buffer_string(&text), words);
        copied = copied && disk_make_folder(disk_folder_of(path, arena), error) &&
                 disk_write(path, buffer_span(&copy), error);
        buffer_free(&text);
        buffer_free(&copy);
    }
    return copied;
}

void templates_remove(const struct template *list, const char *folder, struct arena *arena) {
    for (; list->source; list++) {
        unlink(arena_format(arena, "%s/%s", folder, list->copy));
    }
}

const char *templates_path_to(const char *folder, struct arena *arena) {
    bool is_path = strchr(folder, '/') || folder[0] == '.';
    return output_quote(is_path ? folder : arena_format(arena, "./%s", folder), arena);
}
