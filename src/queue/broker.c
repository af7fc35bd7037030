#include "queue/broker.h"

#include <openssl/crypto.h>
#include <string.h>

#include "base/buffer.h"

enum {
    PING_MS = 3000, // Two that are not answered end the connection.
};

const char *const TRACK_NAMES[TRACK_COUNT] = {"any", "errands"};

const char *broker_subject(const char *stream, const char *track, struct arena *arena) {
    return arena_format(arena, "fray.%s.%s", stream, track);
}

// The library's own words follow the place in its source where it found them.
static const char *last_words(natsStatus status) {
    natsStatus last = NATS_OK;
    const char *words = nats_GetLastError(&last);
    const char *after_place = words && last == status ? strstr(words, "): ") : NULL;
    return after_place ? after_place + strlen("): ") : natsStatus_GetText(status);
}

static const char *advice_for(natsStatus status) {
    switch (status) {
    case NATS_CONNECTION_AUTH_FAILED:
        return "put USER:PASSWORD@ or TOKEN@ in its URL, or give --queue-credentials";
    case NATS_SSL_ERROR:
        return "see --queue-ca, --queue-cert and --queue-key";
    case NATS_SECURE_CONNECTION_REQUIRED:
        return "begin its URL with tls://";
    case NATS_SECURE_CONNECTION_WANTED:
        return "it does not offer TLS";
    case NATS_PROTOCOL_ERROR:
        return "it may be another kind of server, or want --queue-cert and --queue-key";
    case NATS_NO_RESPONDERS:
        return "start it with --jetstream";
    case NATS_INVALID_ARG:
    case NATS_ADDRESS_MISSING:
        return "expected a URL such as nats://HOST:4222";
    default:
        return NULL;
    }
}

bool broker_fail(natsStatus status, struct error *error) {
    const char *advice = advice_for(status);
    return advice ? error_set(error, ERROR_REFUSED, "cannot use NATS (%s); %s", last_words(status),
                              advice)
                  : error_set(error, ERROR_BUSY, "cannot reach NATS (%s)", last_words(status));
}

bool broker_check_permissions(const struct broker *broker, struct error *error) {
    const char *words = "";
    return natsConnection_GetLastError(broker->connection, &words) != NATS_NOT_PERMITTED ||
           error_set(error, ERROR_REFUSED, "cannot use NATS (%s); permit that to this user", words);
}

// The library would print what it thinks of a connection that is lost.
static void keep_quiet(natsConnection *connection, natsSubscription *subscription,
                       natsStatus status, void *data) {
    (void)connection;
    (void)subscription;
    (void)status;
    (void)data;
}

static natsStatus set_servers(natsOptions *options, const char *list) {
    struct arena arena = {0};
    const char **servers = ARENA_ARRAY(&arena, const char *, strlen(list) / 2 + 1);
    int count = 0;
    char *rest = arena_string(&arena, list);
    for (const char *url; (url = strtok_r(rest, ", ", &rest));) {
        servers[count++] = url;
    }
    natsStatus status = natsOptions_SetServers(options, servers, count);
    arena_free(&arena);
    return status;
}

static natsStatus set_tls(natsOptions *options, const struct broker_settings *settings) {
    if (!settings->authority && !settings->certificate && !strstr(settings->url, "tls://")) {
        return NATS_OK;
    }
    natsStatus status = natsOptions_SetSecure(options, true);
    if (status == NATS_OK && settings->authority) {
        status = natsOptions_LoadCATrustedCertificates(options, settings->authority);
    }
    if (status == NATS_OK && settings->certificate) {
        status = natsOptions_LoadCertificatesChain(options, settings->certificate, settings->key);
    }
    return status;
}

static natsStatus give_jwt(char **jwt, char **complaint, void *settings) {
    (void)complaint;
    *jwt = strdup(((const struct broker_settings *)settings)->jwt);
    return *jwt ? NATS_OK : NATS_NO_MEMORY;
}

static natsStatus sign_nonce(char **complaint, unsigned char **signature, int *size,
                             const char *nonce, void *settings) {
    (void)complaint;
    return nats_Sign(((const struct broker_settings *)settings)->seed, nonce, signature, size);
}

static natsStatus choose_options(natsOptions *options, const struct broker_settings *settings) {
    natsOptions_SetName(options, "fray");
    natsOptions_SetAllowReconnect(options, false);
    natsOptions_SetTimeout(options, BROKER_WAIT_MS);
    natsOptions_SetWriteDeadline(options, BROKER_WAIT_MS);
    natsOptions_SetPingInterval(options, PING_MS);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetErrorHandler(options, keep_quiet, NULL);
    natsStatus status = set_servers(options, settings->url);
    if (status == NATS_OK && settings->jwt) {
        status = natsOptions_SetUserCredentialsCallbacks(options, give_jwt, (void *)settings,
                                                         sign_nonce, (void *)settings);
    }
    return status == NATS_OK ? set_tls(options, settings) : status;
}

bool broker_open(struct broker *broker, const struct broker_settings *settings,
                 struct error *error) {
    natsOptions *options = NULL;
    jsOptions jetstream;
    jsOptions_Init(&jetstream);
    jetstream.Wait = BROKER_WAIT_MS;
    natsStatus status = natsOptions_Create(&options);
    if (status == NATS_OK) {
        status = choose_options(options, settings);
    }
    if (status == NATS_OK) {
        status = natsConnection_Connect(&broker->connection, options);
    }
    if (status == NATS_OK) {
        status = natsConnection_JetStream(&broker->jetstream, broker->connection, &jetstream);
    }
    bool opened = status == NATS_OK || broker_fail(status, error);
    natsOptions_Destroy(options);
    if (!opened) {
        broker_close(broker);
    }
    return opened;
}

void broker_close(struct broker *broker) {
    jsCtx_Destroy(broker->jetstream);
    natsConnection_Destroy(broker->connection);
    *broker = (struct broker){0};
}

// Version 3.4 frees a list of OpenSSL's at exit, which OpenSSL would then free again.
void broker_start_up(void) {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
}

void broker_shut_down(void) {
    nats_CloseAndWait(BROKER_WAIT_MS);
}
