// What a player or a viewer sends over a WebSocket: frames, and the messages in them, as far as the
// match.
//
// The first byte chooses the route and the match, and whether each piece is put in a frame.
#include "base/memory.h"
#include "base/text.h"
#include "rig.h"

enum {
    REAL_TIME = 4,
    FRAMED = 8,
};

enum {
    FINAL = 0x80,
    MASKED = 0x80,
    TEXT = 1,
    BINARY = 2,
    CLOSE = 8,
    SIZE_IN_16_BITS = 126,
    SIZE_IN_64_BITS = 127,
};

static const char *const ROUTES[] = {"play?seat=1", "play?seat=1&protocol=1", "watch?protocol=1",
                                     "events?room=true"};

static void say_framed(struct rig_caller *caller, struct span message) {
    struct buffer frame = {0};
    buffer_byte(&frame, FINAL | (message.size > 0 && message.bytes[0] == '{' ? TEXT : BINARY));
    if (message.size < SIZE_IN_16_BITS) {
        buffer_byte(&frame, MASKED | (uint8_t)message.size);
    } else {
        buffer_byte(&frame, MASKED | SIZE_IN_16_BITS);
        buffer_append(&frame, (uint8_t[]){(uint8_t)(message.size >> 8), (uint8_t)message.size}, 2);
    }
    buffer_fixed32(&frame, 0); // The mask.
    buffer_append(&frame, message.bytes, message.size);
    rig_say(caller, buffer_span(&frame));
    buffer_free(&frame);
}

// The server's frames are whole, its text is JSON, and nothing follows its close.
static void check_frames(struct span heard) {
    for (struct reader reader = reader_of(heard); reader.left > 0;) {
        uint8_t kind = reader_byte(&reader);
        uint64_t size = reader_byte(&reader);
        REQUIRE(kind & FINAL && !(size & MASKED));
        size = size < SIZE_IN_16_BITS ? size : reader_big(&reader, size == SIZE_IN_64_BITS ? 8 : 2);
        struct span payload = reader_bytes(&reader, size);
        REQUIRE(!reader.failed);
        if (kind == (FINAL | TEXT)) {
            rig_require_json(payload);
        } else if (kind == (FINAL | CLOSE)) {
            REQUIRE(reader.left == 0 && size < SIZE_IN_16_BITS);
            REQUIRE(size == 0 || (size >= 2 && text_is_utf8((char *)payload.bytes + 2, size - 2)));
        }
    }
}

void fuzz_websocket(const uint8_t *bytes, size_t size) {
    struct reader input = reader_of((struct span){bytes, size});
    uint8_t choice = reader_byte(&input);
    rig_begin((struct rig_terms){.real_time = choice & REAL_TIME});
    struct rig_caller *caller = rig_open_socket(ROUTES[choice % COUNT_OF(ROUTES)]);
    while (input.left > 0) {
        (choice & FRAMED ? say_framed : rig_say)(caller, rig_next_piece(&input));
    }
    check_frames(buffer_span(&caller->heard));
    rig_end();
}
