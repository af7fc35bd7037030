// A request's head: gathered within its limits, checked, and decoded.
#include <ctype.h>
#include <strings.h>

#include "base/reader.h"
#include "base/text.h"
#include "net/exchange_private.h"

enum {
    FIELD_OVERHEAD = 32
};

void head_fault(struct exchange *exchange, int status, const char *complaint) {
    if (!exchange->head.fault) {
        exchange->head.fault = status;
        exchange->head.complaint = complaint;
    }
}

static void add_header(struct head *head, const char *name, const char *value) {
    struct field field = {name, value};
    buffer_append(&head->headers, &field, sizeof field);
}

static void add_pseudo_header(struct request *request, const char *name, const char *value) {
    if (strcmp(name, ":method") == 0) {
        request->method = value;
    } else if (strcmp(name, ":path") == 0) {
        request->target = value;
    } else if (strcmp(name, ":authority") == 0) {
        request->authority = value;
    }
}

void head_add(struct exchange *exchange, struct span name, struct span value) {
    struct head *head = &exchange->head;
    if (value.size > NET_MAX_TARGET_SIZE && span_equal(name, span_of(":path"))) {
        head_fault(exchange, 414, "the address is longer than the limit of 8 KiB");
        return;
    }
    head->size += name.size + value.size + FIELD_OVERHEAD;
    if (head->size > NET_MAX_HEAD_SIZE) {
        head_fault(exchange, 431, "the headers are larger than the limit of 32 KiB");
        return;
    }
    while (value.size > 0 && isblank(value.bytes[value.size - 1])) {
        value.size--;
    }
    while (value.size > 0 && isblank(value.bytes[0])) {
        value = (struct span){value.bytes + 1, value.size - 1};
    }
    char *lower = arena_copy(&exchange->arena, name.bytes, name.size);
    for (char *next = lower; *next; next++) {
        *next = (char)tolower((uint8_t)*next);
    }
    if (strcmp(lower, "cookie") == 0) { // HTTP/2 sends them one by one.
        buffer_text(&head->cookies, head->cookies.size > 0 ? "; " : "");
        buffer_append(&head->cookies, value.bytes, value.size);
        return;
    }
    const char *copy = arena_copy(&exchange->arena, value.bytes, value.size);
    if (lower[0] == ':') {
        add_pseudo_header(&exchange->request, lower, copy);
    } else if (strcmp(lower, "host") == 0 && head->has_host) {
        head_fault(exchange, 400, "the request has two Host headers");
    } else {
        head->has_host |= strcmp(lower, "host") == 0;
        add_header(head, lower, copy);
    }
}

static const char *decode(struct exchange *exchange, const char *text, size_t size, char plus) {
    struct span decoded;
    if (!request_decode((struct span){(const uint8_t *)text, size}, plus, &exchange->arena,
                        &decoded)) {
        head_fault(exchange, 400, "a % in the address is not followed by two hexadecimal digits");
    }
    const char *whole = (const char *)decoded.bytes;
    if (strlen(whole) != decoded.size || !text_is_utf8(whole, decoded.size)) {
        head_fault(exchange, 400, "the address is not UTF-8 text");
    }
    return whole;
}

static void decode_query(struct exchange *exchange, const char *query) {
    size_t most = 1;
    for (const char *next = query; *next; next++) {
        most += *next == '&';
    }
    if (most > NET_MAX_PARAMETERS) {
        head_fault(exchange, 414, "the query has more than the limit of 100 parameters");
        return;
    }
    struct field *parameter = ARENA_ARRAY(&exchange->arena, struct field, most + 1);
    exchange->request.parameters = parameter;
    for (query += strspn(query, "&"); *query; query += strspn(query, "&"), parameter++) {
        size_t name_size = strcspn(query, "=&");
        parameter->name = decode(exchange, query, name_size, ' ');
        query += name_size + (query[name_size] == '=');
        size_t value_size = strcspn(query, "&");
        parameter->value = decode(exchange, query, value_size, ' ');
        query += value_size;
    }
}

// A proxy's form, "http://host/path", names the authority too.
static void split_absolute_target(struct exchange *exchange) {
    struct request *request = &exchange->request;
    if (strncasecmp(request->target, "http://", 7) == 0 ||
        strncasecmp(request->target, "https://", 8) == 0) {
        const char *authority = strchr(request->target, '/') + 2;
        size_t size = strcspn(authority, "/?");
        request->authority = arena_copy(&exchange->arena, authority, size);
        request->target = arena_format(&exchange->arena, "%s%s", authority[size] == '/' ? "" : "/",
                                       authority + size);
    }
}

static bool is_authority(const char *text) {
    while (*text && (isalnum((uint8_t)*text) || strchr(".:-_[]%~,", *text))) {
        text++;
    }
    return !*text;
}

void head_finish(struct exchange *exchange) {
    struct head *head = &exchange->head;
    struct request *request = &exchange->request;
    head->whole = true;
    if (head->cookies.size > 0) {
        add_header(head, "cookie", buffer_string(&head->cookies));
    }
    add_header(head, NULL, NULL);
    request->headers = BUFFER_ITEMS(&head->headers, struct field);

    split_absolute_target(exchange);
    if (!request->authority) {
        request->authority = head->has_host ? request_header(request, "host") : "";
    }
    if (strcmp(request->method, "CONNECT") == 0) {
        head_fault(exchange, 501, "this server is not a proxy");
    } else if (!is_authority(request->authority)) {
        head_fault(exchange, 400, "the Host header is not a host's name");
    } else if (request->target[0] != '/') {
        head_fault(exchange, 400, "the path does not start with /");
    }
    size_t path_size = strcspn(request->target, "?");
    request->path = decode(exchange, request->target, path_size, '+');
    if (request->target[path_size]) {
        decode_query(exchange, request->target + path_size + 1);
    }
}
