#include "base/files_scripts.h"

#include <fts.h>

#include "base/files_private.h"
#include "base/text.h"

static const char ENDING[] = ".lua";

bool files_folder_has_scripts(const char *folder) {
    FTS *walk = fts_open((char *const[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    bool found = false;
    int seen = 0;
    for (FTSENT *entry; walk && !found && (entry = fts_read(walk));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else {
            found = text_ends_with(entry->fts_name, ENDING) || ++seen > FILES_MAX_SEARCHED;
        }
    }
    if (walk) {
        fts_close(walk);
    }
    return found;
}

static bool zip_has_scripts(const struct volume *volume) {
    struct buffer names = {0};
    bool found = false;
    volume_list_zip(volume, &names);
    for (size_t i = 0; !found && i < BUFFER_COUNT(&names, const char *); i++) {
        found = text_ends_with(BUFFER_ITEMS(&names, const char *)[i], ENDING);
    }
    buffer_free(&names);
    return found;
}

bool files_mounts_have_scripts(const struct files *files) {
    bool found = false;
    for (const struct mount *mount = files->mounts; mount && !found; mount = mount->next) {
        const char *folder = volume_folder(mount->volume);
        found = mount->volume != files->own &&
                (folder ? files_folder_has_scripts(folder) : zip_has_scripts(mount->volume));
    }
    return found;
}

void files_withhold_scripts(struct files *files) {
    files->withholds_scripts = true;
}
