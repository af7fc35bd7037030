#include "runner/sitting.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "match/addons/profile.h"
#include "match/options.h"
#include "runner/attendance.h"
#include "runner/live_save.h"
#include "runner/metronome.h"
#include "runner/pause.h"
#include "runner/reloader.h"
#include "runner/remote.h"
#include "runner/reviser.h"
#include "runner/runner.h"
#include "runner/snapshots.h"
#include "runner/waiting.h"

struct sitting {
    uint32_t slot;
    struct buffer *outbox;
    struct arena arena;
    struct booking booking;
    int tick_rate;
    fray_value options;
    struct cast cast;
    struct player *players[FRAY_MAX_SEATS + 1]; // By seat.
    struct runner *runner;

    struct buffer records;
    struct snapshots snapshots;
    uint32_t tick;
    bool said_loaded, started, closing;
    struct attendance attendance;
    struct pause pause;
    struct reviser reviser;
    struct reloader reloader;
    bool ticking; // Whether the metronome is going.
    struct metronome metronome;
    int64_t deadline;
};

static void sitting_free(struct sitting *sitting) {
    runner_free(sitting->runner);
    cast_release(&sitting->cast);
    buffer_free(&sitting->records);
    snapshots_free(&sitting->snapshots);
    reviser_free(&sitting->reviser);
    reloader_free(&sitting->reloader);
    arena_free(&sitting->arena);
    free(sitting);
}

// Somebody who takes turns is shown each tick.
static int scene_rate_of(const struct sitting *sitting) {
    const struct tempo *tempo = &sitting->booking.tempo;
    if (tempo->real_time) {
        return tempo->snapshot_rate;
    }
    return sitting->cast.remotes ? sitting->tick_rate : 0;
}

static bool prepare(struct sitting *sitting, const struct game *game, struct span bytes,
                    struct error *error) {
    struct booking *booking = &sitting->booking;
    if (!booking_decode(bytes, booking, &sitting->arena) ||
        !booking_suits(booking, game->rules.game)) {
        return error_set(error, ERROR_DAMAGED, "the worker got a damaged booking");
    }
    if (!options_from_json(&game->rules, booking->options, &sitting->arena, &sitting->options,
                           error) ||
        !cast_prepare(&sitting->cast, &game->rules, &sitting->arena, error)) {
        return false;
    }
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        sitting->players[seat] = &sitting->cast.players[seat];
    }
    struct plan plan = {
        .game = game,
        .options = &sitting->options,
        .seat_count = booking->seat_count,
        .vacant = booking->vacant,
        .pages = game->rules.capabilities & CAPABILITY_LOADING ? booking_pages(booking) : 0,
        .discreet = !booking->public,
        .scene_rate = scene_rate_of(sitting),
        .max_ticks = booking->max_ticks,
        .scripts = booking->scripts,
        .console =
            booking->trial ? trial_console(&sitting->cast.trial) : reviser_console(&sitting->cast),
        .log_quota = (size_t)booking->uploads.log_kib << 10,
    };
    if (booking->savegame.size > 0 &&
        !live_save_open(&plan, booking->savegame, &sitting->arena, error)) {
        return error_prefix(error, "cannot go on from the savegame: ");
    }
    sitting->runner = runner_create(&plan, error);
    sitting->attendance = (struct attendance){&sitting->cast, .runner = sitting->runner};
    sitting->reloader.attendance = &sitting->attendance;
    return sitting->runner;
}

struct sitting *sitting_open(const struct game *game, struct stable *stable,
                             const struct note *note, struct buffer *outbox, struct error *error) {
    struct sitting *sitting = memory_zeroed(sizeof *sitting);
    sitting->slot = note->slot;
    sitting->outbox = outbox;
    sitting->cast = (struct cast){&sitting->booking, stable, outbox, .slot = note->slot};
    sitting->tick_rate = game->rules.game->tick_rate;
    if (!prepare(sitting, game, note->payload, error)) {
        sitting_free(sitting);
        return NULL;
    }
    const struct tempo *tempo = &sitting->booking.tempo;
    sitting->snapshots = (struct snapshots){outbox, note->slot,
                                            .tick_rate = tempo->real_time ? sitting->tick_rate : 0,
                                            .rate = tempo->snapshot_rate};
    runner_start(sitting->runner, (struct fixture){.seed = sitting->booking.seed,
                                                   .records = &sitting->records,
                                                   .players = &sitting->players[1],
                                                   .substitutes = sitting->cast.substitutes,
                                                   .substituted = sitting->cast.substituted});
    sitting->tick = match_tick(runner_match(sitting->runner));
    if (sitting->booking.savegame.size > 0) {
        live_save_catch_up(sitting->runner, &sitting->options);
    }
    return sitting;
}

static void say(struct sitting *sitting, enum note_kind kind, struct span payload) {
    struct note note = {
        .kind = kind, .slot = sitting->slot, .number = sitting->tick, .payload = payload};
    note_write(sitting->outbox, &note);
}

static void say_profile(struct sitting *sitting) {
    struct buffer text = {0};
    match_write_profile(runner_match(sitting->runner), &text);
    say(sitting, NOTE_PROFILE, (struct span){text.bytes, text.size - 1});
    buffer_free(&text);
}

static void hear_in_play(struct sitting *sitting, const struct note *note) {
    struct runner *runner = sitting->runner;
    pause_excuse(&sitting->pause, &sitting->cast);
    if (note->kind == NOTE_FOLLOW) {
        snapshots_follow(&sitting->snapshots, note, runner_match(runner), runner_views(runner));
    } else if (note->kind == NOTE_INCIDENT) {
        attendance_hear(&sitting->attendance, note);
    } else if (note->kind == NOTE_PAUSE) {
        pause_hear(&sitting->pause, &sitting->cast, note);
    } else if (note->kind == NOTE_SAVE) {
        live_save_write(&sitting->cast, runner);
    } else if (note->kind == NOTE_RELOAD_WANTED) {
        reloader_order(&sitting->reloader, RELOAD_ORDERED);
    } else if (note->kind == NOTE_PROFILE_WANTED) {
        say_profile(sitting);
    } else if (cast_is_remote(&sitting->cast, note->seat)) {
        remote_hear(sitting->players[note->seat], note);
    }
}

void sitting_hear(struct sitting *sitting, const struct note *note) {
    if (note->kind == NOTE_START) {
        sitting->started = true;
    } else if (note->kind == NOTE_CLOSE) {
        sitting->closing = true;
    } else if (note->kind == NOTE_UNFOLLOW) {
        snapshots_unfollow(&sitting->snapshots, note->seat);
    } else if (runner_stage(sitting->runner) < STAGE_CLOSE) {
        hear_in_play(sitting, note);
    }
    sitting->deadline = 0;
}

int64_t sitting_deadline(const struct sitting *sitting) {
    return sitting->deadline;
}

bool sitting_is_in_real_time(const struct sitting *sitting) {
    return sitting->booking.tempo.real_time;
}

bool sitting_has_uploads(const struct sitting *sitting) {
    return sitting->cast.has_uploads;
}

void sitting_wait(struct sitting *sitting, struct pollfd *watch) {
    players_wait(&sitting->players[1], sitting->booking.seat_count, sitting->deadline, watch);
    sitting->deadline = 0;
}

static void flush_snapshots(struct sitting *sitting) {
    snapshots_flush(&sitting->snapshots, runner_match(sitting->runner),
                    runner_views(sitting->runner));
}

// Wakes those whose time is up. Returns whether any is still awaited, and until when.
static bool await_players(struct sitting *sitting, int64_t now) {
    bool awaited = false;
    sitting->deadline = CLOCK_NEVER;
    for (int seat = 1; seat <= sitting->booking.seat_count; seat++) {
        struct player *player = sitting->players[seat];
        if (player->busy && now >= player->deadline && cast_is_remote(&sitting->cast, seat)) {
            player->kind->wake(player);
        }
        if (player->busy && player->deadline < sitting->deadline) {
            sitting->deadline = player->deadline;
        }
        awaited = awaited || player->busy;
    }
    return awaited;
}

// The metronome starts afresh after it has stood still, so no tick is made up for.
static bool keep_time(struct sitting *sitting, int64_t now) {
    const struct tempo *tempo = &sitting->booking.tempo;
    bool was_ticking = sitting->ticking;
    sitting->ticking = !sitting->pause.on && !attendance_is_empty(&sitting->attendance);
    if (!sitting->ticking) {
        sitting->deadline = CLOCK_NEVER;
        flush_snapshots(sitting);
    } else if (!was_ticking) {
        sitting->metronome = tempo->real_time ? metronome_of_rate(sitting->tick_rate, now)
                                              : metronome_of_pace(tempo->pace_ms, now);
    }
    return sitting->ticking;
}

static bool begin_step(struct sitting *sitting, int64_t now) {
    if (!keep_time(sitting, now) || await_players(sitting, now)) {
        return false;
    }
    sitting->deadline = metronome_deadline(&sitting->metronome);
    if (now < sitting->deadline) {
        return false;
    }
    metronome_advance(&sitting->metronome, now);
    cast_commit(&sitting->cast);
    sitting->tick++;
    return true;
}

// If it may not, this sets the deadline. Nothing waits between a step and the next question.
static bool may_proceed(struct sitting *sitting, int64_t slice_end) {
    enum stage stage = runner_stage(sitting->runner);
    if (stage != STAGE_STEP) {
        sitting->deadline = CLOCK_NEVER;
        return stage != STAGE_ASK || sitting->started;
    }
    sitting->deadline = clock_now();
    return sitting->deadline < slice_end && begin_step(sitting, sitting->deadline);
}

// The last frame is sent even if no snapshot is due. So is one in which a seat is left, or its next
// holder would start from the view that was last sent.
static bool proceed(struct sitting *sitting) {
    struct runner *runner = sitting->runner;
    enum stage stage = runner_stage(runner);
    if (stage == STAGE_CLOSE) {
        flush_snapshots(sitting);
    } else if (stage == STAGE_SHOW) {
        reloader_act(&sitting->reloader);
    }
    bool proceeded = runner_proceed(runner);
    if (stage == STAGE_SHOW && proceeded) {
        attendance_report_visit(&sitting->attendance);
        snapshots_take(&sitting->snapshots, runner_match(runner), runner_views(runner));
        if (attendance_report(&sitting->attendance)) {
            flush_snapshots(sitting);
        }
    }
    return proceeded;
}

// Returns when it is next due.
static int64_t look_for_saves(struct sitting *sitting) {
    int64_t for_map = reviser_work(&sitting->reviser);
    int64_t for_scripts = reloader_work(&sitting->reloader);
    return for_map < for_scripts ? for_map : for_scripts;
}

bool sitting_work(struct sitting *sitting) {
    if (sitting->closing) {
        runner_cut_short(sitting->runner);
    }
    bool is_waiting = runner_stage(sitting->runner) < STAGE_CLOSE;
    int64_t revise_at = is_waiting ? look_for_saves(sitting) : CLOCK_NEVER;
    int64_t slice_end = clock_now() + SITTING_SLICE_MS * CLOCK_MILLISECOND;
    while (may_proceed(sitting, slice_end) && proceed(sitting)) {
    }
    if (sitting->records.size > 0) {
        say(sitting, NOTE_RECORDS, buffer_span(&sitting->records));
        sitting->records.size = 0;
    }
    if (runner_stage(sitting->runner) == STAGE_OVER) {
        cast_report(&sitting->cast, runner_result(sitting->runner));
        result_encode(&sitting->records, runner_result(sitting->runner));
        say(sitting, NOTE_ENDED, buffer_span(&sitting->records));
        sitting_free(sitting);
        return false;
    }
    if (!sitting->said_loaded && runner_stage(sitting->runner) == STAGE_ASK) {
        say(sitting, NOTE_LOADED, (struct span){0});
        sitting->said_loaded = true;
        if (sitting->booking.revised) {
            reviser_start(&sitting->reviser, &sitting->attendance);
            reloader_follow(&sitting->reloader);
        }
    }
    sitting->deadline = revise_at < sitting->deadline ? revise_at : sitting->deadline;
    return true;
}
