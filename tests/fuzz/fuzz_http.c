// What anybody sends to a server's port, through the parser, the guards and the routes.
//
// The first byte chooses the server and the caller. The rest is sent as it is.
#include <stdlib.h>

#include "rig.h"

enum {
    CONTEST = 1,
    PROXIED = 2,
    DISTANT = 4,
    REAL_TIME = 8,
};

// Of the first response. One to HEAD has a length and no body, so it must be all that was heard.
static void check_response(struct buffer *heard) {
    const char *text = buffer_string(heard);
    const char *end = strstr(text, "\r\n\r\n");
    if (strncmp(text, "HTTP/", strlen("HTTP/")) != 0) {
        return;
    }
    REQUIRE(end);
    for (const char *next = text; next < end; next++) {
        REQUIRE((*next == '\r') == (next[1] == '\n'));
    }
    const char *type = strstr(text, "\r\ncontent-type: application/json\r\n");
    const char *length = strstr(text, "\r\ncontent-length: ");
    const char *body = end + strlen("\r\n\r\n");
    if (type && type < end && length && length < end && *body && *body != 'H') {
        size_t size = strtoul(strchr(length, ' '), NULL, 10);
        if (size <= heard->size - (size_t)(body - text)) {
            rig_require_json((struct span){(const uint8_t *)body, size});
        }
    }
}

void fuzz_http(const uint8_t *bytes, size_t size) {
    struct reader input = reader_of((struct span){bytes, size});
    uint8_t choice = reader_byte(&input);
    rig_begin(
        (struct rig_terms){choice & REAL_TIME, choice & CONTEST, .proxied = choice & PROXIED});
    struct rig_caller *caller =
        rig_call(choice & DISTANT ? (struct peer){.address = "192.0.2.1"}
                                  : (struct peer){"127.0.0.1", .loopback = true});
    while (input.left > 0) {
        rig_say(caller, rig_next_piece(&input));
    }
    check_response(&caller->heard);
    rig_end();
}
