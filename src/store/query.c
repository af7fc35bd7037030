#include "store/query.h"

#include "base/hash.h"

static int prepare(struct store *store, const char *sql, sqlite3_stmt **prepared) {
    uint64_t hash = hash_bytes(sql, strlen(sql));
    const struct statement *known = BUFFER_ITEMS(&store->statements, struct statement);
    for (size_t i = 0; i < BUFFER_COUNT(&store->statements, struct statement); i++) {
        if (known[i].hash == hash) {
            *prepared = known[i].prepared;
            return SQLITE_OK;
        }
    }
    int status =
        sqlite3_prepare_v3(store->database, sql, -1, SQLITE_PREPARE_PERSISTENT, prepared, NULL);
    if (status == SQLITE_OK) {
        struct statement statement = {hash, *prepared};
        buffer_append(&store->statements, &statement, sizeof statement);
    }
    return status;
}

static int bind_cell(sqlite3_stmt *statement, int place, const struct cell *cell) {
    switch (cell->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, cell->number);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, cell->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, place, cell->bytes, cell->size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, place, cell->bytes, cell->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

struct query query_start(struct store *store, const char *sql, const struct cell *cells) {
    struct query query = {.store = store};

    // Some failures, such as a full disk, undo a whole transaction. What is left of it must not
    // then be written on its own.
    bool undone = store->depth > 0 && sqlite3_get_autocommit(store->database);
    query.status = undone ? SQLITE_ABORT : prepare(store, sql, &query.statement);

    int places = cells ? sqlite3_bind_parameter_count(query.statement) : 0;
    for (int i = 0; i < places && cells[i].type && query.status == SQLITE_OK; i++) {
        query.status = bind_cell(query.statement, i + 1, &cells[i]);
    }
    return query;
}

static bool can_go_on(const struct query *query) {
    return query->status == SQLITE_OK || query->status == SQLITE_ROW;
}

bool query_next_row(struct query *query) {
    if (can_go_on(query)) {
        query->status = sqlite3_step(query->statement);
    }
    query->column = 0;
    return query->status == SQLITE_ROW;
}

// A write that gives rows is committed only as it is reset, which can therefore fail too.
bool query_finish(struct query *query, struct error *error) {
    bool sound = can_go_on(query) || query->status == SQLITE_DONE ||
                 store_explain(query->store, query->status, error);
    if (query->statement) {
        int status = sqlite3_reset(query->statement);
        sound = sound && (status == SQLITE_OK || store_explain(query->store, status, error));
        sqlite3_clear_bindings(query->statement);
    }
    return sound;
}

bool query_run(struct store *store, const char *sql, const struct cell *cells,
               struct error *error) {
    struct query query = query_start(store, sql, cells);
    query_next_row(&query);
    return query_finish(&query, error);
}

bool query_one(struct store *store, const char *sql, const struct cell *cells, int64_t *number,
               struct error *error) {
    struct query query = query_start(store, sql, cells);
    *number = query_next_row(&query) ? query_number(&query) : 0;
    return query_finish(&query, error);
}

void *query_gather(struct query *query, row_reader *read, size_t size, struct arena *arena,
                   int *count) {
    struct buffer items = {0};
    for (*count = 0; query_next_row(query); ++*count) {
        read(query, arena, buffer_reserve(&items, size));
        items.size += size;
    }
    void *copy = arena_copy(arena, items.bytes, items.size);
    buffer_free(&items);
    return copy;
}

int64_t query_number(struct query *query) {
    return sqlite3_column_int64(query->statement, query->column++);
}

double query_real(struct query *query) {
    return sqlite3_column_double(query->statement, query->column++);
}

struct span query_bytes(struct query *query) {
    const uint8_t *bytes = sqlite3_column_blob(query->statement, query->column);
    return (struct span){bytes, (size_t)sqlite3_column_bytes(query->statement, query->column++)};
}

struct digest query_digest(struct query *query) {
    struct digest digest = {0};
    struct span stored = query_bytes(query);
    if (stored.size == sizeof digest.bytes) {
        memcpy(digest.bytes, stored.bytes, stored.size);
    }
    return digest;
}

static const char *borrow_text(struct query *query) {
    return (const char *)sqlite3_column_text(query->statement, query->column++);
}

const char *query_text(struct query *query, struct arena *arena) {
    const char *text = borrow_text(query);
    return text ? arena_string(arena, text) : NULL;
}

int query_choice(struct query *query, const char *const *names, int count) {
    const char *text = borrow_text(query);
    if (!text) {
        return -1;
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    query_doubt(query);
    return 0;
}

void query_doubt(struct query *query) {
    query->status = SQLITE_CORRUPT;
}
