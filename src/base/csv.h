// Writes CSV for spreadsheets, as in RFC 4180.
#pragma once

#include "base/buffer.h"

#define CSV_MEDIA_TYPE "text/csv; charset=utf-8"

// A byte order mark, without which Excel misreads UTF-8, and a row of headings ended by NULL.
void csv_begin(struct buffer *out, const char *const *headings);

// Text that a spreadsheet would take for a formula gets an apostrophe before it. NULL is empty.
void csv_write_text(struct buffer *out, const char *text);
void csv_write_number(struct buffer *out, double number);

// After at least one cell.
void csv_end_row(struct buffer *out);
