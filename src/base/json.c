#include "base/json.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "base/json_check.h"
#include "base/text.h"

static void write_escape(struct buffer *out, uint8_t byte) {
    if (byte == '"' || byte == '\\') {
        buffer_format(out, "\\%c", byte);
    } else if (byte == '\n') {
        buffer_text(out, "\\n");
    } else {
        buffer_format(out, "\\u%04x", byte < 0x80 ? byte : 0xfffd);
    }
}

void json_write_string(struct buffer *out, const char *text, size_t size) {
    buffer_byte(out, '"');
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        uint8_t byte = (uint8_t)text[at];
        size_t length = text_character_size(text + at, size - at);
        if (length > 0 && byte >= ' ' && byte != '"' && byte != '\\' && byte != '<') {
            at += length;
            continue;
        }
        buffer_append(out, text + written, at - written);
        write_escape(out, byte);
        written = ++at;
    }
    if (written < size) {
        buffer_append(out, text + written, size - written);
    }
    buffer_byte(out, '"');
}

void json_write_text(struct buffer *out, const char *text) {
    json_write_string(out, text, strlen(text));
}

void json_write_integer(struct buffer *out, int64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--first] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (number < 0) {
        buffer_byte(out, '-');
    }
    buffer_append(out, digits + first, sizeof digits - first);
}

void json_write_number(struct buffer *out, double number) {
    if (fabs(number) < 0x1p53 && number == (double)(int64_t)number) {
        json_write_integer(out, (int64_t)number);
        return;
    }
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number) {
            break;
        }
    }
    buffer_text(out, digits);
}

void json_write_hash(struct buffer *out, uint64_t hash) {
    char digits[] = "\"0000000000000000\"";
    for (int i = 16; i >= 1; i--, hash >>= 4) {
        digits[i] = "0123456789abcdef"[hash & 15];
    }
    buffer_append(out, digits, sizeof digits - 1);
}

void json_write_comma(struct buffer *out) {
    uint8_t last = out->size > 0 ? out->bytes[out->size - 1] : '[';
    if (last != '[' && last != '{') {
        buffer_byte(out, ',');
    }
}

void json_write_key(struct buffer *out, const char *key) {
    json_write_comma(out);
    buffer_byte(out, '"');
    buffer_text(out, key);
    buffer_text(out, "\":");
}

void json_write_document(struct buffer *out, const char *json) {
    if (json_is_plainly_sound(json) && !strchr(json, '<')) {
        buffer_text(out, json);
        return;
    }
    json_t *parsed =
        json_loads(json, JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    // In well-formed JSON, a '<' can only be inside a string.
    for (const char *next = parsed ? json : "null"; *next; next++) {
        if (*next == '<') {
            write_escape(out, '<');
        } else {
            buffer_byte(out, (uint8_t)*next);
        }
    }
    json_decref(parsed);
}

void json_member_text(struct buffer *out, const char *key, const char *text) {
    json_write_key(out, key);
    if (text) {
        json_write_text(out, text);
    } else {
        buffer_text(out, "null");
    }
}

void json_member_integer(struct buffer *out, const char *key, int64_t number) {
    json_write_key(out, key);
    json_write_integer(out, number);
}

void json_member_number(struct buffer *out, const char *key, double number) {
    json_write_key(out, key);
    json_write_number(out, number);
}

void json_member_numbers(struct buffer *out, const char *key, const double *numbers, size_t count) {
    json_write_key(out, key);
    buffer_byte(out, '[');
    for (size_t i = 0; i < count; i++) {
        json_write_comma(out);
        json_write_number(out, numbers[i]);
    }
    buffer_byte(out, ']');
}

void json_member_flag(struct buffer *out, const char *key, bool flag) {
    json_write_key(out, key);
    buffer_text(out, flag ? "true" : "false");
}

void json_member_date(struct buffer *out, const char *key, int64_t moment) {
    struct date date = date_of(moment);
    json_member_text(out, key, date.text[0] ? date.text : NULL);
}

void json_open_object(struct buffer *out) {
    if (out->size > 0 && out->bytes[out->size - 1] != ':') {
        json_write_comma(out);
    }
    buffer_byte(out, '{');
}
