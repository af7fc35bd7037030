// Replacing the contest's game with a zip, once `fray check` has passed it.
#include "server/contest/game_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/text.h"
#include "server/chores.h"
#include "server/contest/locker.h"
#include "server/maps.h"

enum {
    MAX_REPORT_SIZE = 1 << 20
};

struct intake {
    struct contest *contest;
    game_taken *taken;
    void *data;
    const char *draft; // In a hidden folder, where the library does not look.
    const char *report;
    const char *previous, *spare; // The last upload's place, and a link to it beside the draft.
    struct arena arena;
};

static void conclude(struct intake *intake, const struct error *failure) {
    struct error error = failure ? *failure : (struct error){0};
    error_hide_folder(&error, disk_folder_of(intake->draft, &intake->arena));
    disk_remove(disk_folder_of(intake->draft, &intake->arena));
    intake->contest->is_taking_game = false;
    intake->taken(intake->data, intake->report, failure ? &error : NULL);
    arena_free(&intake->arena);
    free(intake);
}

static void hear_edition(void *data, struct edition *edition, const struct error *failure) {
    struct intake *intake = data;
    game_adopt(intake->contest, edition, failure);
    conclude(intake, failure);
}

// All but the one of this name, which may be NULL.
static void remove_others(struct intake *intake, const char *kept) {
    const char *folder = game_folder(intake->contest, &intake->arena);
    for (const char *const *name = disk_list(folder, &intake->arena); *name; name++) {
        if (!kept || strcmp(*name, kept) != 0) {
            disk_remove(arena_format(&intake->arena, "%s/%s", folder, *name));
        }
    }
}

// A game can pass its check and yet be more than a server takes.
static void hear_newcomer(void *data, struct edition *edition, const struct error *failure) {
    struct intake *intake = data;
    if (edition) {
        hear_edition(intake, edition, NULL);
        return;
    }
    struct error error = *failure;
    error.code = error.code == ERROR_BUSY ? ERROR_BUSY : ERROR_VALUE;
    error_prefix(&error, "the game was not taken: ");
    bool is_back = intake->previous && rename(intake->spare, intake->previous) == 0;
    remove_others(intake, is_back ? disk_name_of(intake->previous) : NULL);
    conclude(intake, &error);
}

static bool spare_previous(struct intake *intake) {
    struct arena *arena = &intake->arena;
    const char *name = game_uploaded_name(intake->contest, arena);
    if (!name) {
        return true;
    }
    intake->previous = arena_format(arena, "%s/%s.zip", game_folder(intake->contest, arena), name);
    intake->spare = arena_format(arena, "%s/previous", disk_folder_of(intake->draft, arena));
    return link(intake->previous, intake->spare) == 0;
}

// The last line of a report that passes starts with the game's name.
static bool move_in(struct intake *intake, struct error *error) {
    struct arena *arena = &intake->arena;
    const char *line = memrchr(intake->report, '\n', strlen(intake->report) - 1);
    line = line ? line + 1 : intake->report;
    const char *name = arena_format(arena, "%.*s.zip", (int)strcspn(line, " /."), line);
    const char *path = arena_format(arena, "%s/%s", game_folder(intake->contest, arena), name);
    if (!spare_previous(intake) || rename(intake->draft, path) != 0) {
        return error_system(error, "cannot keep the game");
    }
    remove_others(intake, name);
    return true;
}

static void hear_check(void *data, struct span output, const struct error *failure) {
    struct intake *intake = data;
    char *report = arena_copy(&intake->arena, output.bytes, output.size);
    text_mend(report, output.size);
    intake->report = report;
    struct error error;
    if (!failure && *report && move_in(intake, &error)) {
        game_find(intake->contest, hear_newcomer, intake);
        return;
    }
    if (failure || !*report) {
        const char *finding = strstr(report, "FAILED");
        error_set(&error, failure && failure->code == ERROR_BUSY ? ERROR_BUSY : ERROR_VALUE,
                  "the game was not taken: %s%s%s", failure ? failure->message : "it ended early",
                  finding ? "\n" : "", finding ? finding : "");
    }
    conclude(intake, &error);
}

static struct intake *begin(struct contest *contest, game_taken *taken, void *data) {
    if (contest->is_taking_game) {
        taken(data, "", &(struct error){ERROR_REFUSED, "another game is being checked"});
        return NULL;
    }
    struct intake *intake = memory_zeroed(sizeof *intake);
    *intake = (struct intake){contest, taken, data, .report = ""};
    intake->draft =
        arena_format(&intake->arena, "%s/.draft/game.zip", game_folder(contest, &intake->arena));
    contest->is_taking_game = true;
    return intake;
}

void game_take_upload(struct contest *contest, struct span zip, game_taken *taken, void *data) {
    struct intake *intake = begin(contest, taken, data);
    struct error error;
    if (!intake) {
        return;
    }
    if (!locker_check_room(contest, (int64_t)zip.size, &error) ||
        !locker_write(intake->draft, zip, &error)) {
        conclude(intake, &error);
        return;
    }
    struct arena arena = {0};
    const char *const *arguments = FRAY_STRINGS("internal", "check", intake->draft);
    chores_run(
        contest->server->chores,
        &(struct chore){.arguments = maps_add_mounts(contest->server, arguments, NULL, &arena),
                        .most_output = MAX_REPORT_SIZE,
                        .limit_ms = GAME_CHECK_SECONDS * 1000,
                        .done = hear_check,
                        .data = intake});
    arena_free(&arena);
}

void game_drop_upload(struct contest *contest, game_taken *taken, void *data) {
    struct intake *intake = begin(contest, taken, data);
    if (intake) {
        remove_others(intake, NULL);
        game_find(contest, hear_edition, intake);
    }
}
