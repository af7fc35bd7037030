#include "base/text.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

size_t text_character_size(const char *text, size_t size) {
    if ((uint8_t)text[0] < 0x80) {
        return 1;
    }
    int32_t point;
    ssize_t length = utf8proc_iterate((const uint8_t *)text, (ssize_t)size, &point);
    return length > 0 ? (size_t)length : 0;
}

bool text_is_utf8(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        size_t length = text_character_size(text + at, size - at);
        if (length == 0) {
            return false;
        }
        at += length;
    }
    return true;
}

size_t text_character_count(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += ((uint8_t)text[i] & 0xc0) != 0x80;
    }
    return count;
}

void text_mend(char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        size_t length = text_character_size(text + at, size - at);
        if (length == 0) {
            text[at] = '?';
            length = 1;
        }
        at += length;
    }
}

static void append_character(struct buffer *out, uint32_t point) {
    uint8_t bytes[4];
    buffer_append(out, bytes, (size_t)utf8proc_encode_char((int32_t)point, bytes));
}

static uint32_t utf16_unit(const struct buffer *text, size_t at, size_t high) {
    return (uint32_t)text->bytes[at + high] << 8 | text->bytes[at + 1 - high];
}

// `high` is the place of the high byte in each unit.
static void convert_utf16(struct buffer *text, size_t high) {
    struct buffer out = {0};
    for (size_t at = 0; at + 1 < text->size; at += 2) {
        uint32_t point = utf16_unit(text, at, high);
        uint32_t next = at + 3 < text->size ? utf16_unit(text, at + 2, high) : 0;
        if ((point & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            at += 2;
            point = 0x10000 + ((point & 0x3ff) << 10 | (next & 0x3ff));
        } else if ((point & 0xf800) == 0xd800) {
            point = 0xfffd; // Half a pair.
        }
        append_character(&out, point);
    }
    buffer_free(text);
    *text = out;
}

static bool starts_with(const struct buffer *text, const char *mark) {
    return text->size >= strlen(mark) && memcmp(text->bytes, mark, strlen(mark)) == 0;
}

// Without a mark, UTF-16 is known by the zeros beside its first two letters.
static bool is_utf16(const struct buffer *text, size_t high) {
    const uint8_t *bytes = text->bytes;
    return starts_with(text, high ? "\xff\xfe" : "\xfe\xff") ||
           (text->size >= 4 && !bytes[high] && !bytes[2 + high] && bytes[1 - high] &&
            bytes[3 - high]);
}

void text_normalize(struct buffer *text) {
    if (is_utf16(text, 0)) {
        convert_utf16(text, 0);
    } else if (is_utf16(text, 1)) {
        convert_utf16(text, 1);
    }
    size_t kept = 0;
    for (size_t at = starts_with(text, "\xef\xbb\xbf") ? 3 : 0; at < text->size; at++) {
        uint8_t byte = text->bytes[at];
        if (byte != '\r') {
            text->bytes[kept++] = byte;
        } else if (at + 1 == text->size || text->bytes[at + 1] != '\n') {
            text->bytes[kept++] = '\n';
        }
    }
    text->size = kept;
}

// What is called Latin-1 is nearly always Windows-1252, which has these in place of 32 controls.
static uint32_t windows_character(uint8_t byte) {
    static const uint_least16_t EXTRAS[] = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    return byte < 0xa0 ? EXTRAS[byte - 0x80] : byte;
}

void text_from_latin1(struct buffer *text) {
    if (text_is_utf8((const char *)text->bytes, text->size)) {
        return;
    }
    struct buffer out = {0};
    for (size_t at = 0; at < text->size;) {
        size_t length = text_character_size((const char *)text->bytes + at, text->size - at);
        if (length == 0) {
            append_character(&out, windows_character(text->bytes[at++]));
        } else {
            buffer_append(&out, text->bytes + at, length);
            at += length;
        }
    }
    buffer_free(text);
    *text = out;
}

void text_append_printable(struct buffer *out, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        bool control = (byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7f;
        // U+0080 to U+009F are controls too, and some terminals obey them.
        bool wide_control = byte == 0xc2 && i + 1 < size && ((uint8_t)text[i + 1] & 0xe0) == 0x80;
        buffer_byte(out, control || wide_control ? '?' : byte);
        i += wide_control;
    }
}

bool text_ends_with(const char *text, const char *ending) {
    size_t size = strlen(text);
    size_t ending_size = strlen(ending);
    return size >= ending_size && strcasecmp(text + size - ending_size, ending) == 0;
}

bool text_is_plain(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        int32_t point;
        ssize_t taken = utf8proc_iterate((const uint8_t *)text + at, (ssize_t)(size - at), &point);
        if (taken < 0 || point < 0x20 || (point >= 0x7f && point < 0xa0) ||
            (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069)) {
            return false;
        }
        at += (size_t)taken;
    }
    return true;
}
