// A server elsewhere, as the holder of a token reaches it.
#pragma once

#include <jansson.h>

#include "net/client.h"

// What the user has said, with nothing around it. All but the last may be NULL.
struct remote_settings {
    const char *url, *token;
    const char *certificate; // The path of the one to pin.
    const char *bot;         // Else, a bot's file, folder or zip, which may have come with one.
};

struct remote {
    struct client_address address;
    const char *authorization;
    const char *pin_path; // Or NULL.
    struct client_trust *trust;
    struct arena arena;
};

// Contacts nobody yet. Close the remote afterwards, even if this fails.
bool remote_open(struct remote *remote, const struct remote_settings *settings,
                 struct error *error);
void remote_close(struct remote *remote);

// Blocks. Returns a new reference, or NULL: with ERROR_NOT_FOUND if the status was 404.
json_t *remote_get(struct remote *remote, const char *path, struct error *error);
json_t *remote_post(struct remote *remote, const char *path, struct error *error);

// Blocks until it is connected. Only an ERROR_SYSTEM is worth another try. Metadata is ended by one
// without a name; one without a value is left out.
struct client *remote_call(struct remote *remote, const char *path, const struct field *metadata,
                           struct error *error);
