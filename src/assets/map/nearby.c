#include "assets/map/nearby.h"

enum {
    MAX_PATH_STEPS = 8 // Of a WAD's path, from its end.
};

static const char *const WAD_FOLDERS[] = {"", "textures/", "wads/", "gfx/", NULL};

const char *nearby_file(const struct draft *draft, const char *const *subfolders,
                        const char *name) {
    const char *map = draft->reading->name;
    struct buffer path = {0};
    const char *found = NULL;
    for (size_t size = strlen(map) + 1; !found && size-- > 0;) {
        bool is_folder = size == 0 || map[size - 1] == '/';
        for (const char *const *subfolder = subfolders; is_folder && !found && *subfolder;
             subfolder++) {
            path.size = 0;
            buffer_append(&path, map, size);
            buffer_text(&path, *subfolder);
            buffer_text(&path, name);
            found = files_spelling(draft->reading->files, buffer_string(&path));
        }
    }
    buffer_free(&path);
    return found;
}

const char *nearby_wad(struct draft *draft, const char *path) {
    const char *end = asset_path_beside(&draft->scratch, draft->reading->name, path);
    const char *found = files_spelling(draft->reading->files, end);
    int steps = 0;
    for (const char *at = end; *at; at++) {
        steps += *at == '/';
    }
    for (; !found && steps > 0; steps--) {
        end = strchr(end, '/') + 1;
        found = steps <= MAX_PATH_STEPS ? nearby_file(draft, WAD_FOLDERS, end) : NULL;
    }
    return found ? found : nearby_file(draft, WAD_FOLDERS, end);
}
