#include "base/files_reach.h"

#include <fts.h>
#include <stdlib.h>
#include <strings.h>

#include "base/disk.h"
#include "base/files_private.h"
#include "base/files_scripts.h"
#include "base/text.h"

static const char ENDING[] = ".lua";

struct search {
    const char *first; // A level, or NULL.
    const char *aside;
    struct arena *arena;
    struct buffer levels, strays; // const char *. The second are scripts that are no mod's own.
    struct buffer found;          // struct reachable.
};

#define NAMES(buffer) BUFFER_ITEMS(buffer, const char *)
#define NAME_COUNT(buffer) BUFFER_COUNT(buffer, const char *)

static void add_name(struct buffer *names, const char *name) {
    buffer_append(names, (const void *)&name, sizeof name);
}

static void add_found(struct search *search, const char *name, bool certain) {
    buffer_append(&search->found, &(struct reachable){name, certain}, sizeof(struct reachable));
}

static bool begins_with(const char *name, const char *start) {
    return strncasecmp(name, start, strlen(start)) == 0;
}

static bool is_near(const char *script, const char *level) {
    return strncasecmp(script, level, (size_t)(disk_name_of(level) - level)) == 0;
}

// The endings of levels and of scripts are equally long.
static bool is_named_after(const char *script, const char *level) {
    return strlen(script) == strlen(level) &&
           strncasecmp(script, level, strlen(script) - strlen(ENDING)) == 0;
}

static void sort_file(struct search *search, const struct mount *mount, const char *name) {
    if (begins_with(name, "mods/") || begins_with(name, search->aside) || name[0] == '.' ||
        strstr(name, "/.")) {
        return;
    }
    if (files_is_spatial(name) || files_is_tiled(name)) {
        add_name(&search->levels, arena_string(search->arena, name));
    } else if (text_ends_with(name, ENDING) && mount->mod && !begins_with(name, "maps/")) {
        add_found(search, arena_format(search->arena, "@%s/%s", mount->mod, name), true);
    } else if (text_ends_with(name, ENDING) && strcmp(name, "game.lua") != 0) {
        add_name(&search->strays, arena_string(search->arena, name));
    }
}

static bool may_hold_scripts(const struct search *search, const char *top_folder) {
    const char *first = search->first;
    return strcasecmp(top_folder, "maps") == 0 ||
           (first && begins_with(first, top_folder) && first[strlen(top_folder)] == '/');
}

static void search_folder(struct search *search, const struct mount *mount, bool whole) {
    const char *root = volume_folder(mount->volume);
    FTS *walk = fts_open((char *const[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    int seen = 0;
    for (FTSENT *entry; walk && seen++ < FILES_MAX_SEARCHED && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D && entry->fts_level > 0 &&
            (entry->fts_name[0] == '.' ||
             (entry->fts_level == 1 && !whole && !may_hold_scripts(search, entry->fts_name)))) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL) {
            sort_file(search, mount, entry->fts_path + strlen(root) + 1);
        }
    }
    if (walk) {
        fts_close(walk);
    }
}

static void search_zip(struct search *search, const struct mount *mount) {
    struct buffer names = {0};
    volume_list_zip(mount->volume, &names);
    for (size_t i = 0; i < NAME_COUNT(&names); i++) {
        sort_file(search, mount, NAMES(&names)[i]);
    }
    buffer_free(&names);
}

static void place_stray(struct search *search, const char *script) {
    bool near = begins_with(script, "maps/");
    bool certain = search->first && is_named_after(script, search->first);
    for (size_t i = 0; i < NAME_COUNT(&search->levels); i++) {
        near = near || is_near(script, NAMES(&search->levels)[i]);
        certain = certain || (!search->first && is_named_after(script, NAMES(&search->levels)[i]));
    }
    if (near || certain) {
        add_found(search, arena_format(search->arena, FILES_BESIDE_MAP "%s", script), certain);
    }
}

static int compare_reachables(const void *first, const void *second) {
    return strcasecmp(files_title(((const struct reachable *)first)->name),
                      files_title(((const struct reachable *)second)->name));
}

const struct reachable *files_list_reachable(const struct files *files, const char *level,
                                             const char *aside, struct arena *arena) {
    struct search search = {level, aside, arena, .found = {0}};
    for (const struct mount *mount = files->mounts; mount; mount = mount->next) {
        if (mount->form == MOD_LONE) {
            add_found(&search, arena_format(arena, "@%s/%s%s", mount->mod, mount->mod, ENDING),
                      true);
        } else if (volume_folder(mount->volume)) {
            search_folder(&search, mount, mount->mod || mount->volume == files->own);
        } else {
            search_zip(&search, mount);
        }
    }
    for (size_t i = 0; i < NAME_COUNT(&search.strays); i++) {
        place_stray(&search, NAMES(&search.strays)[i]);
    }
    size_t count = BUFFER_COUNT(&search.found, struct reachable);
    add_found(&search, NULL, false);
    struct reachable *all = (void *)arena_copy(arena, search.found.bytes, search.found.size);
    qsort(all, count, sizeof *all, compare_reachables);
    buffer_free(&search.levels);
    buffer_free(&search.strays);
    buffer_free(&search.found);
    return all;
}
