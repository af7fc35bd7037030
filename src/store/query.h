// Queries: SQL that is prepared once, run with parameters, and read column by column.
//
// A query that fails gives no more rows, so a caller checks once, at query_finish.
#pragma once

#include <string.h>

#include "base/secret.h"
#include "store/store_private.h"

// A parameter. What it points to is borrowed until the query has finished.
struct cell {
    int type; // One of SQLite's. A list of cells ends with 0.
    int64_t number;
    double real;
    const void *bytes;
    size_t size;
};

static inline struct cell cell_null(void) {
    return (struct cell){.type = SQLITE_NULL};
}

static inline struct cell cell_number(int64_t number) {
    return (struct cell){.type = SQLITE_INTEGER, .number = number};
}

static inline struct cell cell_real(double real) {
    return (struct cell){.type = SQLITE_FLOAT, .real = real};
}

static inline struct cell cell_text(const char *text) {
    return text ? (struct cell){.type = SQLITE_TEXT, .bytes = text, .size = strlen(text)}
                : cell_null();
}

static inline struct cell cell_bytes(const void *bytes, size_t size) {
    return (struct cell){.type = SQLITE_BLOB, .bytes = size > 0 ? bytes : "", .size = size};
}

static inline struct cell cell_digest(const struct digest *digest) {
    return cell_bytes(digest->bytes, sizeof digest->bytes);
}

static inline struct cell cell_number_or_null(int64_t number) {
    return number ? cell_number(number) : cell_null();
}

static inline struct cell cell_digest_or_null(const struct digest *digest) {
    return digest_is_none(digest) ? cell_null() : cell_digest(digest);
}

#define CELLS(...) ((const struct cell[]){__VA_ARGS__, {0}})

struct query {
    struct store *store;
    sqlite3_stmt *statement;
    int status;
    int column; // The next to be read.
};

// The SQL must hold no outside text, as it is kept for good. `cells` may be NULL, and those that
// the SQL has no place for are ignored.
struct query query_start(struct store *store, const char *sql, const struct cell *cells);
bool query_next_row(struct query *query);
bool query_finish(struct query *query, struct error *error);

// All three, for SQL that gives no rows.
bool query_run(struct store *store, const char *sql, const struct cell *cells, struct error *error);

// The same, for SQL whose first row has one number. With no row, that is 0.
bool query_one(struct store *store, const char *sql, const struct cell *cells, int64_t *number,
               struct error *error);

// Reads all of the rows into an array of items of this size.
typedef void row_reader(struct query *row, struct arena *arena, void *item);
void *query_gather(struct query *query, row_reader *read, size_t size, struct arena *arena,
                   int *count);

// Each reads the row's next column. NULL is read as zero.
int64_t query_number(struct query *query);
double query_real(struct query *query);
struct span query_bytes(struct query *query); // Good until the next row.
struct digest query_digest(struct query *query);
const char *query_text(struct query *query, struct arena *arena);

// The place of the column's text among some names, or -1 for NULL. Any other text fails the query.
int query_choice(struct query *query, const char *const *names, int count);

// Fails the query, for a caller that finds nonsense in a row.
void query_doubt(struct query *query);
