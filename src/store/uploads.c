// The versions of participants' code.
#include "store/participants.h"

#include "store/query.h"

#define UPLOAD_COLUMNS \
    "participant, version, created_ms, folder, file_name, size, status, language, trial, digest "
#define SELECT_UPLOAD "SELECT " UPLOAD_COLUMNS "FROM uploads "

const char *const UPLOAD_STATUS_NAMES[UPLOAD_STATUS_COUNT] = {"building", "ready", "failed"};

static void read_upload(struct query *row, struct arena *arena, void *item) {
    struct upload *upload = item;
    upload->participant = (int)query_number(row);
    upload->version = (int)query_number(row);
    upload->created_ms = query_number(row);
    upload->folder = query_text(row, arena);
    upload->file_name = query_text(row, arena);
    upload->size = query_number(row);
    upload->status =
        (enum upload_status)query_choice(row, UPLOAD_STATUS_NAMES, UPLOAD_STATUS_COUNT);
    upload->language = query_text(row, arena);
    upload->trial = query_text(row, arena);
    upload->digest = query_text(row, arena);
}

static bool gather(struct query query, struct arena *arena, struct uploads *list,
                   struct error *error) {
    list->items = query_gather(&query, read_upload, sizeof *list->items, arena, &list->count);
    return query_finish(&query, error);
}

bool store_add_upload(struct store *store, struct upload *upload, struct error *error) {
    int64_t latest;
    if (!query_one(store, "SELECT max(version) FROM uploads WHERE participant = ?",
                   CELLS(cell_number(upload->participant)), &latest, error)) {
        return false;
    }
    upload->version = (int)latest + 1;
    return query_run(store,
                     "INSERT INTO uploads (" UPLOAD_COLUMNS
                     ") VALUES (?, ?, ?, ?, ?, ?, 'building', NULL, NULL, ?)",
                     CELLS(cell_number(upload->participant), cell_number(upload->version),
                           cell_number(upload->created_ms), cell_text(upload->folder),
                           cell_text(upload->file_name), cell_number(upload->size),
                           cell_text(upload->digest)),
                     error);
}

bool store_judge_upload(struct store *store, const struct upload *upload, const char *log,
                        struct error *error) {
    const struct cell *cells = CELLS(cell_number(upload->participant), cell_number(upload->version),
                                     cell_text(log), cell_text(UPLOAD_STATUS_NAMES[upload->status]),
                                     cell_text(upload->language), cell_text(upload->trial));
    if (!store_begin(store, error)) {
        return false;
    }
    bool written =
        query_run(store,
                  "UPDATE uploads SET status = ?4, language = ?5, trial = ?6 "
                  "WHERE participant = ?1 AND version = ?2",
                  cells, error) &&
        query_run(store,
                  "REPLACE INTO upload_logs SELECT number, ?3 FROM uploads "
                  "WHERE participant = ?1 AND version = ?2",
                  cells, error) &&
        (upload->status != UPLOAD_READY ||
         query_run(store, "UPDATE participants SET current = ?2 WHERE id = ?1", cells, error));
    return store_end(store, written, error);
}

bool store_find_upload(struct store *store, int participant, int version, struct arena *arena,
                       struct upload *upload, struct error *error) {
    struct query query = query_start(store,
                                     SELECT_UPLOAD "WHERE participant = ?1 AND ?2 IN (0, version) "
                                                   "ORDER BY version DESC LIMIT 1",
                                     CELLS(cell_number(participant), cell_number(version)));
    *upload = (struct upload){0};
    if (query_next_row(&query)) {
        read_upload(&query, arena, upload);
    }
    bool sound = query_finish(&query, error);
    if (!sound || upload->version) {
        return sound;
    }
    return version ? error_set(error, ERROR_NOT_FOUND, "there is no version %d", version)
                   : error_set(error, ERROR_NOT_FOUND, "nothing has been uploaded yet");
}

bool store_read_upload_log(struct store *store, const struct upload *upload, struct arena *arena,
                           const char **log, struct error *error) {
    struct query query =
        query_start(store,
                    "SELECT log FROM uploads JOIN upload_logs ON upload = number "
                    "WHERE participant = ? AND version = ?",
                    CELLS(cell_number(upload->participant), cell_number(upload->version)));
    *log = query_next_row(&query) ? query_text(&query, arena) : "";
    return query_finish(&query, error);
}

bool store_list_uploads(struct store *store, int participant, struct arena *arena,
                        struct uploads *list, struct error *error) {
    return gather(query_start(store, SELECT_UPLOAD "WHERE participant = ? ORDER BY version DESC",
                              CELLS(cell_number(participant))),
                  arena, list, error);
}

bool store_list_building(struct store *store, struct arena *arena, struct uploads *list,
                         struct error *error) {
    return gather(
        query_start(store, SELECT_UPLOAD "WHERE status = 'building' ORDER BY number", NULL), arena,
        list, error);
}

bool store_list_undigested(struct store *store, struct arena *arena, struct uploads *list,
                           struct error *error) {
    return gather(query_start(store, SELECT_UPLOAD "WHERE digest IS NULL", NULL), arena, list,
                  error);
}

bool store_set_digest(struct store *store, const struct upload *upload, struct error *error) {
    return query_run(store, "UPDATE uploads SET digest = ? WHERE folder = ?",
                     CELLS(cell_text(upload->digest), cell_text(upload->folder)), error);
}

bool store_list_current(struct store *store, struct arena *arena, struct uploads *list,
                        struct error *error) {
    return gather(query_start(store,
                              SELECT_UPLOAD "JOIN participants ON (id, current) = (participant, "
                                            "version) WHERE token IS NOT NULL ORDER BY id",
                              NULL),
                  arena, list, error);
}

bool store_list_entered(struct store *store, int round, struct arena *arena, struct uploads *list,
                        struct error *error) {
    return gather(query_start(store,
                              SELECT_UPLOAD "JOIN entrants USING (participant, version) "
                                            "WHERE round = ? ORDER BY participant",
                              CELLS(cell_number(round))),
                  arena, list, error);
}

bool store_prune_uploads(struct store *store, int participant, int kept, struct arena *arena,
                         struct uploads *forgotten, struct error *error) {
    return gather(
        query_start(store,
                    "DELETE FROM uploads WHERE participant = ?1 "
                    "AND version <= (SELECT max(version) - ?2 FROM uploads WHERE participant = ?1) "
                    "AND version IS NOT (SELECT current FROM participants WHERE id = ?1) "
                    "AND version NOT IN (SELECT entrants.version FROM rounds CROSS JOIN entrants "
                    "ON round = id WHERE status IN ('waiting', 'running', 'paused') "
                    "AND participant = ?1) RETURNING " UPLOAD_COLUMNS,
                    CELLS(cell_number(participant), cell_number(kept))),
        arena, forgotten, error);
}

bool store_uses_folder(struct store *store, const char *folder) {
    int64_t used;
    struct error ignored;
    return !query_one(store, "SELECT 1 FROM uploads WHERE folder = ?", CELLS(cell_text(folder)),
                      &used, &ignored) ||
           used;
}

bool store_weigh_uploads(struct store *store, int64_t *size, struct error *error) {
    return query_one(store, "SELECT sum(size) FROM uploads", NULL, size, error);
}
