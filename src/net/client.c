#include "net/client.h"

#include <ctype.h>
#include <nghttp2/nghttp2.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/reader.h"
#include "base/shortage.h"

enum {
    READ_SIZE = 16 << 10,
    WINDOW_SIZE = 1 << 20,
    FIXED_HEADERS = 6,
};

struct client {
    const struct client_address *address;
    struct client_socket socket;
    nghttp2_session *session;
    int32_t stream;
    bool is_call;
    struct buffer outbox;
    struct client_response response;
};

// The cause goes on from the server's name.
static void break_off(struct client *client, enum error_code code, const char *cause) {
    if (!client->response.ended) {
        client->response.ended = true;
        error_set(&client->response.failure, code, "%s %s", client->address->authority, cause);
    }
}

static ssize_t transmit(nghttp2_session *session, const uint8_t *bytes, size_t size, int flags,
                        void *data) {
    (void)session;
    (void)flags;
    struct client *client = data;
    ssize_t sent = client_socket_write(&client->socket, (struct span){bytes, size});
    if (sent < 0) {
        return NGHTTP2_ERR_CALLBACK_FAILURE;
    }
    return sent > 0 ? sent : NGHTTP2_ERR_WOULDBLOCK;
}

// NOLINTBEGIN(readability-non-const-parameter): nghttp2 dictates the type.
static ssize_t give_data(nghttp2_session *session, int32_t stream, uint8_t *bytes, size_t most,
                         uint32_t *flags, nghttp2_data_source *source, void *data) {
    (void)session;
    (void)stream;
    (void)flags;
    (void)source;
    struct buffer *outbox = &((struct client *)data)->outbox;
    size_t size = outbox->size < most ? outbox->size : most;
    if (size == 0) {
        return NGHTTP2_ERR_DEFERRED;
    }
    memcpy(bytes, outbox->bytes, size);
    buffer_drop_front(outbox, size);
    return (ssize_t)size;
}
// NOLINTEND(readability-non-const-parameter)

static void append_unescaped(struct buffer *out, const char *text) {
    while (*text) {
        bool escaped = text[0] == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        long byte = escaped ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : text[0];
        buffer_byte(out, (uint8_t)byte);
        text += escaped ? 3 : 1;
    }
}

// A zero byte follows the name and the value.
static int take_header(nghttp2_session *session, const nghttp2_frame *frame, const uint8_t *name,
                       size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                       void *data) {
    (void)session;
    (void)frame;
    (void)name_size;
    (void)value_size;
    (void)flags;
    struct client_response *response = &((struct client *)data)->response;
    long number = strtol((const char *)value, NULL, 10);
    if (strcmp((const char *)name, ":status") == 0) {
        response->status = (int)number;
    } else if (strcmp((const char *)name, "grpc-status") == 0) {
        bool known = number >= GRPC_OK && number <= GRPC_UNAUTHENTICATED;
        response->call_status = known ? (enum grpc_status)number : GRPC_UNKNOWN;
    } else if (strcmp((const char *)name, "grpc-message") == 0) {
        response->call_message.size = 0;
        append_unescaped(&response->call_message, (const char *)value);
    }
    return 0;
}

static int take_data(nghttp2_session *session, uint8_t flags, int32_t stream, const uint8_t *bytes,
                     size_t size, void *data) {
    (void)session;
    (void)flags;
    (void)stream;
    struct client *client = data;
    if (client->response.body.size + size > CLIENT_MAX_UNREAD) {
        break_off(client, ERROR_DAMAGED, "sends far too much");
    } else if (!client->response.ended) {
        buffer_append(&client->response.body, bytes, size);
    }
    return 0;
}

// Such an answer is a proxy's. gRPC says which statuses are worth another try.
static void refuse_status(struct client *client) {
    int status = client->response.status;
    bool may_pass = status == 429 || (status >= 502 && status <= 504);
    break_off(client, may_pass ? ERROR_SYSTEM : ERROR_REFUSED, "answers the call with the status");
    error_append(&client->response.failure, " %d%s", status,
                 may_pass ? "" : "; every proxy must pass gRPC on");
}

// A call's response ends while its request is still open.
static int take_frame(nghttp2_session *session, const nghttp2_frame *frame, void *data) {
    (void)session;
    struct client *client = data;
    if (client->is_call && client->response.status > 200 && !client->response.ended) {
        refuse_status(client);
    }
    client->response.ended |=
        frame->hd.stream_id == client->stream && frame->hd.flags & NGHTTP2_FLAG_END_STREAM;
    return 0;
}

static int lose_stream(nghttp2_session *session, int32_t stream, uint32_t code, void *data) {
    (void)session;
    (void)stream;
    (void)code;
    break_off(data, ERROR_SYSTEM, "has dropped the request");
    return 0;
}

static void start_session(struct client *client) {
    nghttp2_session_callbacks *callbacks;
    if (nghttp2_session_callbacks_new(&callbacks) != 0) {
        shortage_end();
    }
    nghttp2_session_callbacks_set_send_callback(callbacks, transmit);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, take_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, take_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, take_frame);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, lose_stream);
    if (nghttp2_session_client_new(&client->session, callbacks, client) != 0) {
        shortage_end();
    }
    nghttp2_session_callbacks_del(callbacks);
    const nghttp2_settings_entry settings[] = {{NGHTTP2_SETTINGS_ENABLE_PUSH, 0},
                                               {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, WINDOW_SIZE}};
    nghttp2_submit_settings(client->session, NGHTTP2_FLAG_NONE, settings, COUNT_OF(settings));
    nghttp2_session_set_local_window_size(client->session, NGHTTP2_FLAG_NONE, 0, WINDOW_SIZE);
}

static nghttp2_nv header(const char *name, const char *value) {
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value), 0};
}

static void submit(struct client *client, const struct client_request *request) {
    nghttp2_nv headers[FIXED_HEADERS + CLIENT_MAX_HEADERS];
    size_t count = 0;
    headers[count++] = header(":method", request->call || request->post ? "POST" : "GET");
    headers[count++] = header(":scheme", request->address->secure ? "https" : "http");
    headers[count++] = header(":authority", request->address->authority);
    headers[count++] = header(":path", request->path);
    if (request->call) {
        headers[count++] = header("content-type", "application/grpc");
        headers[count++] = header("te", "trailers");
    }
    for (int i = 0; i < CLIENT_MAX_HEADERS && request->headers[i].name; i++) {
        headers[count++] = header(request->headers[i].name, request->headers[i].value);
    }
    nghttp2_data_provider messages = {.read_callback = give_data};
    client->stream = nghttp2_submit_request(client->session, NULL, headers, count,
                                            request->call ? &messages : NULL, NULL);
}

struct client *client_open(const struct client_request *request, struct error *error) {
    struct client *client = memory_zeroed(sizeof *client);
    client->address = request->address;
    client->is_call = request->call;
    client->response.call_status = GRPC_UNAVAILABLE;
    if (!client_socket_open(&client->socket, request->address, request->trust, error)) {
        client_close(client);
        return NULL;
    }
    start_session(client);
    submit(client, request);
    return client;
}

void client_close(struct client *client) {
    if (client) {
        nghttp2_session_del(client->session);
        client_socket_close(&client->socket);
        buffer_free(&client->outbox);
        buffer_free(&client->response.body);
        buffer_free(&client->response.call_message);
        free(client);
    }
}

struct client_response *client_response(struct client *client) {
    return &client->response;
}

struct pollfd client_watch(const struct client *client) {
    short events = nghttp2_session_want_write(client->session) ? POLLIN | POLLOUT : POLLIN;
    return (struct pollfd){client->response.ended ? -1 : client->socket.descriptor, events, 0};
}

static void fail_to_converse(struct client *client) {
    break_off(client, ERROR_SYSTEM,
              client->response.status ? "has closed the connection" : "does not answer in HTTP/2");
}

void client_advance(struct client *client) {
    uint8_t bytes[READ_SIZE];
    ssize_t size;
    while (!client->response.ended &&
           (size = client_socket_read(&client->socket, bytes, sizeof bytes)) != 0) {
        if (size < 0 || nghttp2_session_mem_recv(client->session, bytes, (size_t)size) < 0) {
            fail_to_converse(client);
        }
    }
    if (nghttp2_session_send(client->session) != 0 || !nghttp2_session_want_read(client->session)) {
        fail_to_converse(client);
    }
}

bool client_finish(struct client *client, struct error *error) {
    int64_t deadline = clock_now() + CLIENT_RESPONSE_MS * CLOCK_MILLISECOND;
    while (!client->response.ended) {
        struct pollfd watch = client_watch(client);
        poll(&watch, 1, clock_milliseconds_until(deadline));
        client_advance(client);
        if (!client->response.ended && clock_now() >= deadline) {
            break_off(client, ERROR_SYSTEM, "has not answered within");
            error_append(&client->response.failure, " %d s", CLIENT_RESPONSE_MS / 1000);
        }
    }
    *error = client->response.failure;
    return error->code == ERROR_NONE;
}

// A failure shows when the client is next advanced, after all that the server has said.
void client_send(struct client *client, struct span message) {
    buffer_byte(&client->outbox, 0);
    buffer_fixed32(&client->outbox, __builtin_bswap32((uint32_t)message.size));
    buffer_append(&client->outbox, message.bytes, message.size);
    nghttp2_session_resume_data(client->session, client->stream);
    nghttp2_session_send(client->session);
}

bool client_receive(struct client *client, struct buffer *message) {
    struct buffer *body = &client->response.body;
    struct reader reader = reader_of(buffer_span(body));
    if (client->response.status != 200) {
        return false;
    }
    if (reader_byte(&reader) != 0) { // No compression has been offered.
        client->response.ended = true;
        return error_set(&client->response.failure, ERROR_DAMAGED, "%s does not answer in gRPC",
                         client->address->authority);
    }
    struct span payload = reader_bytes(&reader, reader_big(&reader, sizeof(uint32_t)));
    if (reader.failed) {
        return false;
    }
    message->size = 0;
    buffer_append(message, payload.bytes, payload.size);
    buffer_drop_front(body, body->size - reader.left);
    return true;
}
