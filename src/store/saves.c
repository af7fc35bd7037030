#include "store/saves.h"

#include "store/query.h"

#define SELECT_SAVE                                                                            \
    "SELECT number, id, name, match_id, ordinal, tick, created_ms, game, version, game_file, " \
    "location, bundled, terms, json_extract(terms, '$.seats') FROM saves "

static bool check_space(struct store *store, const char *match_id, size_t size,
                        struct error *error) {
    struct query query = query_start(store,
                                     "SELECT total(match_id = ?), count(*), total(length(file)) + "
                                     "(SELECT total(length(state)) FROM client_states) FROM saves",
                                     CELLS(cell_text(match_id)));
    query_next_row(&query);
    int64_t of_match = query_number(&query);
    int64_t count = query_number(&query);
    int64_t total_size = query_number(&query) + (int64_t)size;
    if (!query_finish(&query, error)) {
        return false;
    }
    if (of_match >= SAVES_MAX_OF_MATCH) {
        return error_set(error, ERROR_REFUSED, "this match has %d savegames; delete one first",
                         SAVES_MAX_OF_MATCH);
    }
    return (count < SAVES_MAX_COUNT && total_size <= (int64_t)SAVES_MAX_MIB << 20) ||
           error_set(error, ERROR_FULL,
                     "the server keeps at most %d savegames, of %d MiB in all; delete one first",
                     SAVES_MAX_COUNT, SAVES_MAX_MIB);
}

static bool insert_save(struct store *store, const struct stored_save *save, struct span file,
                        struct error *error) {
    return store_keep_version(store, save->version, error) &&
           query_run(store, "UPDATE matches SET saved = 1 WHERE id = ?",
                     CELLS(cell_text(save->match_id)), error) &&
           query_run(store,
                     "INSERT INTO saves (id, name, match_id, ordinal, tick, created_ms, game, "
                     "version, game_file, location, bundled, terms, file) "
                     "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     CELLS(cell_text(save->id), cell_text(save->name), cell_text(save->match_id),
                           cell_number(save->ordinal), cell_number(save->tick),
                           cell_number(save->created_ms), cell_text(save->game),
                           cell_text(save->version), cell_text(save->game_file),
                           cell_text(save->location), cell_number(save->bundled),
                           cell_text(save->terms), cell_bytes(file.bytes, file.size)),
                     error);
}

bool store_add_save(struct store *store, const struct stored_save *save, struct span file,
                    struct error *error) {
    return check_space(store, save->match_id, file.size, error) && store_begin(store, error) &&
           store_end(store, insert_save(store, save, file, error), error);
}

static void read_save(struct query *row, struct arena *arena, void *item) {
    struct stored_save *save = item;
    save->number = query_number(row);
    save->id = query_text(row, arena);
    save->name = query_text(row, arena);
    save->match_id = query_text(row, arena);
    save->ordinal = (int)query_number(row);
    save->tick = (uint32_t)query_number(row);
    save->created_ms = query_number(row);
    save->game = query_text(row, arena);
    save->version = query_text(row, arena);
    save->game_file = query_text(row, arena);
    save->location = query_text(row, arena);
    save->bundled = query_number(row);
    save->terms = query_text(row, arena);
    save->seats = query_text(row, arena);
    if (!save->seats) {
        query_doubt(row);
    }
}

static bool refuse_missing(struct error *error) {
    return error_set(error, ERROR_NOT_FOUND, "there is no such savegame; it may have been deleted");
}

bool store_find_save(struct store *store, const char *id, struct arena *arena,
                     struct stored_save *save, struct error *error) {
    struct query query = query_start(store, SELECT_SAVE "WHERE id = ?", CELLS(cell_text(id)));
    bool found = query_next_row(&query);
    if (found) {
        read_save(&query, arena, save);
    }
    return query_finish(&query, error) && (found || refuse_missing(error));
}

bool store_list_saves(struct store *store, struct arena *arena, struct save_list *list,
                      struct error *error) {
    struct query query = query_start(store, SELECT_SAVE "ORDER BY number DESC", NULL);
    list->saves = query_gather(&query, read_save, sizeof *list->saves, arena, &list->count);
    return query_finish(&query, error);
}

bool store_remove_save(struct store *store, int64_t number, struct error *error) {
    return query_run(store, "DELETE FROM saves WHERE number = ?", CELLS(cell_number(number)),
                     error);
}

bool store_read_save_file(struct store *store, int64_t number, struct buffer *out,
                          struct error *error) {
    struct query query =
        query_start(store, "SELECT file FROM saves WHERE number = ?", CELLS(cell_number(number)));
    if (query_next_row(&query)) {
        struct span file = query_bytes(&query);
        buffer_append(out, file.bytes, file.size);
    }
    return query_finish(&query, error);
}

bool store_write_client_state(struct store *store, const char *match_id, int ordinal, int seat,
                              const char *state, struct error *error) {
    return query_run(store,
                     "REPLACE INTO client_states (save_number, seat, state) "
                     "SELECT number, ?, ? FROM saves WHERE match_id = ? AND ordinal = ?",
                     CELLS(cell_number(seat), cell_text(state), cell_text(match_id),
                           cell_number(ordinal)),
                     error) &&
           (sqlite3_changes(store->database) > 0 || refuse_missing(error));
}

bool store_read_client_states(struct store *store, int64_t number, struct arena *arena,
                              const char *states[FRAY_MAX_SEATS + 1], struct error *error) {
    struct query query =
        query_start(store, "SELECT seat, state FROM client_states WHERE save_number = ?",
                    CELLS(cell_number(number)));
    while (query_next_row(&query)) {
        int64_t seat = query_number(&query);
        if (seat >= 1 && seat <= FRAY_MAX_SEATS) {
            states[seat] = query_text(&query, arena);
        }
    }
    return query_finish(&query, error);
}
