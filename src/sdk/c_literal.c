// An author's text and numbers as they are written in C.
#include <ctype.h>

#include "base/text.h"
#include "sdk/c.h"

// U+202A to U+202E and U+2066 to U+2069, which can make code read as what it is not.
static bool is_direction_mark(const unsigned char *text) {
    return text[0] == 0xe2 && ((text[1] == 0x80 && text[2] >= 0xaa && text[2] <= 0xae) ||
                               (text[1] == 0x81 && text[2] >= 0xa6 && text[2] <= 0xa9));
}

const char *c_comment(const struct c_sdk *sdk, const char *text) {
    struct buffer out = {0};
    while (*text) {
        bool hidden = is_direction_mark((const unsigned char *)text);
        buffer_append(&out, hidden ? " " : text, 1);
        text += hidden ? 3 : 1;
    }
    while (out.size > 0 && out.bytes[out.size - 1] == ' ') {
        out.size--;
    }
    // A backslash at the end, or its trigraph, would make the next line part of the comment.
    const char *line = buffer_string(&out);
    buffer_text(&out, text_ends_with(line, "\\") || text_ends_with(line, "?\?/") ? " //" : "");
    return sdk_keep(&out, sdk->arena);
}

const char *c_string(const struct c_sdk *sdk, const char *text, size_t size) {
    struct buffer out = {0};
    buffer_byte(&out, '"');
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == 0) {
            buffer_text(&out, "\\300\\200"); // As the runtime spells a zero byte.
        } else if (byte == '"' || byte == '\\' || byte == '?') {
            buffer_format(&out, "\\%c", byte);
        } else {
            buffer_format(&out, isprint(byte) ? "%c" : "\\%03o", byte);
        }
    }
    buffer_byte(&out, '"');
    return sdk_keep(&out, sdk->arena);
}

// In digits, the lowest int would be a long.
const char *c_int(const struct c_sdk *sdk, int32_t number) {
    return number == INT32_MIN ? "INT32_MIN" : arena_format(sdk->arena, "%d", number);
}
