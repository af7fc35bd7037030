#include "remote/remote.h"

#include <ctype.h>
#include <string.h>

#include "base/disk.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

#define PIN_NAME "server.pem"

enum {
    MAX_PIN_SIZE = 1 << 20,
    STATUS_OK = 200,
    STATUS_UNAUTHORIZED = 401,
    STATUS_NOT_FOUND = 404,
};

// Where in a bot's folder a pin may be: at the top, or in the SDK that the server gave out.
static const char *const PIN_FOLDERS[] = {"", "fray_bot/", "fray-bot/", "Fray/"};

static bool take_address(struct remote *remote, const char *url, struct error *error) {
    if (!url || !url[0]) {
        return error_set(error, ERROR_USAGE,
                         "set SERVER_NAME to the server's URL, such as http://localhost:8420");
    }
    return client_address_parse(&remote->address, url, &remote->arena) ||
           error_set(error, ERROR_USAGE,
                     "SERVER_NAME must be a URL such as http://localhost:8420, not '%s'", url);
}

static bool take_token(struct remote *remote, const char *token, struct error *error) {
    if (!token || !token[0]) {
        return error_set(error, ERROR_USAGE, "set FRAY_TOKEN to the token of the bot's seat");
    }
    for (const char *letter = token; *letter; letter++) {
        if (!isgraph((unsigned char)*letter)) {
            return error_set(error, ERROR_USAGE,
                             "FRAY_TOKEN holds a space or another character that no token has: "
                             "copy the token alone");
        }
    }
    remote->authorization = arena_format(&remote->arena, "Bearer %s", token);
    return true;
}

static const char *find_pin_beside(const char *bot, struct arena *arena) {
    const char *folder = disk_is_file(bot) ? disk_folder_of(bot, arena) : bot;
    for (size_t i = 0; i < COUNT_OF(PIN_FOLDERS); i++) {
        const char *path = arena_format(arena, "%s/%s" PIN_NAME, folder, PIN_FOLDERS[i]);
        if (disk_is_file(path)) {
            return path;
        }
    }
    return NULL;
}

static bool read_zipped_pin(const char *bot, struct buffer *pin) {
    struct error ignored;
    struct files *files = files_mount_zip(bot, PIN_NAME, &ignored);
    if (!files) {
        return false;
    }
    const struct file *file = files_read(files, PIN_NAME, FILE_ASSET, &ignored);
    if (file) {
        buffer_append(pin, file->content.bytes, file->content.size);
    }
    files_free(files);
    return pin->size > 0;
}

static bool read_pin(struct remote *remote, const struct remote_settings *settings,
                     struct buffer *pin, struct error *error) {
    if (settings->certificate && settings->certificate[0]) {
        remote->pin_path = settings->certificate;
    } else if (text_ends_with(settings->bot, ".zip") && read_zipped_pin(settings->bot, pin)) {
        remote->pin_path = settings->bot;
        return true;
    } else {
        remote->pin_path = find_pin_beside(settings->bot, &remote->arena);
    }
    return !remote->pin_path || disk_read(remote->pin_path, MAX_PIN_SIZE, pin, error);
}

static bool choose_trust(struct remote *remote, const struct remote_settings *settings,
                         struct error *error) {
    struct buffer pin = {0};
    if (read_pin(remote, settings, &pin, error)) {
        text_normalize(&pin);
        const char *text = remote->pin_path ? buffer_string(&pin) : NULL;
        remote->trust = client_trust_create((struct span){(const uint8_t *)text, pin.size}, error);
        if (!remote->trust && remote->pin_path) {
            error_prefix(error, "cannot pin %s: ", remote->pin_path);
        }
    }
    buffer_free(&pin);
    return remote->trust;
}

bool remote_open(struct remote *remote, const struct remote_settings *settings,
                 struct error *error) {
    *remote = (struct remote){0};
    return take_address(remote, settings->url, error) &&
           take_token(remote, settings->token, error) &&
           (!remote->address.secure || choose_trust(remote, settings, error));
}

void remote_close(struct remote *remote) {
    client_trust_free(remote->trust);
    arena_free(&remote->arena);
}

static struct client *open_client(struct remote *remote, struct client_request request,
                                  struct error *error) {
    request.address = &remote->address;
    request.trust = remote->trust;
    struct client *client = client_open(&request, error);
    if (!client && error->code == ERROR_MISMATCH) {
        error_prefix(error, "the certificate of %s is not %s%s (", remote->address.authority,
                     remote->pin_path ? "the one in " : "trusted",
                     remote->pin_path ? remote->pin_path : "");
        error_append(error, "); save that server's /api/certificate, and name the file in "
                            "FRAY_CERT or with --cert");
    }
    return client;
}

static json_t *read_response(const struct remote *remote, struct client_response *response,
                             struct error *error) {
    const char *server = remote->address.authority;
    json_t *json = json_loadb(buffer_string(&response->body), response->body.size, 0, NULL);
    const char *reason = json_string_value(json_object_get(json, "error"));
    if (response->status == STATUS_OK && json && !reason) {
        return json;
    }
    if (response->status == STATUS_UNAUTHORIZED) {
        error_set(error, ERROR_REFUSED, "%s does not know the token in FRAY_TOKEN", server);
    } else if (reason) {
        error_set(error, response->status == STATUS_NOT_FOUND ? ERROR_NOT_FOUND : ERROR_REFUSED,
                  "%s says: %s", server, reason);
    } else {
        error_set(error, ERROR_DAMAGED, "%s does not answer as Fray would (status %d)", server,
                  response->status);
    }
    json_decref(json);
    return NULL;
}

static json_t *ask(struct remote *remote, const char *path, bool post, struct error *error) {
    const struct field headers[] = {{"authorization", remote->authorization}, {0}};
    struct client *client = open_client(
        remote, (struct client_request){.path = path, .headers = headers, .post = post}, error);
    json_t *json = client && client_finish(client, error)
                       ? read_response(remote, client_response(client), error)
                       : NULL;
    client_close(client);
    return json;
}

json_t *remote_get(struct remote *remote, const char *path, struct error *error) {
    return ask(remote, path, false, error);
}

json_t *remote_post(struct remote *remote, const char *path, struct error *error) {
    return ask(remote, path, true, error);
}

struct client *remote_call(struct remote *remote, const char *path, const struct field *metadata,
                           struct error *error) {
    struct field headers[CLIENT_MAX_HEADERS + 1] = {{"authorization", remote->authorization}};
    for (int count = 1; metadata->name && count < CLIENT_MAX_HEADERS; metadata++) {
        if (metadata->value) {
            headers[count++] = *metadata;
        }
    }
    return open_client(
        remote, (struct client_request){.path = path, .headers = headers, .call = true}, error);
}
