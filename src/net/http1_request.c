// Reads HTTP/1.1's requests, with llhttp.
#include <strings.h>

#include "net/http1.h"

void http1_enter(struct http1 *http, enum http1_phase phase) {
    http->phase = phase;
    http->phase_began = listener_now(http->link->listener);
}

void http1_break(struct http1 *http, int status, const char *complaint) {
    if (http->phase == HTTP1_IDLE) {
        http->exchange = exchange_open(http->link);
    }
    if (http->exchange) {
        exchange_refuse(http->exchange, status, complaint);
    }
    http->last = true;
    http1_enter(http, HTTP1_BROKEN);
    link_wake(http->link);
}

static int on_begin(llhttp_t *parser) {
    struct http1 *http = parser->data;
    http->exchange = exchange_open(http->link);
    http1_enter(http, HTTP1_HEAD);
    return 0;
}

static int add_header(struct http1 *http, struct span name) {
    if (http->phase != HTTP1_HEAD) {
        return 0; // A trailer.
    }
    if (name.size == 0) {
        head_fault(http->exchange, 400, "a header has no name");
        return -1;
    }
    head_add(http->exchange, name, buffer_span(&http->value));
    http->name.size = http->value.size = 0;
    return http->exchange->head.fault ? -1 : 0;
}

// What is already too large is added unfinished, for the head to refuse.
static int on_target(llhttp_t *parser, const char *text, size_t size) {
    struct http1 *http = parser->data;
    buffer_append(&http->value, text, size);
    return http->value.size > NET_MAX_TARGET_SIZE ? add_header(http, span_of(":path")) : 0;
}

static int on_target_end(llhttp_t *parser) {
    struct http1 *http = parser->data;
    http->exchange->request.method = llhttp_method_name(llhttp_get_method(parser));
    return add_header(http, span_of(":path"));
}

static int on_header_end(llhttp_t *parser) {
    struct http1 *http = parser->data;
    return add_header(http, buffer_span(&http->name));
}

static int gather(struct http1 *http, struct buffer *half, const char *text, size_t size) {
    if (http->phase == HTTP1_HEAD) {
        buffer_append(half, text, size);
    }
    return half->size > NET_MAX_HEAD_SIZE ? on_header_end(&http->parser) : 0;
}

static int on_name(llhttp_t *parser, const char *text, size_t size) {
    struct http1 *http = parser->data;
    return gather(http, &http->name, text, size);
}

static int on_value(llhttp_t *parser, const char *text, size_t size) {
    struct http1 *http = parser->data;
    return gather(http, &http->value, text, size);
}

static bool has_strange_coding(const struct head *head) {
    const struct field *headers = BUFFER_ITEMS(&head->headers, struct field);
    for (size_t i = 0; i < BUFFER_COUNT(&head->headers, struct field); i++) {
        if (strcmp(headers[i].name, "transfer-encoding") == 0 &&
            strcasecmp(headers[i].value, "chunked") != 0) {
            return true;
        }
    }
    return false;
}

static int on_head_end(llhttp_t *parser) {
    struct http1 *http = parser->data;
    struct exchange *exchange = http->exchange;
    parser->upgrade = 0; // Only a response can switch protocols.
    http->old = exchange->request.old = parser->http_minor == 0;
    if (parser->http_major != 1) {
        head_fault(exchange, 505, "this version of HTTP is not spoken here");
    } else if (has_strange_coding(&exchange->head)) {
        head_fault(exchange, 501, "the only Transfer-Encoding understood here is chunked");
    } else if (!http->old && !exchange->head.has_host) {
        head_fault(exchange, 400, "the request has no Host header");
    }
    if (exchange->head.fault) {
        return -1;
    }
    http->last = !llhttp_should_keep_alive(parser) || (http->old && parser->flags & F_CHUNKED);
    buffer_free(&http->name);
    buffer_free(&http->value);
    http1_enter(http, HTTP1_BODY);
    exchange_dispatch(exchange);
    return 0;
}

static int on_body(llhttp_t *parser, const char *bytes, size_t size) {
    struct http1 *http = parser->data;
    if (http->exchange) {
        exchange_take(http->exchange, (struct span){(const uint8_t *)bytes, size});
    }
    return 0;
}

static int on_end(llhttp_t *parser) {
    struct http1 *http = parser->data;
    http1_enter(http, HTTP1_HEARD);
    if (http->exchange) {
        exchange_take_end(http->exchange);
    }
    return HPE_PAUSED;
}

static const llhttp_settings_t CALLBACKS = {
    .on_message_begin = on_begin,
    .on_url = on_target,
    .on_url_complete = on_target_end,
    .on_header_field = on_name,
    .on_header_value = on_value,
    .on_header_value_complete = on_header_end,
    .on_headers_complete = on_head_end,
    .on_body = on_body,
    .on_message_complete = on_end,
};

void http1_start_parser(struct http1 *http) {
    llhttp_init(&http->parser, HTTP_REQUEST, &CALLBACKS);
    http->parser.data = http;
    http1_enter(http, HTTP1_IDLE);
}

static void explain(struct http1 *http, llhttp_errno_t failure) {
    const char *reason = llhttp_get_error_reason(&http->parser);
    struct error error;
    if (http->phase == HTTP1_HEAD && http->exchange->head.fault) {
        http1_break(http, http->exchange->head.fault, http->exchange->head.complaint);
    } else if (failure == HPE_INVALID_VERSION && strcmp(reason, "Invalid HTTP version") == 0) {
        http1_break(http, 505, "this version of HTTP is not spoken here");
    } else {
        error_set(&error, ERROR_VALUE, "the request is not well-formed HTTP: %s", reason);
        http1_break(http, 400, error.message);
    }
}

size_t http1_parse(struct http1 *http, struct span bytes) {
    const char *text = (const char *)bytes.bytes;
    llhttp_errno_t outcome = llhttp_execute(&http->parser, text, bytes.size);
    if (outcome == HPE_PAUSED) {
        return (size_t)(llhttp_get_error_pos(&http->parser) - text);
    }
    if (outcome != HPE_OK) {
        explain(http, outcome);
    }
    return bytes.size;
}
