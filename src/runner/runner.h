// The runner: plays matches in lock-step between a game and its players, one after another.
//
// It never blocks by itself. Whoever owns the event loop lets it proceed stage by stage, and waits
// on the players' descriptors and deadlines; runner_play is the plainest such loop.
#pragma once

#include "match/incident.h"
#include "runner/game.h"
#include "runner/journal.h"
#include "runner/player.h"

// What all of a runner's matches share. All that it points to is borrowed.
struct plan {
    const struct game *game;
    const fray_value *options;
    const char *const *player_names; // Or NULL, if each fixture brings its players.
    int seat_count;
    uint64_t vacant; // The seats that start without a player, as seat_bit.
    uint64_t pages;  // Those of the rest that are played on pages, if the game waits for them.
    bool discreet;   // As in a match's setup.
    int scene_rate;  // In 3D, so many ticks a second are drawn, besides the game's snapshot rate.
    uint32_t max_ticks;
    struct script_policy scripts;
    struct terms terms;
    struct console console;
    size_t log_quota;       // As in a journal.
    struct buffer *profile; // Or NULL. It gains that of each match's scripts, as text.

    const char *trace_path; // Each of these may be NULL. A trace is appended to.
    const char *save_path;
    const struct savegame *savegame; // What to go on from, and its file's bytes.
    struct span savegame_bytes;
};

static inline int plan_team_count(const struct plan *plan) {
    return rules_team_count(&plan->game->rules, plan->options, plan->seat_count);
}

struct runner;

// Prepares the players. Nothing is started, so a runner may be made before a worker forks.
struct runner *runner_create(const struct plan *plan, struct error *error);
void runner_free(struct runner *runner);

// What is particular to one match. All that it points to must last until the match is over.
struct fixture {
    const char *seed;
    const char *replay_path;       // Or NULL.
    struct buffer *records;        // Or NULL. It gains the replay's records, but for the result.
    struct player *const *players; // Prepared, and in seat order; or NULL for the plan's.
    uint64_t reused;               // The seats whose bots may stay for another match.

    // With `players`, or NULL: by seat, a prepared player that is never busy, for each seat that
    // INCIDENT_SUBSTITUTE may come to. They begin in the seats of `substituted`.
    struct player *substitutes;
    uint64_t substituted;
};

void runner_start(struct runner *runner, struct fixture fixture);

// What the runner does next. The first three are a tick.
enum stage {
    STAGE_SHOW,
    STAGE_ASK,
    STAGE_STEP,
    STAGE_CLOSE,
    STAGE_OVER,
};

enum stage runner_stage(const struct runner *runner);

// Does the next stage. Returns false, having done nothing, if a player is busy or all is over.
bool runner_proceed(struct runner *runner);

// Copies an incident, which happens right after the next step, or not at all if it then cannot.
void runner_queue(struct runner *runner, const struct incident *incident);

// The seats that substitutes play just now, as seat_bit.
uint64_t runner_substituted(const struct runner *runner);

// The match in progress, or NULL.
struct match *runner_match(const struct runner *runner);

// Its views as of the latest frame, or NULL unless it is being recorded.
const struct views *runner_views(const struct runner *runner);

// Appends a savegame of the match in progress, while it waits for a step or a question.
bool runner_write_savegame(struct runner *runner, struct buffer *out, struct error *error);

// Waits for no player, and ends the match where it stands, as the tick limit would.
void runner_cut_short(struct runner *runner);

// Starts a match, and blocks until it is over.
void runner_play(struct runner *runner, struct fixture fixture);

// Once the match is over. The failure is that of a file, and does not touch the result.
const struct result *runner_result(const struct runner *runner);
const struct error *runner_failure(const struct runner *runner);
