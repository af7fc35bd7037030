#include "server/chat.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "server/room.h"

bool chat_say(struct seat *seat, const char *text, size_t size, struct error *error) {
    if (!text || size == 0 || !text_is_plain(text, size) ||
        text_character_count(text, size) > CHAT_MAX_LENGTH) {
        return error_set(error, ERROR_VALUE,
                         "a line of chat must have 1 to %d characters, and no control characters",
                         CHAT_MAX_LENGTH);
    }
    int64_t now = clock_now();
    int64_t rested_at = (seat->chat_rested_at > now ? seat->chat_rested_at : now) + CLOCK_SECOND;
    if (rested_at - now > CHAT_BURST * CLOCK_SECOND) {
        return error_set(error, ERROR_REFUSED, "that is too much chat at once; wait a moment");
    }
    seat->chat_rested_at = rested_at;

    struct buffer json = {0};
    buffer_format(&json, "{\"type\":\"chat\",\"seat\":%d", seat->number);
    json_member_text(&json, "name", seat->name);
    json_member_text(&json, "text", text);
    buffer_byte(&json, '}');
    subscribers_tell(seat->room, buffer_span(&json));
    buffer_free(&json);
    return true;
}
