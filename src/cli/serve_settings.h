// The flags of `fray serve`, and the settings that they make.
#pragma once

#include "cli/command.h"
#include "server/server.h"

enum serve_flag {
    SERVE_CONFIG,
    SERVE_CONTEST,
    SERVE_LISTEN,
    SERVE_DATA,
    SERVE_GAMES,
    SERVE_MOUNT,
    SERVE_MOD,
    SERVE_ROOM,
    SERVE_SET,
    SERVE_OPEN_ROOMS,
    SERVE_TRUST,
    SERVE_CERT,
    SERVE_KEY,
    SERVE_BEHIND_PROXY,
    SERVE_CONTAINERS,
    SERVE_WORKERS,
    SERVE_PATIENCE,
    SERVE_NEW_ADMIN_TOKEN,
    SERVE_LIST_ROUTES,
    SERVE_FLAG_COUNT,
};

extern const struct flag SERVE_FLAGS[SERVE_FLAG_COUNT + 1];

#define DATA_FLAG \
    { "--data", "DIR", "the server's data folder (default: ~/.local/share/fray)" }

// For any command with that flag.
const char *serve_data_folder(struct arguments *arguments, struct error *error);

// It also takes the admin's token out of the environment, where children would find it.
bool serve_read_settings(struct arguments *arguments, struct server_settings *settings,
                         struct error *error);
