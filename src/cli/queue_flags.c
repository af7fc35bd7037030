#include "cli/queue_flags.h"

#include <string.h>

#include "base/disk.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/pem_file.h"

enum {
    MAX_CREDENTIALS_SIZE = 1 << 20
};

const struct flag QUEUE_FLAGS[] = {
    {"--queue", "NATS_URL",
     "the contest's work queue, as nats://[USER:PASSWORD@]HOST:PORT or tls://"},
    {"--queue-credentials", "FILE", "a .creds file to sign in to NATS with"},
    {"--queue-ca", "FILE", "the authority of NATS's certificate (default: the system's)"},
    {"--queue-cert", "FILE", "a certificate to show to NATS"},
    {"--queue-key", "FILE", "its private key"},
    {0},
};

static const char *text_of(const struct arguments *arguments, const struct flag *flag) {
    return arguments_text(arguments, arguments_place(arguments, flag->name));
}

// The library would take any scheme, and ignore it.
static bool is_nats_url(const char *url) {
    const char *end = strstr(url, "://");
    return *url && (!end || ((strncmp(url, "nats://", strlen("nats://")) == 0 ||
                              strncmp(url, "tls://", strlen("tls://")) == 0) &&
                             end[strlen("://")]));
}

// The line after a heading such as "-----BEGIN NATS USER JWT-----", or NULL.
static const char *find_section(const char *text, const char *heading, struct arena *arena) {
    const char *start = strstr(text, heading);
    start = start ? start + strcspn(start, "\n") : "";
    start += strspn(start, " \t\n");
    return *start ? arena_copy(arena, start, strcspn(start, " \t\n")) : NULL;
}

// The library's own reader takes neither CRLF nor a BOM, and blames the connection.
static bool read_credentials(const char *path, struct broker_settings *settings,
                             struct arena *arena, struct error *error) {
    struct buffer text = {0};
    bool read = disk_read(path, MAX_CREDENTIALS_SIZE, &text, error) ||
                error_prefix(error, "--queue-credentials: ");
    text_normalize(&text);
    settings->jwt = find_section(buffer_string(&text), "BEGIN NATS USER JWT", arena);
    settings->seed = find_section(buffer_string(&text), "BEGIN USER NKEY SEED", arena);
    buffer_free(&text);
    return read &&
           ((settings->jwt && settings->seed) ||
            error_set(error, ERROR_VALUE,
                      "--queue-credentials: %s is no .creds file, with a user's JWT and seed",
                      path));
}

bool queue_read_flags(struct arguments *arguments, struct broker_settings *settings,
                      struct error *error) {
    const char *credentials;
    const char **files[] = {&credentials, &settings->authority, &settings->certificate,
                            &settings->key};
    settings->url = text_of(arguments, &QUEUE_FLAGS[0]);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct flag *flag = &QUEUE_FLAGS[i + 1];
        const char *path = *files[i] = text_of(arguments, flag);
        if (path && !settings->url) {
            return error_set(error, ERROR_USAGE, "%s needs --queue", flag->name);
        }
        if (path && files[i] != &credentials && !pem_file_check(flag->name, path, error)) {
            return false;
        }
    }
    if (!settings->certificate != !settings->key) {
        return error_set(error, ERROR_USAGE, "--queue-cert and --queue-key go together");
    }
    if (!settings->url) {
        return true;
    }
    broker_start_up();
    return (is_nats_url(settings->url) ||
            error_set(error, ERROR_USAGE,
                      "--queue: expected a URL such as nats://HOST:4222 or tls://HOST:4222")) &&
           (!credentials || read_credentials(credentials, settings, &arguments->arena, error));
}
