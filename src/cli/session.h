// A session of `fray match`: its arguments, checked and turned into a game, players and a plan.
#pragma once

#include "cli/command.h"
#include "runner/runner.h"

extern const struct flag MATCH_FLAGS[];

struct session {
    struct arguments *arguments;
    struct game *game;
    struct runner *runner;
    struct plan plan;
    struct savegame savegame;
    struct buffer savegame_bytes;
    fray_value options;
    const char *names[FRAY_MAX_SEATS];
    const char *seed;
    int64_t count, jobs;
    bool json, reuse;
    struct buffer replay_path;
};

// Close the session afterwards, even if this fails.
bool session_open(struct session *session, struct arguments *arguments, struct console console,
                  struct error *error);
void session_close(struct session *session);

// Where a match is recorded, or NULL. Of many matches, the third is NAME-3.ENDING.
const char *session_replay_path(struct session *session, uint64_t index);
