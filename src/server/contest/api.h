// The handlers of the contest's routes, by the file that holds them. The server has a contest.
#pragma once

#include "server/contest/contest.h"
#include "server/handlers.h"

// api_contest.c
route_handler handle_contest, handle_settings, handle_settings_change, handle_game_upload,
    handle_game_drop, handle_queue, handle_failures;

// api_participants.c and api_practice.c
route_handler handle_participants, handle_participants_add, handle_participant_rename,
    handle_token_reissue, handle_token_revoke, handle_me, handle_test, handle_debug;

// api_upload.c and api_code.c
route_handler handle_upload, handle_versions, handle_version, handle_version_file,
    handle_version_choose;

// api_rounds.c, api_leaderboard.c and api_export.c
route_handler handle_rounds, handle_round, handle_round_create, handle_round_steer,
    handle_round_strip, handle_leaderboard, handle_standings_csv, handle_matches_csv;

// api_scripts.c
route_handler handle_scripts, handle_script, handle_script_approve, handle_script_withdraw;

// api_workers.c, api_work.c and api_work_files.c
route_handler handle_workers, handle_worker_token_create, handle_worker_token_revoke, handle_shift,
    handle_shift_end, handle_job_claim, handle_job_report, handle_job_file, handle_media_offer,
    handle_medium;

// api_work.c. The caller's shift, and a job that it holds. Each returns NULL after refusing.
struct shift *work_find_shift(struct visit *visit);
struct job *work_find_job(struct visit *visit);

uint64_t work_read_place(const struct visit *visit, const char *name); // From the query, or 0.
void work_reply(struct visit *visit, struct buffer *bytes);            // It frees them.

// api_code.c. The log may be NULL, and is then left out. An upload of version 0 is null.
void upload_write_json(struct buffer *out, const struct upload *upload, int current,
                       const char *log);

// Whose code a visit is about: a participant's own; for the admin, that of ?participant=ID, or else
// the test opponent's. Returns false after refusing.
bool code_find_owner(struct visit *visit, struct participant *owner);

// The same for a change, which needs uploads to be open.
bool code_check_change(struct visit *visit, struct participant *owner);
