// A contest's settings. docs/organising.md says what each does.
#pragma once

#include <jansson.h>

#include "base/files_mods.h"
#include "contest/format.h"
#include "match/rules.h"
#include "store/rounds.h"

enum {
    SETTINGS_MAX_TITLE = 80, // Characters.
    SETTINGS_MAX_UPLOAD_MIB = 64,
    RECORD_ALL = -1,
};

// What a round is asked for with.
struct round_wish {
    const struct format *format;
    int amount;
    int record; // How many of its matches, or RECORD_ALL.
};

// The rest is read from the JSON, and borrows from it.
struct contest_settings {
    json_t *json;
    const char *title;
    bool uploads_open, connections_open, leaderboard_hidden, spectator_view;
    bool ranks_all_rounds;

    int seats, turn_ms, max_ticks; // 0 leaves each to the game.
    const json_t *options;
    const char *mods[MODS_MAX_COUNT + 1]; // Their names, ended by NULL.
    int memory_mib, log_kib;

    struct round_wish round;
    int64_t next_round_ms; // Or 0.
    int round_every_minutes;

    int upload_mib, uploads_per_hour, tests_per_hour, disk_mib;
};

bool settings_load(struct contest_settings *settings, struct store *store, struct error *error);
void settings_free(struct contest_settings *settings);

// Takes a request's body, which names the members to change. After a failure, none has.
bool settings_change(struct contest_settings *settings, struct span body, const struct rules *rules,
                     struct store *store, struct error *error);

// Reads the members "format", "matches" and "record", each of which may be left out.
bool settings_read_wish(const json_t *form, struct round_wish *wish, struct error *error);

// Seats or options that do not fit the game, which may have changed, give way to its own. That
// returns false, with the reason.
bool settings_apply(const struct contest_settings *settings, const struct rules *rules,
                    struct arena *arena, struct conditions *conditions, struct error *error);
