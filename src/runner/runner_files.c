// The files of a match: its replay, its trace and its savegame.
#include "runner/runner_private.h"

#include <fcntl.h>

#include "base/disk.h"
#include "base/files_mods.h"
#include "base/replacement.h"
#include "match/checkpoint.h"
#include "match/options.h"
#include "runner/trace.h"

enum {
    TRACE_FLUSH_SIZE = 1 << 16
};

static void keep_failure(struct runner *runner, const struct error *error) {
    if (runner->failure.code == ERROR_NONE) {
        runner->failure = *error;
    }
}

static struct recorder *open_replay_file(struct runner *runner,
                                         const struct replay_header *header) {
    const char *path = runner->fixture.replay_path;
    struct error error;
    if (!replacement_begin(path, &error)) {
        keep_failure(runner, &error);
        return NULL;
    }
    struct recorder *recorder = recorder_open(path, header, runner->match, &error);
    if (!recorder) {
        keep_failure(runner, &error);
        replacement_end(path, false);
    }
    return recorder;
}

void runner_open_replay(struct runner *runner) {
    const struct plan *plan = &runner->plan;
    struct arena arena = {0};
    const char *names[FRAY_MAX_SEATS];
    for (int seat = 1; seat <= plan->seat_count; seat++) {
        names[seat - 1] = runner->players[seat]->name;
    }
    struct replay_header header = {
        .location = plan->game->location,
        .mounts = files_mount_paths(plan->game->files),
        .mods = files_mod_locations(plan->game->files),
        .seed = runner->fixture.seed,
        .options = options_to_json(&plan->game->rules, plan->options, &arena),
        .seat_count = plan->seat_count,
        .players = names,
        .vacant = match_vacant(runner->match),
        .first_tick = match_tick(runner->match),
        .savegame = plan->savegame_bytes,
        .scripts = plan->scripts,
    };
    replay_header_describe(&header, &plan->game->rules, plan_team_count(plan), &arena);
    struct buffer *records = runner->fixture.records;
    runner->journal.recorder = records ? recorder_open_buffer(records, &header, runner->match)
                                       : open_replay_file(runner, &header);
    arena_free(&arena);
}

void runner_close_replay(struct runner *runner) {
    if (!runner->journal.recorder) {
        return;
    }
    struct error error;
    bool is_file = !runner->fixture.records;
    bool written =
        recorder_close(runner->journal.recorder, is_file ? &runner->result : NULL, &error);
    if (!written) {
        keep_failure(runner, &error);
    }
    if (is_file) {
        replacement_end(runner->fixture.replay_path, written);
    }
    runner->journal.recorder = NULL;
}

// One is taken even if nothing is recorded, as it may cost a script: recording changes no match.
bool runner_checkpoint(struct runner *runner) {
    const char *lapse = checkpoint_cause(runner->match);
    if (!lapse) {
        return false;
    }
    struct arena arena = {0};
    struct buffer saved = {0};
    const char *cause = arena_string(&arena, lapse);
    if (checkpoint_take(runner->match, &saved) && runner->journal.recorder) {
        recorder_checkpoint(runner->journal.recorder, match_tick(runner->match), cause,
                            buffer_span(&saved));
    }
    buffer_free(&saved);
    arena_free(&arena);
    return true;
}

void runner_flush_trace(struct runner *runner) {
    if (runner->trace.size == 0 || runner->trace_failed) {
        runner->trace.size = 0;
        return;
    }
    const char *path = runner->plan.trace_path;
    if (runner->trace_descriptor < 0) {
        runner->trace_descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    }
    if (runner->trace_descriptor < 0 ||
        !disk_write_all(runner->trace_descriptor, buffer_span(&runner->trace))) {
        struct error error;
        error_system(&error, "cannot write %s", path);
        keep_failure(runner, &error);
        runner->trace_failed = true;
        replacement_end(path, false);
    }
    runner->trace.size = 0;
}

void runner_trace(struct runner *runner, bool with_actions) {
    trace_write_line(&runner->trace, runner->match, with_actions);
    bool may_crash = runner->plan.game->library;
    if (may_crash || runner->trace.size > TRACE_FLUSH_SIZE) {
        runner_flush_trace(runner);
    }
}

static struct span take_bytes(struct buffer *bytes, struct arena *arena) {
    struct span copy = {(uint8_t *)arena_copy(arena, bytes->bytes, bytes->size), bytes->size};
    bytes->size = 0;
    return copy;
}

// A player whose memory cannot be saved will start afresh: that is better than no savegame.
static void save_player(struct runner *runner, struct player *player, struct buffer *bytes) {
    struct error error;
    if (player->kind->save && !player->kind->save(player, bytes, &error)) {
        bytes->size = 0;
        error_prefix(&error, "the savegame lacks seat %d's memory: ", player->seat);
        keep_failure(runner, &error);
    }
}

bool runner_write_savegame(struct runner *runner, struct buffer *out, struct error *error) {
    const struct plan *plan = &runner->plan;
    struct arena arena = {0};
    struct buffer bytes = {0};
    struct savegame savegame = {
        .game_name = plan->game->rules.game->name,
        .seed = runner->fixture.seed,
        .options =
            options_to_json(&plan->game->rules, options_of_host(runner->match, &arena), &arena),
        .seat_count = plan->seat_count,
        .mounts = files_mount_paths(plan->game->files),
        .mods = files_mod_locations(plan->game->files),
        .sources = files_first(plan->game->files),
    };
    bool saved = match_save(runner->match, &bytes);
    if (saved) {
        savegame.match = take_bytes(&bytes, &arena);
        for (int seat = 1; seat <= plan->seat_count; seat++) {
            struct player *player = runner->players[seat];
            save_player(runner, player, &bytes);
            savegame.players[seat] =
                (struct saved_player){player->name, take_bytes(&bytes, &arena)};
        }
        savegame_encode(out, &savegame);
    } else {
        *error = *match_failure(runner->match);
    }
    buffer_free(&bytes);
    arena_free(&arena);
    return saved;
}

void runner_save(struct runner *runner) {
    struct buffer file = {0};
    struct error error;
    if (!runner_write_savegame(runner, &file, &error) ||
        !disk_write(runner->plan.save_path, buffer_span(&file), &error)) {
        keep_failure(runner, &error);
    }
    buffer_free(&file);
}

void runner_load_players(struct runner *runner) {
    for (int seat = 1; seat <= runner->plan.seat_count; seat++) {
        struct error error;
        if (!player_restore(runner->players[seat], &runner->plan.savegame->players[seat], &error)) {
            keep_failure(runner, &error);
        }
    }
}
