// A session: what `fray match` and `fray tournament` both make of their arguments.
#pragma once

#include "cli/command.h"
#include "runner/runner.h"
#include "sandbox/build.h"

extern const struct flag SESSION_FLAGS[];

// Those of them that session_set_terms reads, and those that session_confine does.
// clang-format off
#define TERMS_FLAGS \
    {"--turn-ms", "N", "a bot's time for a turn; 0 for no clock at all"}, \
    {"--bank-ms", "N", "what it may run over by in a match (default: two turns)"}, \
    {"--start-ms", "N", "its time to start (default: 5000)"}, \
    CONFINEMENT_FLAGS
#define CONFINEMENT_FLAGS \
    {"--sandbox", NULL, "build and run bots confined"}, \
    CONTAINERS_FLAG, \
    {"--memory-mib", "N", "a confined bot's memory (default: 512)"}, \
    {"--processes", "N", "its processes and threads (default: 64)"}, \
    {"--disk-mib", "N", "its room in /tmp (default: 64)"}
// clang-format on

#define PLAYER_HELP                                                                               \
    "A PLAYER is house (the game's own bot), random, a source file, a folder or zip that holds\n" \
    "a bot, cmd:COMMAND, a Battlesnake's URL, or moves:FILE with a line of JSON for each turn."

struct session {
    struct arguments *arguments;
    struct game *game;
    struct plan plan; // Its seats, its players and its files are the command's to fill in.
    struct workshop workshop;
    fray_value options;
    const char *seed;
    int jobs;
    bool json, reuse;
};

// The command first sets `arguments`, its default for `jobs`, and any savegame in the plan. Close
// the session afterwards, even if this fails.
bool session_open(struct session *session, struct error *error);
void session_close(struct session *session);

// As arguments_text and arguments_number, for a flag's name.
const char *session_flag(const struct session *session, const char *name);
bool session_number(const struct session *session, const char *name, int low, int high, int *number,
                    struct error *error);

// Options that need --trust are wrong usage without it.
bool session_check_trust(const struct rules *rules, const fray_value *options, struct error *error);

// A step of session_open: the clocks and the confinement.
bool session_set_terms(struct session *session, struct error *error);

// Its second half, which needs no game. The players' names are ended by NULL.
bool session_confine(struct session *session, const char *const *players, struct error *error);

// The paths that a confined bot must not see: the cache, the locations of games and mods, and the
// players.
const char *const *session_secrets(const char *const *rules, const char *const *players,
                                   struct arena *arena, struct error *error);
