#include "runner/reviser.h"

#include "assets/level_names.h"
#include "base/clock.h"

static void tell(const struct cast *cast, enum note_kind kind, struct span text) {
    note_write(cast->outbox, &(struct note){kind, cast->slot, .payload = text});
}

static bool is_games_warning(const struct remark *remark) {
    struct span lead = span_of("warning: ");
    return remark->seat == LOG_GAME_SEAT && remark->text.size > lead.size &&
           memcmp(remark->text.bytes, lead.bytes, lead.size) == 0;
}

static void hear_remark(void *data, const struct remark *remark) {
    const struct cast *cast = data;
    if (remark->by_script || (cast->booking->revised && is_games_warning(remark))) {
        tell(cast, NOTE_REMARK, remark->text);
    }
}

struct console reviser_console(struct cast *cast) {
    return (struct console){hear_remark, cast};
}

static struct match *match_of(const struct reviser *reviser) {
    return runner_match(reviser->attendance->runner);
}

static const struct rules *rules_of(const struct reviser *reviser) {
    return match_setup(match_of(reviser))->rules;
}

// A save may have come between the reading of the level and that of its look.
static void watch(struct reviser *reviser, const struct asset *level) {
    const struct footprints *footprints = catalog_footprints(level);
    reviser->watched.paths.size = 0;
    buffer_append(&reviser->watched.paths, footprints->paths.bytes, footprints->paths.size);
    reviser->watched.stamp = level->look_failure ? reviser->last_stamp : footprints->stamp;
}

void reviser_start(struct reviser *reviser, struct attendance *attendance) {
    const struct match *match = runner_match(attendance->runner);
    const char *name = match_level_name(match);
    if (name && files_is_spatial(name)) {
        struct catalog *catalog = match_setup(match)->rules->catalog;
        const struct asset *level = catalog_find(catalog, ASSET_LEVEL, name);
        *reviser = (struct reviser){attendance, level, level, .number = 2};
        catalog_show(catalog, level);
        watch(reviser, level);
    }
}

void reviser_free(struct reviser *reviser) {
    buffer_free(&reviser->outdated);
    buffer_free(&reviser->watched.paths);
    arena_free(&reviser->arena);
}

// It takes the first number that neither an earlier save nor a savegame has used.
static const struct asset *read_revision(struct reviser *reviser) {
    const struct rules *rules = rules_of(reviser);
    const char *file = level_file_of(rules->files, reviser->first->name);
    arena_reset(&reviser->arena);
    const char *name = level_name_revision(file, reviser->number, &reviser->arena);
    while (files_is_noted(rules->files, name)) {
        name = level_name_revision(file, ++reviser->number, &reviser->arena);
    }
    files_refresh(rules->files, NULL);
    const struct asset *level = catalog_find(rules->catalog, ASSET_LEVEL, name);
    catalog_show(rules->catalog, level);
    return level;
}

static bool are_alike(const struct asset *one, const struct asset *other) {
    return one->sources[0]->hash == other->sources[0]->hash && strcmp(one->json, other->json) == 0;
}

// Returns whether the match is to move to it. If it is only unchanged, the error stays empty.
static bool judge(struct reviser *reviser, const struct asset *level, struct error *error) {
    if (level->failure) {
        return error_set(error, ERROR_VALUE, "%s", level->failure);
    }
    watch(reviser, level);
    if (level->look_failure) {
        return error_set(error, ERROR_VALUE, "%s", level->look_failure);
    }
    // The game may refuse what the reader has not.
    return !are_alike(level, reviser->newest) &&
           incident_rehearse(match_of(reviser),
                             &(struct incident){INCIDENT_LEVEL, .name = level->name}, error);
}

static void revise(struct reviser *reviser) {
    const struct cast *cast = reviser->attendance->cast;
    const struct asset *level = read_revision(reviser);
    struct error error = {0};
    if (!judge(reviser, level, &error)) {
        catalog_discard(rules_of(reviser)->catalog, level);
    } else {
        if (reviser->newest != reviser->first) {
            buffer_append(&reviser->outdated, (const void *)&reviser->newest,
                          sizeof(struct asset *));
        }
        reviser->newest = level;
        reviser->number++;
        tell(cast, NOTE_REMARK,
             span_of(arena_format(&reviser->arena, "the save is now played, as %s", level->name)));
    }
    tell(cast, NOTE_NOTICE, span_of(error.message));
}

static void retire_outdated(struct reviser *reviser) {
    for (size_t i = 0; i < BUFFER_COUNT(&reviser->outdated, const struct asset *); i++) {
        catalog_retire(rules_of(reviser)->catalog,
                       BUFFER_ITEMS(&reviser->outdated, const struct asset *)[i]);
    }
    reviser->outdated.size = 0;
}

// The game may be on another map for now. A room that nobody is in takes one step for it.
static void bring_up_to_date(struct reviser *reviser) {
    const struct files *files = rules_of(reviser)->files;
    const char *current = match_level_name(match_of(reviser));
    const char *newest = reviser->newest->name;
    uint32_t tick = match_tick(match_of(reviser));
    if (tick < reviser->queued_until) {
        return;
    }
    if (strcmp(current, newest) == 0) {
        retire_outdated(reviser);
    } else if (strcmp(level_file_of(files, current), level_file_of(files, newest)) == 0) {
        runner_queue(reviser->attendance->runner,
                     &(struct incident){INCIDENT_LEVEL, .name = newest});
        reviser->queued_until = reviser->attendance->due_tick = tick + 1;
    }
}

int64_t reviser_work(struct reviser *reviser) {
    if (!reviser->attendance) {
        return CLOCK_NEVER;
    }
    if (clock_now() >= reviser->deadline) {
        uint64_t stamp = footprints_stamp_now(&reviser->watched);
        bool has_rested = stamp == reviser->last_stamp;
        reviser->last_stamp = stamp;
        if (has_rested && stamp != reviser->watched.stamp) {
            reviser->watched.stamp = stamp;
            revise(reviser);
        }
        bring_up_to_date(reviser);
        reviser->deadline = clock_now() + REVISER_POLL_MS * CLOCK_MILLISECOND;
    }
    return reviser->deadline;
}
