#include "server/preview.h"

#include <sys/mman.h>
#include <unistd.h>

#include "assets/picture.h"
#include "base/memory.h"
#include "match/options.h"
#include "replay/replay.h"
#include "runner/runner.h"
#include "scene/changes.h"

enum {
    PREVIEW_SEATS = 4,
    PREVIEW_TICKS = 160,
    REAL_TIME_TICKS = 1600, // Such a game has hardly begun after PREVIEW_TICKS.
    ENOUGH_TICKS = 30,
};

static const char *const COVERS[] = {"cover.png", "cover.jpg", "cover.webp"};
static const char *const SEEDS[] = {"1", "2", "3", "4", "5", "6"};

static int choose_seat_count(const fray_game *game) {
    int least = game->players.min > game->teams ? game->players.min : game->teams;
    int wanted = least > PREVIEW_SEATS ? least : PREVIEW_SEATS;
    return wanted < game->players.max ? wanted : game->players.max;
}

// The first of the seeds to give a match that is long enough, or else the best.
static const char *choose_seed(struct runner *runner) {
    const char *best = NULL;
    uint32_t most_ticks = 0;
    for (size_t i = 0; i < COUNT_OF(SEEDS) && most_ticks < ENOUGH_TICKS; i++) {
        runner_play(runner, (struct fixture){.seed = SEEDS[i]});
        if (!best || runner_result(runner)->ticks > most_ticks) {
            best = SEEDS[i];
            most_ticks = runner_result(runner)->ticks;
        }
    }
    return best;
}

// A match that goes wrong will do, if it has drawn anything.
static bool record(const struct game *game, const char *path, uint32_t *ticks, struct arena *arena,
                   struct error *error) {
    const struct rules *rules = &game->rules;
    const char *names[FRAY_MAX_SEATS];
    for (int i = 0; i < FRAY_MAX_SEATS; i++) {
        names[i] = "house";
    }
    uint32_t length = rules->game->tick_rate ? REAL_TIME_TICKS : PREVIEW_TICKS;
    fray_value options;
    // Anyone may ask for a preview, so a mod's default may not elevate its scripts.
    const char *settings[] = {rules->scripting_option >= 0 ? "scripting=sandboxed" : NULL, NULL};
    struct plan plan = {
        .game = game,
        .options = &options,
        .player_names = names,
        .seat_count = choose_seat_count(rules->game),
        .max_ticks = rules->max_ticks < length ? rules->max_ticks : length,
    };
    struct runner *runner = options_from_settings(rules, NULL, settings, arena, &options, error)
                                ? runner_create(&plan, error)
                                : NULL;
    if (!runner) {
        return false;
    }
    runner_play(runner, (struct fixture){.seed = choose_seed(runner), .replay_path = path});
    const struct result *result = runner_result(runner);
    *ticks = result->ticks;
    bool drawn = result->end != END_ABORTED || result->ticks > 0 ||
                 error_set(error, ERROR_GAME, "%s", result->reason);
    runner_free(runner);
    return drawn;
}

static uint32_t count_visible(const struct scene *scene) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene_count(scene); i++) {
        count += scene_at(scene, i)->numbers[SCENE_KIND] != SCENE_AREA;
    }
    return count;
}

// The start of a match is bare and its end gives the result away, so the moment is the fullest
// between them, and the latest of equals.
static void write_moment(struct buffer *out, struct replay *replay, uint32_t ticks,
                         const char *asset_prefix) {
    size_t start = out->size;
    uint32_t most_items = 0;
    for (enum record record; (record = replay_next(replay)) != RECORD_NONE;) {
        const struct scene *scene = views_now(&replay->views, 0);
        bool is_early = replay->tick < ticks / 3 && out->size > start;
        if (record != RECORD_FRAME || is_early || replay->tick > ticks * 3 / 4) {
            continue;
        }
        if (replay->tick <= ticks / 3 || count_visible(scene) >= most_items) {
            most_items = count_visible(scene);
            out->size = start;
            buffer_format(out, "{\"index\":0,\"tick\":%u", replay->tick);
            cues_write_member(out, buffer_span(&replay->views.lasting), 0, asset_prefix);
            changes_write_members(out, &(struct scene){0}, scene, asset_prefix);
            buffer_byte(out, '}');
        }
    }
}

static bool write_cover(struct buffer *out, struct files *files, const char *name,
                        const char *asset_prefix, struct error *error) {
    const struct file *file = files_read(files, name, FILE_ASSET, error);
    uint32_t width;
    uint32_t height;
    if (!file || !picture_measure(file->content, &width, &height)) {
        return file && error_set(error, ERROR_GAME, "%s is no picture", name);
    }
    struct scene scene = {.stage = {(int32_t)width * SCENE_UNIT, (int32_t)height * SCENE_UNIT, 0}};
    struct scene_item cover = SCENE_BLANK_ITEM;
    cover.texts[SCENE_ID] = cover.texts[SCENE_CONTENT] = name;
    cover.numbers[SCENE_KIND] = SCENE_ASSET;
    cover.numbers[SCENE_COLOR] = (int32_t)UINT32_MAX; // No tint.
    cover.numbers[SCENE_WIDTH] = scene.stage.columns;
    cover.numbers[SCENE_HEIGHT] = scene.stage.rows;
    scene_add(&scene, &cover, error);
    buffer_text(out, "{\"index\":0,\"tick\":0");
    changes_write_members(out, &(struct scene){0}, &scene, asset_prefix);
    buffer_byte(out, '}');
    scene_free(&scene);
    return true;
}

bool preview_write(struct buffer *out, const struct game *game, const char *asset_prefix,
                   struct error *error) {
    for (size_t i = 0; i < COUNT_OF(COVERS); i++) {
        if (files_has(game->files, COVERS[i])) {
            return write_cover(out, game->files, COVERS[i], asset_prefix, error);
        }
    }
    int file = memfd_create("preview", MFD_CLOEXEC);
    if (file < 0) {
        return error_system(error, "cannot make a file in memory");
    }
    struct arena arena = {0};
    const char *path = arena_format(&arena, "/proc/self/fd/%d", file);
    uint32_t ticks;
    struct replay *replay =
        record(game, path, &ticks, &arena, error) ? replay_open(path, error) : NULL;
    size_t start = out->size;
    if (replay) {
        write_moment(out, replay, ticks, asset_prefix);
    }
    bool written =
        replay && (out->size > start || error_set(error, ERROR_GAME, "its match has no picture"));
    replay_free(replay);
    arena_free(&arena);
    close(file);
    return written;
}
