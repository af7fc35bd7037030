#include "base/csv.h"

#include "base/json.h"

void csv_begin(struct buffer *out, const char *const *headings) {
    buffer_text(out, "\xEF\xBB\xBF");
    for (; *headings; headings++) {
        csv_write_text(out, *headings);
    }
    csv_end_row(out);
}

// Where a semicolon or a tab separates cells, quotes do not hold, and a cell may start after one.
void csv_write_text(struct buffer *out, const char *text) {
    bool at_start = true;
    buffer_byte(out, '"');
    for (; text && *text; text++) {
        if (at_start && strchr("=+-@", *text)) {
            buffer_byte(out, '\'');
        }
        at_start = strchr(";\t\r\n", *text) || (at_start && strchr(" \"", *text));
        if (*text == '"') {
            buffer_byte(out, '"');
        }
        buffer_byte(out, (uint8_t)*text);
    }
    buffer_text(out, "\",");
}

void csv_write_number(struct buffer *out, double number) {
    json_write_number(out, number);
    buffer_byte(out, ',');
}

void csv_end_row(struct buffer *out) {
    out->size--; // The last cell's comma.
    buffer_text(out, "\r\n");
}
