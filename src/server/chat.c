#include "server/chat.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "server/room.h"
#include "server/throttle.h"

bool chat_say(struct seat *seat, const char *text, size_t size, struct error *error) {
    if (!text || size == 0 || !text_is_plain(text, size) ||
        text_character_count(text, size) > CHAT_MAX_LENGTH) {
        return error_set(error, ERROR_VALUE,
                         "a line of chat must have 1 to %d characters, and no control characters",
                         CHAT_MAX_LENGTH);
    }
    if (allowance_take(&seat->chat_rested_at, CHAT_BURST, CLOCK_SECOND, clock_now()) > 0) {
        return error_set(
            error, ERROR_REFUSED,
            "that is too much chat: the limit is %d lines at once, and then one a second",
            CHAT_BURST);
    }
    struct buffer json = {0};
    buffer_format(&json, "{\"type\":\"chat\",\"seat\":%d", seat->number);
    json_member_text(&json, "name", seat->name);
    json_member_text(&json, "text", text);
    buffer_byte(&json, '}');
    subscribers_tell(seat->room, buffer_span(&json));
    buffer_free(&json);
    return true;
}
