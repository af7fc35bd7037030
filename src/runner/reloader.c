#include "runner/reloader.h"

#include "assets/level_names.h"
#include "base/clock.h"
#include "base/files_revisions.h"
#include "match/addons/profile.h"
#include "runner/reviser.h"

static const struct incident RESTART = {.kind = INCIDENT_LEVEL};

#define FILES_IN(list) BUFFER_ITEMS(list, const struct file *)
#define FILE_COUNT(list) BUFFER_COUNT(list, const struct file *)

static struct match *match_of(const struct reloader *reloader) {
    return runner_match(reloader->attendance->runner);
}

static struct files *files_of(const struct reloader *reloader) {
    return match_setup(match_of(reloader))->rules->files;
}

void reloader_free(struct reloader *reloader) {
    buffer_free(&reloader->watched.paths);
}

void reloader_order(struct reloader *reloader, enum reload wish) {
    reloader->due = wish > reloader->due ? wish : reloader->due;
    reloader->attendance->due_tick = match_tick(match_of(reloader)) + 1;
}

static const struct file *file_after(const struct reloader *reloader, const struct file *file) {
    return file ? file->next : files_first(files_of(reloader));
}

// Watches the scripts that have been read since the last time, and lists those that have changed.
static void watch_more(struct reloader *reloader, struct buffer *changed) {
    for (const struct file *file = file_after(reloader, reloader->last_watched); file;
         file = file->next) {
        if (file_is_script(file) &&
            !files_is_current(files_of(reloader), file, &reloader->watched) && changed) {
            buffer_append(changed, (const void *)&file, sizeof(struct file *));
        }
        reloader->last_watched = file;
    }
}

// Looking for the map leaves the footprints of its folder, in which a script may yet appear.
static void watch_afresh(struct reloader *reloader, struct buffer *changed) {
    struct files *files = files_of(reloader);
    reloader->watched.paths.size = 0;
    reloader->watched.stamp = 0;
    reloader->last_watched = NULL;
    files_turn_to_originals(files);
    files_refresh(files, &reloader->watched);
    files_spelling(files, level_file_of(files, match_level_name(match_of(reloader))));
    files_refresh(files, NULL);
    watch_more(reloader, changed);
}

void reloader_follow(struct reloader *reloader) {
    reloader->follows = match_level_name(match_of(reloader));
    if (reloader->follows) {
        watch_afresh(reloader, NULL);
    }
}

int64_t reloader_work(struct reloader *reloader) {
    if (!reloader->follows) {
        return CLOCK_NEVER;
    }
    if (clock_now() >= reloader->deadline) {
        watch_more(reloader, NULL);
        uint64_t stamp = footprints_stamp_now(&reloader->watched);
        if (stamp == reloader->last_stamp && stamp != reloader->watched.stamp) {
            reloader_order(reloader, RELOAD_IF_CHANGED);
        }
        reloader->last_stamp = stamp;
        reloader->deadline = clock_now() + REVISER_POLL_MS * CLOCK_MILLISECOND;
    }
    return reloader->deadline;
}

static void set_outdated(const struct buffer *list, bool outdated) {
    for (size_t i = 0; i < FILE_COUNT(list); i++) {
        file_set_outdated(FILES_IN(list)[i], outdated);
    }
}

// The copy needs the old files to be made. Afterwards they are outdated, however it has fared.
static bool rehearse(struct reloader *reloader, const struct buffer *changed, struct error *error) {
    struct match *copy = match_copy_for_rehearsal(match_of(reloader));
    set_outdated(changed, true);
    if (copy) {
        incident_apply(copy, &RESTART);
    }
    const struct error *failure = match_failure(copy ? copy : match_of(reloader));
    const char *fault = failure ? failure->message : match_script_fault(copy);
    bool sound = !fault || error_set(error, ERROR_GAME, "%s", fault);
    match_free(copy);
    return sound;
}

static void list_scripts_after(const struct reloader *reloader, const struct file *last,
                               struct buffer *list) {
    for (const struct file *file = file_after(reloader, last); file; file = file->next) {
        if (file_is_script(file)) {
            buffer_append(list, (const void *)&file, sizeof(struct file *));
        }
    }
}

static void tell(const struct reloader *reloader, enum note_kind kind, const char *text) {
    const struct cast *cast = reloader->attendance->cast;
    note_write(cast->outbox, &(struct note){kind, cast->slot, .number = reloader->follows,
                                            .payload = span_of(text)});
}

static void reload(struct reloader *reloader, bool ordered) {
    struct buffer changed = {0};
    struct buffer fresh = {0};
    struct error error = {0};
    watch_afresh(reloader, &changed);
    bool sound = rehearse(reloader, &changed, &error);
    list_scripts_after(reloader, reloader->last_watched, &fresh);
    watch_more(reloader, NULL);

    bool wanted = ordered || changed.size > 0 || fresh.size > 0;
    if (sound && wanted) {
        runner_queue(reloader->attendance->runner, &RESTART);
        tell(reloader, NOTE_REMARK, "the scripts are reloaded");
    } else {
        set_outdated(&fresh, true);
        set_outdated(&changed, false);
    }
    tell(reloader, NOTE_RELOAD, wanted ? error.message : "");
    buffer_free(&changed);
    buffer_free(&fresh);
}

void reloader_act(struct reloader *reloader) {
    if (reloader->due == RELOAD_NONE || match_failure(match_of(reloader))) {
        return;
    }
    if (match_level_name(match_of(reloader))) {
        reload(reloader, reloader->due == RELOAD_ORDERED);
    } else {
        tell(reloader, NOTE_RELOAD, "the match has no level to start again");
    }
    reloader->due = RELOAD_NONE;
}
