// Writing matches, and their replays.
#include "store/matches.h"

#include "store/query.h"

const char *const SEAT_KIND_NAMES[SEAT_KIND_COUNT] = {"human", "remote", "open",
                                                      "house", "random", "upload"};
const char *const PURPOSE_NAMES[PURPOSE_COUNT] = {"room", "debug", "trial", "test", "round"};
const char *const STATUS_NAMES[STATUS_COUNT] = {"waiting", "running", "finished", "aborted"};

bool match_is_inviting(const struct stored_match *match) {
    bool has_open_seat = false;
    for (int seat = 1; seat <= match->seat_count; seat++) {
        has_open_seat |= match->seats[seat].kind == SEAT_OPEN;
    }
    return has_open_seat &&
           (match->status == STATUS_WAITING || (match->status == STATUS_RUNNING && match->drop_in));
}

static bool write_seat(struct store *store, const struct stored_match *match, int number,
                       struct error *error) {
    const struct stored_seat *seat = &match->seats[number];
    struct cell cells[15] = {cell_number(match->number),
                             cell_number(number),
                             cell_text(SEAT_KIND_NAMES[seat->kind]),
                             cell_text(seat->name),
                             digest_is_none(&seat->token) ? cell_bytes("", 0)
                                                          : cell_digest(&seat->token),
                             cell_number_or_null(seat->participant),
                             cell_number_or_null(seat->version),
                             cell_text(PURPOSE_NAMES[match->purpose]),
                             cell_number(seat->since),
                             cell_number(seat->substitute)};
    if (match->result) {
        const struct seat_result *result = &match->result->seats[number];
        bool counts = match->result->end != END_ABORTED;
        cells[10] = cell_real(result->score);
        cells[11] = cell_number(result->missed);
        cells[12] = cell_number(result->rank);
        cells[13] = cell_text(counts ? outcome_name(result->outcome) : NULL);
    }
    return query_run(store,
                     "REPLACE INTO seats (match_number, seat, kind, name, token, participant, "
                     "version, purpose, since_tick, substitute, score, missed, rank, outcome) "
                     "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     cells, error);
}

static bool write_result(struct store *store, const struct stored_match *match,
                         struct error *error) {
    const struct result *result = match->result;
    struct buffer scripts = {0};
    credits_encode(&scripts, &result->scripts);
    bool written = query_run(
        store,
        "UPDATE matches SET ended_ms = ?, ending = ?, host_failed = ?, ticks = ?, "
        "hash = ?, reason = ?, scripts = ? WHERE number = ?",
        CELLS(cell_number(match->ended_ms), cell_text(match_end_name(result->end)),
              cell_number(result->host_failed), cell_number(result->ticks),
              cell_number((int64_t)result->hash), cell_text(result->reason),
              credits_are_empty(&result->scripts) ? cell_null()
                                                  : cell_bytes(scripts.bytes, scripts.size),
              cell_number(match->number)),
        error);
    buffer_free(&scripts);
    return written;
}

static bool write_seats_and_result(struct store *store, const struct stored_match *match,
                                   struct error *error) {
    for (int seat = 1; seat <= match->seat_count; seat++) {
        if (!write_seat(store, match, seat, error)) {
            return false;
        }
    }
    return !match->result || write_result(store, match, error);
}

static bool insert_match(struct store *store, struct stored_match *match, struct error *error) {
    bool inserted = query_run(
        store,
        "INSERT INTO matches (id, game, version, seed, options, public, created_ms, "
        "seat_count, team_count, status, purpose, round, pairing, creator, drop_in, restored, "
        "standing, fill, mods) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        CELLS(cell_text(match->id), cell_text(match->game), cell_text(match->version),
              cell_text(match->seed), cell_text(match->options), cell_number(match->public),
              cell_number(match->created_ms), cell_number(match->seat_count),
              cell_number(match->team_count), cell_text(STATUS_NAMES[match->status]),
              cell_text(PURPOSE_NAMES[match->purpose]), cell_number_or_null(match->round),
              cell_number_or_null(match->pairing), cell_number_or_null(match->creator),
              cell_number(match->drop_in), cell_number(match->restored), cell_text(match->standing),
              cell_number(match->fill), cell_text(match->mods ? match->mods : "[]")),
        error);
    match->number = sqlite3_last_insert_rowid(store->database);
    return inserted && store_keep_version(store, match->version, error);
}

bool store_add_match(struct store *store, struct stored_match *match, struct error *error) {
    if (!store_begin(store, error)) {
        return false;
    }
    bool written = insert_match(store, match, error) && write_seats_and_result(store, match, error);
    bool kept = store_end(store, written, error);
    match->number = kept ? match->number : 0;
    return kept;
}

bool store_update_match(struct store *store, const struct stored_match *match,
                        struct error *error) {
    if (!store_begin(store, error)) {
        return false;
    }
    bool written =
        query_run(store, "UPDATE matches SET status = ?1 WHERE number = ?2 AND status != ?1",
                  CELLS(cell_text(STATUS_NAMES[match->status]), cell_number(match->number)),
                  error) &&
        write_seats_and_result(store, match, error);
    return store_end(store, written, error);
}

bool store_update_options(struct store *store, int64_t match_number, const char *options,
                          struct error *error) {
    return query_run(store, "UPDATE matches SET options = ? WHERE number = ?",
                     CELLS(cell_text(options), cell_number(match_number)), error);
}

bool store_remove_match(struct store *store, const char *id, struct error *error) {
    return query_run(store, "DELETE FROM matches WHERE id = ?", CELLS(cell_text(id)), error);
}

bool store_prune_matches(struct store *store, int participant, enum purpose purpose, int kept,
                         struct error *error) {
    return query_run(
        store,
        "DELETE FROM matches WHERE ended_ms IS NOT NULL AND number IN (SELECT DISTINCT "
        "match_number FROM seats WHERE participant = ? AND purpose = ? "
        "ORDER BY match_number DESC LIMIT -1 OFFSET ?)",
        CELLS(cell_number(participant), cell_text(PURPOSE_NAMES[purpose]), cell_number(kept)),
        error);
}

bool store_prune_created(struct store *store, int participant, int kept, struct error *error) {
    return query_run(store,
                     "DELETE FROM matches WHERE ended_ms IS NOT NULL AND number IN (SELECT number "
                     "FROM matches WHERE creator = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
                     CELLS(cell_number(participant), cell_number(kept)), error);
}

bool store_prune_standing(struct store *store, const char *name, int kept, struct error *error) {
    return query_run(store,
                     "DELETE FROM matches WHERE ended_ms IS NOT NULL AND number IN (SELECT number "
                     "FROM matches WHERE standing = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
                     CELLS(cell_text(name), cell_number(kept)), error);
}

bool store_prune_unplayed(struct store *store, struct error *error) {
    return query_run(store, "DELETE FROM matches WHERE standing IS NOT NULL AND ticks = 0", NULL,
                     error);
}

bool store_keep_version(struct store *store, const char *version, struct error *error) {
    return query_run(store, "INSERT OR IGNORE INTO versions VALUES (?)", CELLS(cell_text(version)),
                     error);
}

bool store_uses_version(struct store *store, const char *version) {
    int64_t used;
    struct error ignored;
    return !query_one(store, "SELECT 1 FROM versions WHERE version = ?", CELLS(cell_text(version)),
                      &used, &ignored) ||
           used;
}

bool store_extend_replay(struct store *store, int64_t match_number, struct span piece,
                         struct error *error) {
    return query_run(
        store,
        "INSERT INTO replay_pieces (match_number, place, bytes) VALUES (?1, coalesce((SELECT "
        "max(place) + 1 FROM replay_pieces WHERE match_number = ?1), 0), ?2)",
        CELLS(cell_number(match_number), cell_bytes(piece.bytes, piece.size)), error);
}

static bool append_pieces(struct store *store, int64_t match_number, int64_t first, int64_t last,
                          struct buffer *out, struct error *error) {
    struct query query =
        query_start(store,
                    "SELECT bytes FROM replay_pieces "
                    "WHERE match_number = ? AND place BETWEEN ? AND ? ORDER BY place",
                    CELLS(cell_number(match_number), cell_number(first), cell_number(last)));
    while (query_next_row(&query)) {
        struct span piece = query_bytes(&query);
        buffer_append(out, piece.bytes, piece.size);
    }
    return query_finish(&query, error);
}

bool store_read_replay(struct store *store, int64_t match_number, struct buffer *out,
                       struct error *error) {
    return append_pieces(store, match_number, 0, INT64_MAX, out, error);
}

bool store_read_replay_piece(struct store *store, int64_t match_number, int64_t place,
                             struct buffer *out, struct error *error) {
    return append_pieces(store, match_number, place, place, out, error);
}
