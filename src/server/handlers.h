// The handlers of the routes, by the file that holds them. routes.c says who may reach each.
#pragma once

#include "server/visit.h"

typedef void route_handler(struct visit *visit);

// api_server.c, api_session.c and pages.c
route_handler handle_health, handle_metrics, handle_certificate, handle_session, handle_sign_in,
    handle_sign_out, handle_page, handle_missing_page, handle_app_file, handle_openapi;

// api_games.c, api_assets.c and api_clients.c
route_handler handle_games, handle_game, handle_game_preview, handle_game_module, handle_asset,
    handle_client;

// api_matches.c, api_match.c, api_create.c and api_lobby.c
route_handler handle_matches, handle_match, handle_match_create, handle_match_cancel,
    handle_match_start, handle_seat_take, handle_seat_leave, handle_lobby;

// api_rooms.c, api_console.c and api_saves.c
route_handler handle_rooms, handle_console, handle_save_create, handle_client_state_put,
    handle_client_state, handle_saves, handle_save, handle_save_delete, handle_save_file;

// api_events.c and api_replays.c
route_handler handle_events, handle_replay, handle_viewer, handle_viewer_upload;

// play_socket.c, watch_socket.c, play_calls.c, play_stream.c and reflection.c
route_handler handle_play, handle_watch, handle_grpc_join, handle_grpc_action, handle_grpc_play,
    handle_reflection;
