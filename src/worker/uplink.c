#include "worker/uplink.h"

#include <jansson.h>
#include <poll.h>

#include "base/clock.h"
#include "queue/assignment.h"
#include "server/tokens.h"

enum {
    LOOK_MS = 200, // Between two looks at whether to give up.
    CONNECT_MS = 3000,
    STALL_SECONDS = 5, // For which nothing may move, before the connection is given up.
    MAX_REPLY_SIZE = 16 << 20,
};

static size_t take_reply(const char *bytes, size_t one, size_t size, void *data) {
    struct buffer *reply = data;
    buffer_append(reply, bytes, one * size);
    return reply->size <= MAX_REPLY_SIZE ? size : 0;
}

// The key alone vouches for a server, whatever its certificate says.
static void set_pinned(struct uplink *uplink, bool pinned) {
    struct digest key = token_read_key(uplink->outpost->settings.token);
    struct buffer pin = {0};
    buffer_text(&pin, "sha256//");
    buffer_base64(&pin, (struct span){key.bytes, sizeof key.bytes});
    pinned = pinned && !digest_is_none(&key);
    uplink->curl->easy_setopt(uplink->easy, CURLOPT_PINNEDPUBLICKEY,
                              pinned ? buffer_string(&pin) : NULL);
    uplink->curl->easy_setopt(uplink->easy, CURLOPT_SSL_VERIFYPEER, pinned ? 0L : 1L);
    uplink->curl->easy_setopt(uplink->easy, CURLOPT_SSL_VERIFYHOST, pinned ? 0L : 2L);
    buffer_free(&pin);
}

static void set_headers(struct uplink *uplink) {
    struct arena arena = {0};
    const char *lines[] = {
        arena_format(&arena, "Authorization: Bearer %s", uplink->outpost->settings.token),
        "Content-Type: application/octet-stream", "Expect:", NULL};
    for (const char **line = lines; *line; line++) {
        uplink->headers = uplink->curl->slist_append(uplink->headers, *line);
    }
    uplink->curl->easy_setopt(uplink->easy, CURLOPT_HTTPHEADER, uplink->headers);
    arena_free(&arena);
}

bool uplink_open(struct uplink *uplink, const struct outpost *outpost, struct error *error) {
    const struct libcurl *curl = libcurl_load(error);
    *uplink = (struct uplink){.outpost = outpost, .curl = curl};
    if (!curl) {
        return false;
    }
    uplink->multi = curl->multi_init();
    CURL *easy = uplink->easy = curl->easy_init();
    if (!uplink->multi || !easy) {
        return error_set(error, ERROR_SYSTEM, "cannot start libcurl");
    }
    curl->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl->easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MS);
    curl->easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl->easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl->easy_setopt(easy, CURLOPT_ERRORBUFFER, uplink->words);
    curl->easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_reply);
    curl->easy_setopt(easy, CURLOPT_WRITEDATA, &uplink->reply);
    if (!outpost->settings.server.secure) {
        curl->easy_setopt(easy, CURLOPT_PROXY, ""); // A proxy would see the token.
    }
    if (outpost->settings.server_certificate) {
        curl->easy_setopt(easy, CURLOPT_CAINFO, outpost->settings.server_certificate);
    }
    set_headers(uplink);
    set_pinned(uplink, true);
    return true;
}

void uplink_close(struct uplink *uplink) {
    if (uplink->curl) {
        uplink->curl->easy_cleanup(uplink->easy);
        uplink->curl->multi_cleanup(uplink->multi);
        uplink->curl->slist_free_all(uplink->headers);
    }
    buffer_free(&uplink->reply);
}

static void wait_on_duty(struct uplink *uplink) {
    const struct duty *duty = &uplink->duty;
    struct curl_waitfd watch = {duty->attend ? duty->descriptor(duty->data) : -1, CURL_WAIT_POLLIN,
                                0};
    uplink->curl->multi_poll(uplink->multi, &watch, watch.fd >= 0, LOOK_MS, NULL);
    if (duty->attend && watch.fd >= 0 && poll(&(struct pollfd){watch.fd, POLLIN, 0}, 1, 0) > 0) {
        duty->attend(duty->data);
    }
}

// Whoever abandons the work still has a word to say to the server, but waits for none.
static CURLcode perform(struct uplink *uplink) {
    const struct libcurl *curl = uplink->curl;
    bool was_abandoning = uplink->outpost->abandoning;
    int running = 1;
    uplink->reply.size = 0;
    uplink->words[0] = '\0';
    curl->multi_add_handle(uplink->multi, uplink->easy);
    while (curl->multi_perform(uplink->multi, &running) == CURLM_OK && running &&
           uplink->outpost->abandoning == was_abandoning) {
        wait_on_duty(uplink);
    }
    const CURLMsg *message = curl->multi_info_read(uplink->multi, &running);
    CURLcode code = message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl->multi_remove_handle(uplink->multi, uplink->easy);
    return code;
}

static enum error_code code_of_status(int status) {
    switch (status) {
    case 401:
    case WORK_UNFIT:
        return ERROR_MISMATCH;
    case WORK_VOID:
    case WORK_UNKNOWN_SHIFT:
        return ERROR_NOT_FOUND;
    case 408:
    case 429:
    case 502:
    case 503:
    case 504:
        return ERROR_BUSY;
    default:
        return ERROR_SYSTEM;
    }
}

static bool explain_refusal(const struct uplink *uplink, struct error *error) {
    json_t *json = json_loadb((const char *)uplink->reply.bytes, uplink->reply.size, 0, NULL);
    const char *words = json_string_value(json_object_get(json, "error"));
    const char *server = uplink->outpost->settings.server.authority;
    if (words) {
        error_set(error, code_of_status(uplink->status), "%s says: %s", server, words);
    } else {
        error_set(error, code_of_status(uplink->status), "%s answers with the status %d", server,
                  uplink->status);
    }
    json_decref(json);
    return false;
}

static bool explain_failure(const struct uplink *uplink, CURLcode code, struct error *error) {
    bool distrusted = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
    return error_set(error, distrusted ? ERROR_REFUSED : ERROR_BUSY, "cannot reach %s (%s)%s",
                     uplink->outpost->settings.server.authority,
                     uplink->words[0] ? uplink->words : uplink->curl->easy_strerror(code),
                     distrusted ? "; make a new token there, or give --server-cert FILE" : "");
}

bool uplink_ask(struct uplink *uplink, const char *method, const char *path, struct span body,
                struct error *error) {
    const struct libcurl *curl = uplink->curl;
    const struct client_address *server = &uplink->outpost->settings.server;
    struct buffer url = {0};
    buffer_format(&url, "%s://%s/api/work/%s%s", server->secure ? "https" : "http",
                  server->authority, uplink->outpost->shift, path);
    curl->easy_setopt(uplink->easy, CURLOPT_URL, buffer_string(&url));
    buffer_free(&url);
    curl->easy_setopt(uplink->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body.size);
    curl->easy_setopt(uplink->easy, CURLOPT_POSTFIELDS, body.size > 0 ? (void *)body.bytes : "");
    curl->easy_setopt(uplink->easy, strcmp(method, "GET") == 0 ? CURLOPT_HTTPGET : CURLOPT_POST,
                      1L);
    curl->easy_setopt(uplink->easy, CURLOPT_CUSTOMREQUEST, method);

    // Since the token was made, the server may have been given a proper certificate.
    CURLcode code = perform(uplink);
    if (code == CURLE_SSL_PINNEDPUBKEYNOTMATCH) {
        set_pinned(uplink, false);
        code = perform(uplink);
    }
    if (code == CURLE_PEER_FAILED_VERIFICATION) {
        set_pinned(uplink, true);
    }
    long status = 0;
    curl->easy_getinfo(uplink->easy, CURLINFO_RESPONSE_CODE, &status);
    uplink->status = code == CURLE_OK ? (int)status : 0;
    return code == CURLE_OK ? status / 100 == 2 || explain_refusal(uplink, error)
                            : explain_failure(uplink, code, error);
}

bool uplink_insist(struct uplink *uplink, const char *method, const char *path, struct span body,
                   struct error *error) {
    int64_t deadline = clock_now() + uplink->outpost->lease_ms * CLOCK_MILLISECOND;
    while (!uplink_ask(uplink, method, path, body, error)) {
        int64_t again = clock_now() + LOOK_MS * CLOCK_MILLISECOND;
        if (error->code != ERROR_BUSY || again > deadline || uplink->outpost->abandoning) {
            return false;
        }
        while (clock_now() < again) {
            wait_on_duty(uplink);
        }
    }
    return true;
}
