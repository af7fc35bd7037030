#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/memory.h"
#include "store/backup.h"
#include "store/checkpointer.h"
#include "store/query.h"

enum {
    APPLICATION_ID = 0x46726179, // "Fray"
    OUTSIDER_WAIT_MS = 250,      // For another program that writes, such as `sqlite3`.
};

// A commit reaches the operating system, which is enough to outlive this process. After a power cut
// the database is whole, but may lack the last commits.
static const char SETTINGS[] = "PRAGMA journal_mode = WAL;"
                               "PRAGMA synchronous = NORMAL;"
                               "PRAGMA journal_size_limit = 16777216;"
                               "PRAGMA temp_store = MEMORY;"
                               "PRAGMA foreign_keys = ON;";

// SQLite forgets why a commit failed, but its log's file does not.
static int last_errno(sqlite3 *database) {
    int cause = sqlite3_system_errno(database);
    sqlite3_file *log = NULL;
    if (sqlite3_extended_errcode(database) == SQLITE_IOERR_WRITE &&
        sqlite3_file_control(database, "main", SQLITE_FCNTL_JOURNAL_POINTER, (void *)&log) ==
            SQLITE_OK &&
        log && log->pMethods) {
        int own = 0;
        log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &own);
        cause = own ? own : cause;
    }
    return cause;
}

bool store_explain(const struct store *store, int status, struct error *error) {
    bool latest = sqlite3_errcode(store->database) == status;
    const char *words = latest ? sqlite3_errmsg(store->database) : sqlite3_errstr(status);
    int cause = latest && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)
                    ? last_errno(store->database)
                    : 0;
    if (status == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        return error_set(error, ERROR_FULL, "the disk that holds the server's data is full");
    }
    if (status == SQLITE_BUSY) {
        return error_set(error, ERROR_BUSY, "another program has locked the server's database");
    }
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
        return error_set(error, ERROR_DAMAGED, "the server's database is damaged: %s", words);
    }
    return error_set(error, ERROR_SYSTEM, "the server's database failed: %s",
                     cause ? strerror(cause) : words);
}

static bool run_script(struct store *store, const char *sql, struct error *error) {
    int status = sqlite3_exec(store->database, sql, NULL, NULL, NULL);
    return status == SQLITE_OK || store_explain(store, status, error);
}

// The folder holds a private key and every match's seed, so a new one is its owner's alone.
static bool take_folder(struct store *store, const char *folder, struct error *error) {
    bool is_new = !disk_is_folder(folder);
    if (!disk_make_folder(folder, error)) {
        return false;
    }
    store->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->lock < 0 || (is_new && fchmod(store->lock, 0700) != 0) ||
        access(folder, W_OK) != 0) {
        return error_system(error, "cannot write in the data folder %s", folder);
    }
    if (flock(store->lock, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    return errno == EWOULDBLOCK
               ? error_set(error, ERROR_BUSY, "another server is using the data folder %s", folder)
               : error_system(error, "cannot lock the data folder %s", folder);
}

static bool connect_to(struct store *store, int mode, struct error *error) {
    int status = sqlite3_open_v2(store->path, &store->database, mode | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_busy_timeout(store->database, OUTSIDER_WAIT_MS);
    return status == SQLITE_OK || store_explain(store, status, error);
}

// SQLite would start afresh, and a contest then remove every upload as one that it does not know.
static bool check_presence(struct store *store, const char *folder, struct error *error) {
    const char *uploads = arena_format(&store->arena, "%s/" DATA_UPLOADS, folder);
    return disk_size_of(store->path) > 0 || !disk_list(uploads, &store->arena)[0] ||
           error_set(
               error, ERROR_DAMAGED,
               "it is missing or cut short, yet there are uploads beside it; restore a backup");
}

// SQLite would fill up half a page with zeros. Only a log can hold the rest of it.
static bool check_length(struct store *store, struct error *error) {
    int64_t page_size;
    return query_one(store, "SELECT page_size FROM pragma_page_size", NULL, &page_size, error) &&
           (disk_size_of(store->path) % (uint64_t)page_size == 0 ||
            disk_size_of(arena_format(&store->arena, "%s-wal", store->path)) > 0 ||
            error_set(error, ERROR_DAMAGED, "it is cut short; restore a backup"));
}

static bool open_database(struct store *store, struct error *error) {
    int descriptor = open(store->path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return error_system(error, "cannot open it");
    }
    close(descriptor); // SQLite gives its other files the mode of this one.
    return connect_to(store, SQLITE_OPEN_READWRITE, error);
}

// A database's format is the number of migrations that it has had.
static bool read_format(struct store *store, int *format, struct error *error) {
    struct query query = query_start(store,
                                     "SELECT user_version, application_id = ? OR NOT EXISTS "
                                     "(SELECT * FROM sqlite_schema) "
                                     "FROM pragma_user_version, pragma_application_id",
                                     CELLS(cell_number(APPLICATION_ID)));
    bool ours = false;
    if (query_next_row(&query)) {
        *format = (int)query_number(&query);
        ours = query_number(&query) && *format >= 0;
    }
    return query_finish(&query, error) &&
           (ours || error_set(error, ERROR_MISMATCH, "this is another program's database"));
}

static bool migrate_from(struct store *store, int format, struct error *error) {
    const char *stamp =
        arena_format(&store->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                     APPLICATION_ID, format + 1);
    return store_begin(store, error) &&
           store_end(store,
                     run_script(store, STORE_MIGRATIONS[format], error) &&
                         run_script(store, stamp, error),
                     error);
}

static bool bring_up_to_date(struct store *store, struct error *error) {
    int latest = 0;
    while (STORE_MIGRATIONS[latest]) {
        latest++;
    }
    int format = 0;
    if (!read_format(store, &format, error)) {
        return false;
    }
    if (format > latest) {
        return error_set(error, ERROR_MISMATCH,
                         "a later Fray wrote it: its format is %d, and this Fray knows up to %d",
                         format, latest);
    }
    bool sound = run_script(store, SETTINGS, error);
    for (; sound && format < latest; format++) {
        sound = migrate_from(store, format, error);
    }
    return sound;
}

struct store *store_open(const char *folder, struct error *error) {
    struct store *store = memory_zeroed(sizeof *store);
    store->lock = -1;
    if (take_folder(store, folder, error)) {
        store->path = arena_format(&store->arena, "%s/" DATA_DATABASE, folder);
        if (check_presence(store, folder, error) && open_database(store, error) &&
            check_length(store, error) && bring_up_to_date(store, error)) {
            store->checkpointer = checkpointer_open(store->database);
            return store;
        }
        error_prefix(error, "%s: ", store->path);
    }
    store_close(store);
    return NULL;
}

struct store *store_open_reader(const char *folder, struct error *error) {
    struct store *store = memory_zeroed(sizeof *store);
    store->lock = -1;
    store->path = arena_format(&store->arena, "%s/" DATA_DATABASE, folder);
    int format;
    if (access(store->path, R_OK) != 0) {
        error_system(error, "cannot read %s", store->path);
    } else if (connect_to(store, SQLITE_OPEN_READONLY, error) &&
               read_format(store, &format, error)) {
        return store;
    }
    store_close(store);
    return NULL;
}

void store_close(struct store *store) {
    if (!store) {
        return;
    }
    for (size_t i = 0; i < BUFFER_COUNT(&store->statements, struct statement); i++) {
        sqlite3_finalize(BUFFER_ITEMS(&store->statements, struct statement)[i].prepared);
    }
    checkpointer_close(store->checkpointer);
    sqlite3_close(store->database);
    if (store->lock >= 0) {
        close(store->lock);
    }
    buffer_free(&store->statements);
    arena_free(&store->arena);
    free(store);
}

bool store_begin(struct store *store, struct error *error) {
    bool begun =
        query_run(store, store->depth == 0 ? "BEGIN IMMEDIATE" : "SAVEPOINT inside", NULL, error);
    store->depth += begun;
    return begun;
}

bool store_end(struct store *store, bool keep, struct error *error) {
    bool outermost = store->depth == 1;
    bool kept = keep && query_run(store, outermost ? "COMMIT" : "RELEASE inside", NULL, error);
    if (!kept) {
        struct error ignored; // SQLite may have undone it all already.
        run_script(store, outermost ? "ROLLBACK" : "ROLLBACK TO inside; RELEASE inside", &ignored);
    }
    store->depth--;
    return kept;
}

bool store_read_setting(struct store *store, const char *name, struct arena *arena,
                        const char **text, struct error *error) {
    struct query query =
        query_start(store, "SELECT value FROM settings WHERE name = ?", CELLS(cell_text(name)));
    *text = query_next_row(&query) ? query_text(&query, arena) : NULL;
    return query_finish(&query, error);
}

bool store_write_setting(struct store *store, const char *name, const char *text,
                         struct error *error) {
    return query_run(store, "REPLACE INTO settings VALUES (?, ?)",
                     CELLS(cell_text(name), cell_text(text)), error);
}

bool store_weigh(struct store *store, int64_t *size, struct error *error) {
    return query_one(store,
                     "SELECT (page_count - freelist_count) * page_size "
                     "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                     NULL, size, error);
}
