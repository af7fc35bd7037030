#include "runner/stable.h"

#include "base/disk.h"
#include "runner/bot.h"

struct stall {
    const char *path;
    int memory_mib;
    struct launch launch;
};

void stable_close(struct stable *stable) {
    workshop_close(&stable->workshop);
    buffer_free(&stable->stalls);
    stable->is_stale = false;
}

struct terms stable_begin(struct stable *stable, const struct booking *booking) {
    if (stable->is_stale || BUFFER_COUNT(&stable->stalls, struct stall) > STABLE_MAX_BOTS) {
        stable_close(stable);
    }
    struct terms terms = {
        .turn_ms = booking->uploads.turn_ms,
        .bank_ms = TERMS_BANK_TURNS * booking->uploads.turn_ms,
        .start_ms = TERMS_START_MS,
        .confined = true,
        .limits = PLAY_LIMITS,
        .hidden = stable->hidden,
    };
    terms.limits.memory_mib = booking->uploads.memory_mib;
    return terms;
}

// With no memory, any will do.
static const struct stall *find_stall(const struct stable *stable, const char *path,
                                      int memory_mib) {
    const struct stall *stalls = BUFFER_ITEMS(&stable->stalls, struct stall);
    for (size_t i = 0; i < BUFFER_COUNT(&stable->stalls, struct stall); i++) {
        if ((!memory_mib || stalls[i].memory_mib == memory_mib) &&
            strcmp(stalls[i].path, path) == 0) {
            return &stalls[i];
        }
    }
    return NULL;
}

const char *stable_language(const struct stable *stable, const char *path) {
    const struct stall *stall = find_stall(stable, path, 0);
    return stall ? stall->launch.language : NULL;
}

static void miss_unbuilt(struct player *player, const fray_value *state) {
    (void)state;
    player_miss(player, "%s", (const char *)player->own);
}

// Whoever reads the message knows the file by its name alone.
static bool leave_unbuilt(struct player *player, const char *path, struct error *error) {
    static const struct player_kind UNBUILT_PLAYER = {.ask = miss_unbuilt};
    error_hide_folder(error, disk_folder_of(path, &player->arena));
    player->kind = &UNBUILT_PLAYER;
    player->own = arena_string(&player->arena, error->message);
    return false;
}

bool stable_prepare(struct stable *stable, struct player *player, const char *path,
                    const struct terms *terms, const struct rules *rules, struct log log,
                    struct error *error) {
    const struct stall *known = find_stall(stable, path, terms->limits.memory_mib);
    if (known && launch_is_contained(&known->launch) &&
        !image_exists(known->launch.confinement->image)) {
        stable->is_stale = true;
        known = NULL;
    }
    struct stall stall = known ? *known : (struct stall){0};
    struct build_order order = {.path = path,
                                .game = {rules->game->name, .schema = &rules->schema},
                                .confined = true,
                                .for_stranger = true,
                                .limits = terms->limits,
                                .hidden = terms->hidden};
    player_start(player, path, terms);
    stable->workshop.log = log;
    if (!known && !disk_is_file(path)) {
        return error_set(error, ERROR_SYSTEM, "the upload %s is missing", path);
    }
    if (!known && !build_bot(&stable->workshop, &order, &stall.launch, error)) {
        stable->is_stale |= error->code == ERROR_SYSTEM && engine_is_chosen();
        return error->code != ERROR_SYSTEM && leave_unbuilt(player, path, error);
    }
    if (!known) {
        stall.path = arena_string(&stable->workshop.arena, path);
        stall.memory_mib = terms->limits.memory_mib;
        buffer_append(&stable->stalls, &stall, sizeof stall);
    }
    player->kind = &SOURCE_PLAYER;
    bot_prepare(player, stall.launch);
    return true;
}
