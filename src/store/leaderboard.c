#include "store/leaderboard.h"

#include "contest/tournament.h"
#include "store/query.h"

enum {
    BATCH_SIZE = 4096 // Matches in one read. SQLite's log cannot be emptied while that lasts.
};

bool store_save_standings(struct store *store, int round, const struct league_table *table,
                          struct error *error) {
    if (!store_begin(store, error)) {
        return false;
    }
    bool written =
        query_run(store, "DELETE FROM standings WHERE round = ?", CELLS(cell_number(round)), error);
    for (int i = 0; written && i < table->count; i++) {
        const struct league_row *row = &table->rows[i];
        written = query_run(
            store, "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            CELLS(cell_number(round), cell_number(row->member),
                  cell_number(row->outcomes[OUTCOME_WIN]), cell_number(row->outcomes[OUTCOME_DRAW]),
                  cell_number(row->outcomes[OUTCOME_LOSS]), cell_real(row->rating.value),
                  cell_real(row->rating.low), cell_real(row->rating.high)),
            error);
    }
    return store_end(store, written, error);
}

static void read_row(struct query *query, struct arena *arena, void *item) {
    (void)arena;
    struct league_row *row = item;
    row->member = (int)query_number(query);
    row->outcomes[OUTCOME_WIN] = query_number(query);
    row->outcomes[OUTCOME_DRAW] = query_number(query);
    row->outcomes[OUTCOME_LOSS] = query_number(query);
    row->rating.value = query_real(query);
    row->rating.low = query_real(query);
    row->rating.high = query_real(query);
}

bool store_read_standings(struct store *store, int round, struct arena *arena,
                          struct league_table *table, struct error *error) {
    struct query query =
        query_start(store,
                    "SELECT participant, wins, draws, losses, rating, low, high FROM standings "
                    "WHERE round = ? ORDER BY wins DESC, rating DESC, participant",
                    CELLS(cell_number(round)));
    table->rows = query_gather(&query, read_row, sizeof *table->rows, arena, &table->count);
    return query_finish(&query, error);
}

bool store_find_rated_round(struct store *store, const char *game, int *round,
                            struct error *error) {
    int64_t id;
    bool read = query_one(store,
                          "SELECT id FROM rounds WHERE game = ? AND status != 'cancelled' AND "
                          "EXISTS (SELECT * FROM standings WHERE round = id) ORDER BY id DESC",
                          CELLS(cell_text(game)), &id, error);
    *round = (int)id;
    return read;
}

// A match is a row for each of its seats. Returns whether this was its last.
static bool read_seat(struct query *row, struct result *result, struct league_bout *bout) {
    int64_t seat = query_number(row);
    result->seat_count = (int)query_number(row);
    result->team_count = (int)query_number(row);
    bout->side_count = result->team_count > 0 ? result->team_count : result->seat_count;
    if (seat < 1 || seat > result->seat_count || result->seat_count > FRAY_MAX_SEATS ||
        bout->side_count > result->seat_count) {
        query_doubt(row);
        return false;
    }
    bout->round = (int)query_number(row);
    bout->pairing = (uint64_t)query_number(row);
    bout->members[(seat - 1) % bout->side_count] = (int)query_number(row);
    result->seats[seat].score = query_real(row);
    return seat == result->seat_count;
}

static bool read_batch(struct query *query, bout_reader *read, void *data) {
    struct result result;
    struct league_bout bout;
    bool going = true;
    while (going && query_next_row(query)) {
        if (read_seat(query, &result, &bout)) {
            tournament_score_sides(&result, bout.scores);
            going = read(data, &bout, query_number(query));
        }
    }
    return going;
}

bool store_read_bouts(struct store *store, const char *game, int round, int64_t *after,
                      bout_reader *read, void *data, struct error *error) {
    int64_t last;
    bool sound =
        query_one(store,
                  "SELECT max(number) FROM matches WHERE round = (SELECT max(id) FROM rounds "
                  "WHERE finished > 0 AND (id = ? OR status = 'finished'))",
                  CELLS(cell_number(round)), &last, error);
    for (bool going = true; sound && going && *after < last;) {
        int64_t until = *after + BATCH_SIZE < last ? *after + BATCH_SIZE : last;
        struct query query = query_start(
            store,
            "SELECT seat, m.seat_count, team_count, round, pairing, participant, score, "
            "r.game = ?1 FROM matches AS m CROSS JOIN rounds AS r ON r.id = round "
            "CROSS JOIN seats ON match_number = number "
            "WHERE number > ?2 AND number <= ?3 AND +m.status = 'finished' "
            "AND r.status != 'cancelled' ORDER BY number, seat",
            CELLS(cell_text(game), cell_number(*after), cell_number(until)));
        going = read_batch(&query, read, data);
        sound = query_finish(&query, error);
        *after = until;
    }
    return sound;
}
