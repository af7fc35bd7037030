// The contest: all that a server adds for `--contest`. Its parts, from the bottom up:
//
//   settings.c   what the admin has chosen
//   game.c       its game: the one that was named, or one that the admin has uploaded
//   locker.c     the files of uploads, and the room that is left on the disk
//   desk.c       what is remembered of each participant in memory
//   lineup.c     seats uploads and the test opponent in an order for a room
//   queue.c      runs jobs on the workers; job_trial.c, job_test.c and job_round.c are their kinds
//   fleet.c      the workers on other machines; lease.c lends them jobs
//   rater.c      works out the standings, on another thread; chart.c keeps them as JSON
//   vetting.c    the scripts that its matches could run, and which are approved
//   season.c     plays the rounds in turn; draw.c makes them
//   debug.c      matches of bots on participants' own machines
//   api_*.c      the routes
#pragma once

#include "server/contest/chart.h"
#include "server/contest/settings.h"
#include "server/edition.h"
#include "server/server.h"

enum {
    CONTEST_MAX_PARTICIPANTS = 10000,
    CONTEST_PULSE_MS = 1000,
    CONTEST_KEPT_MATCHES = 50, // Of each kind of a participant's, outside rounds.
};

struct contest {
    struct server *server;
    struct store *store;
    const char *folder; // The data folder, from the root.
    struct contest_settings settings;

    struct edition *edition;  // The latest that loaded.
    struct error mistake;     // Of a later one, which did not.
    struct error mods_misfit; // Why it lacks the mods of the settings, if it does.
    bool is_looking;          // For a later one.
    bool is_taking_game;      // An upload of one is being checked.

    json_t *languages; // As `fray internal machine` prints them, here or on the workers; or NULL.
    struct error unconfined; // Why no upload can run here, if that is so.
    int64_t machine_due;     // When to ask for those two again, if the chore was killed.

    int64_t approval_count; // Of scripts, since the server started.
    int64_t upload_size;    // In bytes, of all that are kept.
    struct buffer desks;
    struct queue *queue;
    struct fleet *fleet; // Or NULL, without --queue.
    struct rater *rater;
    struct chart overall_chart, round_chart; // Whoever stores standings erases them.
    struct season *season;
    uv_timer_t pulse;
    int64_t pulse_date_ms; // Of the last, by which the schedule sees the clock go back.
    struct arena arena;
};

// Sets the server's contest, even if it fails. It runs the loop until the game has loaded.
bool contest_open(struct server *server, struct error *error);

// The first comes before the rooms close, and the second once the loop has run dry. Jobs that were
// under way are left in the store. The contest may be NULL.
void contest_stop(struct contest *contest);
void contest_close(struct contest *contest);

// Tells the admin, and the operator's log. The match may be NULL.
void contest_report(struct contest *contest, const char *subject, const char *reason,
                    const char *match_id);

// Whether uploads can run, and there is room on the disk for this many more bytes.
bool contest_check_work(struct contest *contest, int64_t size, struct error *error);
