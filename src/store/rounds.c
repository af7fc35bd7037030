#include "store/rounds.h"

#include "store/query.h"

#define FIXED_COLUMNS                                                                   \
    "status, created_ms, format, amount, seed, entrant_count, total, to_record, game, " \
    "version, game_file, location, bundled, seat_count, options, turn_ms, max_ticks, "  \
    "memory_mib, log_kib"
#define SELECT_ROUND \
    "SELECT id, " FIXED_COLUMNS ", finished, aborted, recorded, ended_ms, note FROM rounds "

const char *const ROUND_STATUS_NAMES[ROUND_STATUS_COUNT] = {"waiting", "running", "paused",
                                                            "finished", "cancelled"};

static bool insert_round(struct store *store, struct round *round, struct error *error) {
    const struct conditions *conditions = &round->conditions;
    bool inserted = query_run(
        store,
        "INSERT INTO rounds (" FIXED_COLUMNS
        ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        CELLS(cell_text(ROUND_STATUS_NAMES[round->status]), cell_number(round->created_ms),
              cell_text(round->format), cell_number(round->amount), cell_text(round->seed),
              cell_number(round->entrant_count), cell_number(round->total),
              cell_number(round->to_record), cell_text(round->game), cell_text(round->version),
              cell_text(round->game_file), cell_text(round->location), cell_number(round->bundled),
              cell_number(conditions->seat_count), cell_text(conditions->options),
              cell_number(conditions->turn_ms), cell_number(conditions->max_ticks),
              cell_number(conditions->memory_mib), cell_number(conditions->log_kib)),
        error);
    round->id = (int)sqlite3_last_insert_rowid(store->database);
    return inserted && store_keep_version(store, round->version, error);
}

bool store_add_round(struct store *store, struct round *round, const struct uploads *entrants,
                     struct error *error) {
    if (!store_begin(store, error)) {
        return false;
    }
    bool written = insert_round(store, round, error);
    for (int i = 0; written && i < entrants->count; i++) {
        written =
            query_run(store, "INSERT INTO entrants VALUES (?, ?, ?)",
                      CELLS(cell_number(round->id), cell_number(entrants->items[i].participant),
                            cell_number(entrants->items[i].version)),
                      error);
    }
    return store_end(store, written, error);
}

bool store_update_round(struct store *store, const struct round *round, struct error *error) {
    return query_run(store,
                     "UPDATE rounds SET status = ?, finished = ?, aborted = ?, recorded = ?, "
                     "ended_ms = ?, note = ? WHERE id = ?",
                     CELLS(cell_text(ROUND_STATUS_NAMES[round->status]),
                           cell_number(round->finished), cell_number(round->aborted),
                           cell_number(round->recorded), cell_number_or_null(round->ended_ms),
                           cell_text(round->note), cell_number(round->id)),
                     error);
}

static void read_conditions(struct query *row, struct arena *arena, struct conditions *conditions) {
    conditions->seat_count = (int)query_number(row);
    conditions->options = query_text(row, arena);
    conditions->turn_ms = (int)query_number(row);
    conditions->max_ticks = (int)query_number(row);
    conditions->memory_mib = (int)query_number(row);
    conditions->log_kib = (int)query_number(row);
    if (conditions->seat_count < 1 || conditions->seat_count > FRAY_MAX_SEATS) {
        query_doubt(row);
    }
}

static void read_round(struct query *row, struct arena *arena, void *item) {
    struct round *round = item;
    round->id = (int)query_number(row);
    round->status = (enum round_status)query_choice(row, ROUND_STATUS_NAMES, ROUND_STATUS_COUNT);
    round->created_ms = query_number(row);
    round->format = query_text(row, arena);
    round->amount = (int)query_number(row);
    round->seed = query_text(row, arena);
    round->entrant_count = (int)query_number(row);
    round->total = (int)query_number(row);
    round->to_record = (int)query_number(row);
    round->game = query_text(row, arena);
    round->version = query_text(row, arena);
    round->game_file = query_text(row, arena);
    round->location = query_text(row, arena);
    round->bundled = query_number(row);
    read_conditions(row, arena, &round->conditions);
    round->finished = (int)query_number(row);
    round->aborted = (int)query_number(row);
    round->recorded = (int)query_number(row);
    round->ended_ms = query_number(row);
    round->note = query_text(row, arena);
}

static bool gather(struct query query, struct arena *arena, struct rounds *list,
                   struct error *error) {
    list->items = query_gather(&query, read_round, sizeof *list->items, arena, &list->count);
    return query_finish(&query, error);
}

bool store_find_round(struct store *store, int id, struct arena *arena, struct round *round,
                      struct error *error) {
    struct rounds list;
    if (!gather(query_start(store, SELECT_ROUND "WHERE id = ?", CELLS(cell_number(id))), arena,
                &list, error)) {
        return false;
    }
    *round = list.count ? list.items[0] : (struct round){0};
    return list.count || error_set(error, ERROR_NOT_FOUND, "there is no round %d", id);
}

bool store_list_rounds(struct store *store, int before, struct arena *arena, struct rounds *list,
                       struct error *error) {
    return gather(query_start(store, SELECT_ROUND "WHERE id < ? ORDER BY id DESC LIMIT ?",
                              CELLS(cell_number(before), cell_number(ROUND_PAGE_SIZE))),
                  arena, list, error);
}

bool store_list_open_rounds(struct store *store, struct arena *arena, struct rounds *list,
                            struct error *error) {
    return gather(query_start(store,
                              SELECT_ROUND "WHERE status IN ('waiting', 'running', 'paused') "
                                           "ORDER BY +id",
                              NULL),
                  arena, list, error);
}

bool store_strip_next(struct store *store, int round, int64_t *match_number, struct error *error) {
    if (!query_one(
            store,
            "SELECT number FROM matches WHERE round = ? AND number > ? ORDER BY number LIMIT 1",
            CELLS(cell_number(round), cell_number(*match_number)), match_number, error)) {
        return false;
    }
    return *match_number ? query_run(store, "DELETE FROM replay_pieces WHERE match_number = ?",
                                     CELLS(cell_number(*match_number)), error)
                         : query_run(store, "UPDATE rounds SET recorded = 0 WHERE id = ?",
                                     CELLS(cell_number(round)), error);
}
