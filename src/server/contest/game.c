// Finding the contest's game, and keeping up with it.
#include "server/contest/game.h"

#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/string_list.h"
#include "server/contest/game_private.h"
#include "server/contest/rater.h"

const char *game_folder(const struct contest *contest, struct arena *arena) {
    return arena_format(arena, "%s/" LIBRARY_UPLOADED, contest->folder);
}

// An upload is moved in before the last one is removed. Should both be left, either will do.
const char *game_uploaded_name(const struct contest *contest, struct arena *arena) {
    const char *file = disk_list(game_folder(contest, arena), arena)[0];
    return file ? arena_copy(arena, file, strcspn(file, ".")) : NULL;
}

bool game_is_uploaded(const struct contest *contest) {
    struct arena arena = {0};
    bool uploaded = game_uploaded_name(contest, &arena);
    arena_free(&arena);
    return uploaded;
}

void game_try_mods(struct contest *contest, const char *const *mods, library_found *found,
                   void *data) {
    struct arena arena = {0};
    struct library *library = contest->server->library;
    const char *uploaded = game_uploaded_name(contest, &arena);
    library_find_modded(library, uploaded ? uploaded : library_contest_name(library), mods, found,
                        data);
    arena_free(&arena);
}

struct search {
    struct contest *contest;
    library_found *found;
    void *data;
    const char *const *mods;
    struct arena arena;
};

// A mod that is being mended leaves the contest its last edition. But a contest that has no such
// edition does without its mods, or the admin could never change them.
static void hear_modded(void *data, struct edition *edition, const struct error *failure) {
    struct search *search = data;
    struct contest *contest = search->contest;
    bool has_last = contest->edition && !contest->is_taking_game &&
                    strings_equal(contest->edition->mods, search->mods);
    if (!strings_equal(search->mods, contest->settings.mods)) {
        game_find(contest, search->found, search->data);
    } else if (edition || !*search->mods || has_last || failure->code == ERROR_BUSY) {
        search->found(search->data, edition, failure);
    } else {
        contest->mods_misfit = *failure;
        game_try_mods(contest, (const char *const[]){NULL}, search->found, search->data);
    }
    arena_free(&search->arena);
    free(search);
}

void game_find(struct contest *contest, library_found *found, void *data) {
    struct search *search = memory_zeroed(sizeof *search);
    *search = (struct search){contest, found, .data = data};
    search->mods = strings_copy(contest->settings.mods, &search->arena);
    game_try_mods(contest, search->mods, hear_modded, search);
}

void game_adopt(struct contest *contest, struct edition *edition, const struct error *failure) {
    contest->mistake = failure ? *failure : (struct error){0};
    if (edition && strings_equal(edition->mods, contest->settings.mods)) {
        contest->mods_misfit = (struct error){0};
    }
    if (edition && edition != contest->edition) {
        edition_retain(edition);
        edition_release(contest->edition);
        contest->edition = edition;
        rater_attend(contest->rater);
    }
}

static void hear_look(void *data, struct edition *edition, const struct error *failure) {
    struct contest *contest = data;
    contest->is_looking = false;
    if (!contest->is_taking_game) {
        game_adopt(contest, edition, failure);
    }
}

void game_refresh(struct contest *contest) {
    if (!contest->is_looking) {
        contest->is_looking = true;
        game_find(contest, hear_look, contest);
    }
}

bool game_load(struct contest *contest, struct error *error) {
    game_refresh(contest);
    while (contest->is_looking) {
        uv_run(contest->server->loop, UV_RUN_ONCE);
    }
    bool uploaded = game_is_uploaded(contest);
    if (!contest->edition) {
        *error = contest->mistake;
        return uploaded ? error_prefix(error, "the uploaded game in %s does not load: ",
                                       game_folder(contest, &contest->arena))
                        : error_prefix(error, "--contest: ");
    }
    if (contest->mods_misfit.code) {
        server_log(contest->server, "the contest's mods are not in use: %s",
                   contest->mods_misfit.message);
    }
    if (uploaded) {
        server_log(contest->server, "the contest is in %s, which its admin has uploaded",
                   contest->edition->name);
    }
    return true;
}
