#include "runner/http_client.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "runner/http_library.h"

enum {
    MAX_ROUNDS = 64,     // Of reading and writing in one call, so that a flood holds nobody up.
    KERNEL_TICK_MS = 10, // How far off the kernel's time of arrival may be.
};

struct http_client {
    const struct libcurl *curl;
    const struct http_address *address;
    CURLM *multi;
    CURL *transfer;
    int epoll;          // It stands for all of libcurl's sockets.
    curl_socket_t kept; // The connection of the last reply, or -1.

    // The request under way.
    struct curl_slist *headers;
    int limit_ms;
    int64_t started_at, arrived_at;
    bool held_up; // It has yet to leave, and its clock starts over when Fray next attends to it.

    struct buffer url, body;
    size_t reply_size;
    char cause[CURL_ERROR_SIZE];
    struct http_reply reply;
};

#define SET(client, option, value) (client)->curl->easy_setopt((client)->transfer, option, value)
#define GET(client, fact, place) (client)->curl->easy_getinfo((client)->transfer, fact, place)

// Many servers write headers and body apart, and hold the body back until the headers have been
// acknowledged. Left to itself, the kernel would do that only after 40 ms.
static int watch_socket(CURL *transfer, curl_socket_t socket, int wish, void *data, void *unused) {
    (void)transfer;
    (void)unused;
    const struct http_client *client = data;
    struct epoll_event event = {.data.fd = socket};
    event.events = (wish & CURL_POLL_IN ? EPOLLIN : 0U) | (wish & CURL_POLL_OUT ? EPOLLOUT : 0U);
    if (wish == CURL_POLL_REMOVE) {
        epoll_ctl(client->epoll, EPOLL_CTL_DEL, socket, NULL);
        return 0;
    }
    setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
    if (epoll_ctl(client->epoll, EPOLL_CTL_ADD, socket, &event) != 0) {
        epoll_ctl(client->epoll, EPOLL_CTL_MOD, socket, &event);
    }
    return 0;
}

static size_t take_header(const char *bytes, size_t one, size_t size, void *data) {
    (void)bytes;
    (void)one;
    struct http_client *client = data;
    client->reply_size += size;
    return client->reply_size <= HTTP_MAX_REPLY_SIZE ? size : 0;
}

static size_t take_body(const char *bytes, size_t one, size_t size, void *data) {
    struct http_client *client = data;
    size_t taken = take_header(bytes, one, size, client);
    buffer_append(&client->body, bytes, taken);
    return taken;
}

// libcurl's own defaults follow no redirect, check certificates and turn Nagle's algorithm off.
//
// A transfer gives up on its sixth stale connection, however many requests lay between, so each
// request has a new one. The connections belong to the multi handle.
static void renew_transfer(struct http_client *client) {
    client->curl->easy_cleanup(client->transfer);
    client->transfer = client->curl->easy_init();
    SET(client, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    SET(client, CURLOPT_USERAGENT, "Fray/" FRAY_VERSION);
    SET(client, CURLOPT_USERNAME, client->address->user);
    SET(client, CURLOPT_PASSWORD, client->address->password);
    SET(client, CURLOPT_ERRORBUFFER, client->cause);
    SET(client, CURLOPT_HEADERFUNCTION, take_header);
    SET(client, CURLOPT_HEADERDATA, client);
    SET(client, CURLOPT_WRITEFUNCTION, take_body);
    SET(client, CURLOPT_WRITEDATA, client);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    SET(client, CURLOPT_QUICK_EXIT, 1L); // Else dropping a request would wait for a slow DNS.
#endif
    if (client->address->loopback) {
        SET(client, CURLOPT_PROXY, "");
    }
    const char *certificates = getenv("SSL_CERT_FILE");
    if (certificates && certificates[0]) {
        SET(client, CURLOPT_CAINFO, certificates);
    }
}

struct http_client *http_client_create(const struct http_address *address, struct error *error) {
    const struct libcurl *curl = libcurl_load(error);
    if (!curl) {
        return NULL;
    }
    struct http_client *client = memory_zeroed(sizeof *client);
    client->curl = curl;
    client->address = address;
    client->kept = -1;
    client->multi = curl->multi_init();
    client->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (!client->multi || client->epoll < 0) {
        error_system(error, "cannot make an HTTP client");
        http_client_free(client);
        return NULL;
    }
    curl->multi_setopt(client->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl->multi_setopt(client->multi, CURLMOPT_SOCKETDATA, client);
    curl->multi_setopt(client->multi, CURLMOPT_MAXCONNECTS, 1L);
    return client;
}

void http_client_free(struct http_client *client) {
    if (!client) {
        return;
    }
    client->curl->easy_cleanup(client->transfer);
    client->curl->multi_cleanup(client->multi);
    client->curl->slist_free_all(client->headers);
    if (client->epoll >= 0) {
        close(client->epoll);
    }
    buffer_free(&client->url);
    buffer_free(&client->body);
    free(client);
}

int http_client_descriptor(const struct http_client *client) {
    return client->epoll;
}

static int64_t end_of_time(const struct http_client *client) {
    return client->limit_ms ? client->started_at + client->limit_ms * CLOCK_MILLISECOND
                            : CLOCK_NEVER;
}

// When libcurl has something to do, whatever its sockets say.
static int64_t next_chore(const struct http_client *client) {
    long wait_ms = -1;
    client->curl->multi_timeout(client->multi, &wait_ms);
    return wait_ms < 0 ? CLOCK_NEVER : clock_now() + wait_ms * CLOCK_MILLISECOND;
}

int64_t http_client_deadline(const struct http_client *client) {
    int64_t chore = client->held_up ? clock_now() : next_chore(client);
    return chore < end_of_time(client) ? chore : end_of_time(client);
}

// Fray may have been busy since, but the kernel knows when the last bytes came.
static int64_t time_of_arrival(int socket) {
    struct tcp_info facts = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &facts, &(socklen_t){sizeof facts});
    return clock_now() - facts.tcpi_last_data_recv * CLOCK_MILLISECOND;
}

// Lets libcurl do all that it can without waiting. Returns its verdict, or NULL if it has none yet.
static const CURLMsg *work(struct http_client *client) {
    int running = 1;
    for (int round = 0; running && round < MAX_ROUNDS; round++) {
        struct epoll_event event = {.data.fd = CURL_SOCKET_TIMEOUT};
        if (epoll_wait(client->epoll, &event, 1, 0) == 1) {
            client->arrived_at = time_of_arrival(event.data.fd);
        } else if (next_chore(client) > clock_now()) {
            break;
        }
        client->curl->multi_socket_action(client->multi, event.data.fd, 0, &running);
    }
    return client->curl->multi_info_read(client->multi, &(int){0});
}

// libcurl reports a lack of descriptors as one failure or another of the server's.
static bool lacks_descriptors(void) {
    int pair[2];
    return pipe2(pair, O_CLOEXEC) != 0 || close(pair[0]) != 0 || close(pair[1]) != 0;
}

// The words are the same from one turn to the next, so that a run of misses is reported once.
static enum http_outcome explain(const struct http_client *client, CURLcode code,
                                 struct error *error) {
    long number = 0;
    GET(client, CURLINFO_OS_ERRNO, &number);
    if (client->reply_size > HTTP_MAX_REPLY_SIZE) {
        error_set(error, ERROR_REFUSED, "the reply is larger than %d MiB",
                  HTTP_MAX_REPLY_SIZE >> 20);
    } else if (code == CURLE_GOT_NOTHING || code == CURLE_PARTIAL_FILE) {
        error_set(error, ERROR_REFUSED, "the server hung up %s",
                  code == CURLE_GOT_NOTHING ? "without a reply" : "in the middle of its reply");
    } else if (lacks_descriptors()) {
        error_system(error, "cannot open a connection");
        return HTTP_HOST_FAILED;
    } else if (code == CURLE_COULDNT_CONNECT && number != 0) {
        error_set(error, ERROR_REFUSED, "cannot connect: %s", strerror((int)number));
    } else if (code == CURLE_UNSUPPORTED_PROTOCOL) {
        error_set(error, ERROR_REFUSED, "the reply is not HTTP");
    } else {
        error_set(error, ERROR_REFUSED, "the request failed: %s",
                  client->cause[0] ? client->cause : client->curl->easy_strerror(code));
    }
    return HTTP_BROKEN;
}

// A quick reply is read along with the sending, and is never seen to arrive.
static int64_t round_trip_ms(const struct http_client *client) {
    bool unseen = client->arrived_at == 0 && client->kept >= 0;
    int64_t end = unseen ? time_of_arrival(client->kept) : client->arrived_at;
    return end > client->started_at ? (end - client->started_at) / CLOCK_MILLISECOND : 0;
}

// Without a verdict, the time has run out. Removing an unfinished transfer closes its connection.
static void conclude(struct http_client *client, const CURLMsg *verdict) {
    struct http_reply *reply = &client->reply;
    GET(client, CURLINFO_ACTIVESOCKET, &client->kept);
    int64_t elapsed_ms = verdict ? round_trip_ms(client) : INT64_MAX;
    int64_t limit_ms = client->limit_ms ? client->limit_ms : INT32_MAX;
    reply->elapsed_ms = (int)(elapsed_ms < limit_ms ? elapsed_ms : limit_ms);
    if (verdict && verdict->data.result != CURLE_OK) {
        reply->outcome = explain(client, verdict->data.result, &reply->error);
    } else if (elapsed_ms > limit_ms + KERNEL_TICK_MS) {
        reply->outcome = HTTP_LATE;
        error_set(&reply->error, ERROR_REFUSED, "no answer within the time limit of %d ms",
                  client->limit_ms);
    } else {
        reply->outcome = HTTP_REPLIED;
        GET(client, CURLINFO_RESPONSE_CODE, &reply->status);
        text_normalize(&client->body);
        buffer_string(&client->body);
        reply->body = buffer_span(&client->body);
    }
    client->curl->multi_remove_handle(client->multi, client->transfer);
}

const struct http_reply *http_client_advance(struct http_client *client) {
    int64_t now = clock_now(); // All that has come by now is read before the time is judged.
    client->started_at = client->held_up ? now : client->started_at;
    client->held_up = false;
    const CURLMsg *verdict = work(client);
    if (verdict || now >= end_of_time(client)) {
        conclude(client, verdict);
    }
    return &client->reply;
}

// "Expect:" keeps libcurl from asking leave to send a large body, and waiting a second for it.
static void set_headers(struct http_client *client, const struct http_request *request) {
    const struct libcurl *curl = client->curl;
    curl->slist_free_all(client->headers);
    client->headers = curl->slist_append(NULL, "Expect:");
    if (request->body) {
        curl->slist_append(client->headers, "Content-Type: application/json");
    }
    for (const char *const *header = request->headers; header && *header; header++) {
        curl->slist_append(client->headers, *header);
    }
    SET(client, CURLOPT_HTTPHEADER, client->headers);
}

// Whatever a server has sent since its last reply must not be taken for the next.
static bool has_stray_bytes(const struct http_client *client) {
    return poll(&(struct pollfd){client->kept, POLLIN, 0}, 1, 0) > 0;
}

static void set_request(struct http_client *client, const struct http_request *request) {
    renew_transfer(client);
    client->url.size = 0;
    http_address_join(&client->url, client->address, request->path ? request->path : "");
    SET(client, CURLOPT_URL, buffer_string(&client->url));
    SET(client, CURLOPT_CONNECT_ONLY, (long)!request->path);
    SET(client, CURLOPT_FRESH_CONNECT, (long)has_stray_bytes(client));
    if (request->body) {
        SET(client, CURLOPT_COPYPOSTFIELDS, request->body);
    }
    set_headers(client, request);
}

static bool has_left(const struct http_client *client, const struct http_request *request) {
    long head_size = 0;
    curl_off_t body_size = 0;
    GET(client, CURLINFO_REQUEST_SIZE, &head_size);
    GET(client, CURLINFO_SIZE_UPLOAD_T, &body_size);
    return head_size > 0 && (!request->body || (size_t)body_size >= strlen(request->body));
}

const struct http_reply *http_client_send(struct http_client *client,
                                          const struct http_request *request) {
    set_request(client, request);
    client->limit_ms = request->limit_ms;
    client->body.size = 0;
    client->reply_size = 0;
    client->reply.outcome = HTTP_PENDING;
    client->curl->multi_add_handle(client->multi, client->transfer);
    client->started_at = clock_now();
    client->arrived_at = 0;
    const CURLMsg *verdict = work(client);
    client->held_up = !has_left(client, request);
    if (verdict) {
        conclude(client, verdict);
    }
    return &client->reply;
}
