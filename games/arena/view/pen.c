#include "view/pen.h"

#include <stdio.h>

void pen_digits(struct pen *pen, int64_t number) {
    char digits[sizeof "-9223372036854775808"];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0) {
        digits[--start] = '-';
    }
    pen_bytes(pen, digits + start, sizeof digits - start);
}

void pen_string(struct pen *pen, const char *before, const char *text) {
    pen_write(pen, before);
    pen_write(pen, "\"");
    for (char escape[sizeof "\\u0000"]; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') {
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
            pen_write(pen, escape);
        } else {
            pen_bytes(pen, text, 1);
        }
    }
    pen_write(pen, "\"");
}

size_t text_fit(const char *text, size_t room) {
    size_t size = strlen(text) < room ? strlen(text) : room;
    while (size > 0 && ((unsigned char)text[size] & 0xc0) == 0x80) {
        size--;
    }
    return size;
}

void pen_line(struct pen *pen, const char *before, const char *text) {
    char line[LONGEST_LINE + 1] = "";
    pen_string(pen, before, memcpy(line, text, text_fit(text, LONGEST_LINE)));
}

const char *pen_finish(struct pen *pen, const char *after) {
    pen_write(pen, after);
    if (pen->size >= pen->room) {
        return NULL;
    }
    pen->text[pen->size] = '\0';
    return pen->text;
}
