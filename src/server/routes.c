#include "server/routes.h"

#include "queue/assignment.h"
#include "server/contest/api.h"

enum {
    MAX_UPLOAD_BODY = SETTINGS_MAX_UPLOAD_MIB << 20
};

#define CONTEST(method, path, rule, ...) \
    { method, path, rule, .contest = true, .handle = __VA_ARGS__ }

// docs/openapi.json describes each HTTP route, and the tests hold the two together.
// clang-format off
const struct route ROUTES[] = {
    // gRPC comes first, as a bot may call for every turn.
    {"POST", "/{service}/DoAction", RULE_SEAT, .handle = handle_grpc_action, .kind = ROUTE_GRPC},
    {"POST", "/{service}/Join",     RULE_SEAT, .handle = handle_grpc_join,   .kind = ROUTE_GRPC},
    {"POST", "/{service}/Play",     RULE_SEAT, .handle = handle_grpc_play,   .kind = ROUTE_GRPC},
    {"POST", "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
        RULE_ANYONE, .handle = handle_reflection, .kind = ROUTE_GRPC},
    {"POST", "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
        RULE_ANYONE, .handle = handle_reflection, .kind = ROUTE_GRPC},

    {"GET",    "/healthz",          RULE_ANYONE,  .handle = handle_health},
    {"GET",    "/metrics",          RULE_MONITOR, .handle = handle_metrics},
    {"GET",    "/api/openapi.json", RULE_ANYONE,  .handle = handle_openapi},
    {"GET",    "/api/certificate",  RULE_ANYONE,  .handle = handle_certificate},
    {"GET",    "/api/session",      RULE_ANYONE,  .handle = handle_session},
    {"POST",   "/api/session",      RULE_ANYONE,  .handle = handle_sign_in,
        .cost = COST_WORK, .most_body = ROUTE_MAX_SMALL_BODY, .secret = true},
    {"DELETE", "/api/session",      RULE_ANYONE,  .handle = handle_sign_out},

    {"GET", "/api/games",                  RULE_ANYONE, .handle = handle_games},
    {"GET", "/api/games/{game}",           RULE_ANYONE, .handle = handle_game},
    {"GET", "/api/games/{game}/preview",   RULE_ANYONE, .handle = handle_game_preview},
    {"GET", "/api/games/{game}/client.js", RULE_ANYONE, .handle = handle_game_module},
    {"GET", "/assets/{version}/{name...}", RULE_ANYONE, .handle = handle_asset, .kind = ROUTE_FILE},
    {"GET", "/api/clients/{language}",     RULE_CREATOR_OR_HOLDER, .handle = handle_client,
        .cost = COST_WORK},

    {"GET",    "/api/lobby",               RULE_ANYONE,  .handle = handle_lobby},
    {"GET",    "/api/rooms",               RULE_ANYONE,  .handle = handle_rooms},
    {"GET",    "/api/matches",             RULE_LISTER,  .handle = handle_matches},
    {"POST",   "/api/matches",             RULE_CREATOR, .handle = handle_match_create,
        .cost = COST_WORK, .most_body = ROUTE_MAX_MATCH_BODY, .secret = true},
    {"GET",    "/api/matches/{id}",        RULE_GUEST,   .handle = handle_match},
    {"DELETE", "/api/matches/{id}",        RULE_PLAYER,  .handle = handle_match_cancel},
    {"POST",   "/api/matches/{id}/start",  RULE_PLAYER,  .handle = handle_match_start},
    {"POST",   "/api/matches/{id}/seats",  RULE_GUEST,   .handle = handle_seat_take,
        .cost = COST_WORK, .most_body = ROUTE_MAX_SMALL_BODY, .secret = true},
    {"DELETE", "/api/matches/{id}/seat",   RULE_PLAYER,  .handle = handle_seat_leave},
    {"GET",    "/api/matches/{id}/events", RULE_GUEST,   .handle = handle_events},
    {"GET",    "/api/matches/{id}/play",   RULE_PLAYER,  .handle = handle_play},
    {"GET",    "/api/matches/{id}/watch",  RULE_WATCHER, .handle = handle_watch},
    {"GET",    "/api/matches/{id}/replay", RULE_WATCHER, .handle = handle_replay, .cost = COST_WORK},
    {"GET",    "/api/matches/{id}/viewer", RULE_WATCHER, .handle = handle_viewer, .cost = COST_WORK},
    {"POST",   "/api/viewer",              RULE_ANYONE,  .handle = handle_viewer_upload,
        .cost = COST_WORK, .most_body = ROUTE_MAX_REPLAY_BODY},

    {"POST",   "/api/matches/{id}/console", RULE_PLAYER, .handle = handle_console,
        .most_body = ROUTE_MAX_SMALL_BODY},
    {"POST",   "/api/matches/{id}/saves",   RULE_HOST,   .handle = handle_save_create,
        .cost = COST_WORK, .most_body = ROUTE_MAX_SMALL_BODY},
    {"PUT",    "/api/matches/{id}/saves/{number}/state", RULE_PLAYER,
        .handle = handle_client_state_put, .cost = COST_WORK, .most_body = ROUTE_MAX_STATE_BODY},
    {"GET",    "/api/matches/{id}/state",   RULE_PLAYER, .handle = handle_client_state},
    {"GET",    "/api/saves",                RULE_ADMIN,  .handle = handle_saves},
    {"GET",    "/api/saves/{save}",         RULE_ANYONE, .handle = handle_save},
    {"DELETE", "/api/saves/{save}",         RULE_ANYONE, .handle = handle_save_delete},
    {"GET",    "/api/saves/{save}/file",    RULE_ADMIN,  .handle = handle_save_file},

    CONTEST("GET",    "/api/contest",  RULE_ANYONE, handle_contest),
    CONTEST("GET",    "/api/settings", RULE_ADMIN,  handle_settings),
    CONTEST("PATCH",  "/api/settings", RULE_ADMIN,  handle_settings_change,
        .most_body = ROUTE_MAX_MATCH_BODY),
    CONTEST("PUT",    "/api/game",     RULE_ADMIN,  handle_game_upload, .most_body = MAX_UPLOAD_BODY),
    CONTEST("DELETE", "/api/game",     RULE_ADMIN,  handle_game_drop),
    CONTEST("GET",    "/api/queue",    RULE_ADMIN,  handle_queue),
    CONTEST("GET",    "/api/failures", RULE_ADMIN,  handle_failures),

    CONTEST("GET",    "/api/scripts",                 RULE_ADMIN, handle_scripts),
    CONTEST("GET",    "/api/scripts/{hash}",          RULE_ADMIN, handle_script),
    CONTEST("PUT",    "/api/scripts/{hash}/approval", RULE_ADMIN, handle_script_approve),
    CONTEST("DELETE", "/api/scripts/{hash}/approval", RULE_ADMIN, handle_script_withdraw),

    CONTEST("GET",    "/api/participants",            RULE_ADMIN, handle_participants),
    CONTEST("POST",   "/api/participants",            RULE_ADMIN, handle_participants_add,
        .most_body = ROUTE_MAX_ROSTER_BODY, .secret = true),
    CONTEST("PATCH",  "/api/participants/{participant}",       RULE_ADMIN, handle_participant_rename,
        .most_body = ROUTE_MAX_SMALL_BODY),
    CONTEST("POST",   "/api/participants/{participant}/token", RULE_ADMIN, handle_token_reissue,
        .secret = true),
    CONTEST("DELETE", "/api/participants/{participant}/token", RULE_ADMIN, handle_token_revoke),

    CONTEST("GET",  "/api/me",    RULE_PARTICIPANT, handle_me),
    CONTEST("POST", "/api/tests", RULE_PARTICIPANT, handle_test),
    CONTEST("POST", "/api/debug", RULE_PARTICIPANT, handle_debug),

    CONTEST("GET",  "/api/code",          RULE_MEMBER, handle_version),
    CONTEST("POST", "/api/code",          RULE_MEMBER, handle_upload,
        .cost = COST_WORK, .most_body = MAX_UPLOAD_BODY),
    CONTEST("PUT",  "/api/code/current",  RULE_MEMBER, handle_version_choose,
        .cost = COST_WORK, .most_body = ROUTE_MAX_SMALL_BODY),
    CONTEST("GET",  "/api/code/versions", RULE_MEMBER, handle_versions),
    CONTEST("GET",  "/api/code/versions/{version}",      RULE_MEMBER, handle_version),
    CONTEST("GET",  "/api/code/versions/{version}/file", RULE_MEMBER, handle_version_file,
        .cost = COST_WORK),

    CONTEST("GET",    "/api/rounds",         RULE_ADMIN, handle_rounds),
    CONTEST("POST",   "/api/rounds",         RULE_ADMIN, handle_round_create,
        .most_body = ROUTE_MAX_SMALL_BODY),
    CONTEST("GET",    "/api/rounds/{round}", RULE_ADMIN, handle_round),
    CONTEST("PATCH",  "/api/rounds/{round}", RULE_ADMIN, handle_round_steer,
        .most_body = ROUTE_MAX_SMALL_BODY),
    CONTEST("DELETE", "/api/rounds/{round}/replays",     RULE_ADMIN,  handle_round_strip),
    CONTEST("GET",    "/api/rounds/{round}/matches.csv", RULE_ADMIN,  handle_matches_csv),
    CONTEST("GET",    "/api/leaderboard",                RULE_MEMBER, handle_leaderboard),
    CONTEST("GET",    "/api/leaderboard.csv",            RULE_ADMIN,  handle_standings_csv),

    CONTEST("GET",    "/api/workers",         RULE_ADMIN, handle_workers),
    CONTEST("POST",   "/api/workers",         RULE_ADMIN, handle_worker_token_create,
        .most_body = ROUTE_MAX_SMALL_BODY, .secret = true),
    CONTEST("DELETE", "/api/workers/{token}", RULE_ADMIN, handle_worker_token_revoke),

    CONTEST("PUT",    "/api/work/{shift}",                    RULE_WORKER, handle_shift,
        .most_body = ROUTE_MAX_STATE_BODY),
    CONTEST("DELETE", "/api/work/{shift}",                    RULE_WORKER, handle_shift_end),
    CONTEST("POST",   "/api/work/{shift}/jobs/{ticket}",      RULE_WORKER, handle_job_claim),
    CONTEST("PATCH",  "/api/work/{shift}/jobs/{ticket}",      RULE_WORKER, handle_job_report,
        .most_body = WORK_PIECE_SIZE),
    CONTEST("GET",    "/api/work/{shift}/jobs/{ticket}/file", RULE_WORKER, handle_job_file),
    CONTEST("POST",   "/api/work/{shift}/offers",             RULE_WORKER, handle_media_offer,
        .most_body = WORK_MAX_OFFERED_MEDIA * sizeof(uint64_t)),
    CONTEST("POST",   "/api/work/{shift}/media",              RULE_WORKER, handle_medium,
        .most_body = WORK_MAX_MEDIUM_SIZE),

    {"GET", "/",              RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/games/{game}",  RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/m/{id}",        RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/m/{id}/replay", RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/r/{name}",      RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/replays",       RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/sign-in",       RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/contest",       RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/leaderboard",   RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/admin",         RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/admin/{tab}",   RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/projector",     RULE_ANYONE, .handle = handle_page,     .kind = ROUTE_PAGE},
    {"GET", "/app/{file}",    RULE_ANYONE, .handle = handle_app_file, .kind = ROUTE_FILE},
    {0},
};

const struct route MISSING_PAGE_ROUTE =
    {"GET", "/{path...}", RULE_ANYONE, .handle = handle_missing_page, .kind = ROUTE_PAGE};
// clang-format on
