// Finding and listing matches.
#include "store/matches.h"

#include <stdio.h>

#include "base/memory.h"
#include "store/query.h"
#include "store/rounds.h"

#define SELECT_MATCH                                                                          \
    "SELECT number, id, game, version, seed, options, public, created_ms, ended_ms, status, " \
    "seat_count, team_count, purpose, round, pairing, drop_in, restored, saved, standing, "   \
    "fill, mods, EXISTS (SELECT * FROM replay_pieces WHERE match_number = number), "          \
    "ending, host_failed, ticks, hash, reason, scripts FROM matches "

// The rest of a match's row. NULL until the end.
static struct result *read_result(struct query *row, const struct stored_match *match,
                                  struct arena *arena) {
    const char *const names[] = {match_end_name(END_FINISHED), match_end_name(END_TICK_LIMIT),
                                 match_end_name(END_ABORTED)};
    int end = query_choice(row, names, COUNT_OF(names));
    if (end < 0) {
        return NULL;
    }
    struct result *result = arena_allocate(arena, sizeof *result);
    result->end = (enum match_end)end;
    result->seat_count = match->seat_count;
    result->team_count = match->team_count;
    result->host_failed = query_number(row);
    result->ticks = (uint32_t)query_number(row);
    result->hash = (uint64_t)query_number(row);
    const char *reason = query_text(row, arena);
    snprintf(result->reason, sizeof result->reason, "%s", reason ? reason : "");
    struct reader scripts = reader_of(query_bytes(row));
    if (scripts.left > 0) {
        credits_decode(&scripts, &result->scripts);
    }
    if (scripts.failed) {
        query_doubt(row);
    }
    return result;
}

static void read_seat_result(struct query *row, struct seat_result *result) {
    const char *const names[] = {outcome_name(OUTCOME_WIN), outcome_name(OUTCOME_DRAW),
                                 outcome_name(OUTCOME_LOSS)};
    result->score = query_real(row);
    result->missed = (uint32_t)query_number(row);
    result->rank = (int)query_number(row);
    int outcome = query_choice(row, names, COUNT_OF(names));
    result->outcome = outcome < 0 ? OUTCOME_DRAW : (enum outcome)outcome;
}

static bool read_seats(struct store *store, struct stored_match *match, struct result *result,
                       struct arena *arena, struct error *error) {
    match->seats = ARENA_ARRAY(arena, struct stored_seat, (size_t)match->seat_count + 1);
    struct query query =
        query_start(store,
                    "SELECT kind, name, token, participant, version, since_tick, substitute, "
                    "score, missed, rank, outcome "
                    "FROM seats WHERE match_number = ? ORDER BY seat",
                    CELLS(cell_number(match->number)));
    for (int seat = 1; seat <= match->seat_count && query_next_row(&query); seat++) {
        match->seats[seat].kind =
            (enum seat_kind)query_choice(&query, SEAT_KIND_NAMES, SEAT_KIND_COUNT);
        match->seats[seat].name = query_text(&query, arena);
        match->seats[seat].token = query_digest(&query);
        match->seats[seat].participant = (int)query_number(&query);
        match->seats[seat].version = (int)query_number(&query);
        match->seats[seat].since = (uint32_t)query_number(&query);
        match->seats[seat].substitute = query_number(&query);
        if (result) {
            read_seat_result(&query, &result->seats[seat]);
        }
    }
    if (query.status == SQLITE_DONE) {
        query_doubt(&query); // A seat is missing.
    }
    return query_finish(&query, error);
}

static struct result *read_row(struct query *row, struct arena *arena, struct stored_match *match) {
    match->number = query_number(row);
    snprintf(match->id, sizeof match->id, "%s", query_text(row, arena));
    match->game = query_text(row, arena);
    match->version = query_text(row, arena);
    match->seed = query_text(row, arena);
    match->options = query_text(row, arena);
    match->public = query_number(row);
    match->created_ms = query_number(row);
    match->ended_ms = query_number(row);
    match->status = (enum match_status)query_choice(row, STATUS_NAMES, STATUS_COUNT);
    match->seat_count = (int)query_number(row);
    match->team_count = (int)query_number(row);
    match->purpose = (enum purpose)query_choice(row, PURPOSE_NAMES, PURPOSE_COUNT);
    match->round = (int)query_number(row);
    match->pairing = query_number(row);
    match->drop_in = query_number(row);
    match->restored = query_number(row);
    match->saved = query_number(row);
    match->standing = query_text(row, arena);
    match->fill = (int)query_number(row);
    match->mods = query_text(row, arena);
    match->recorded = query_number(row);
    if (match->seat_count < 0 || match->seat_count > FRAY_MAX_SEATS) {
        query_doubt(row);
    }
    return read_result(row, match, arena);
}

static bool read_match(struct store *store, const char *sql, const struct cell *key,
                       struct arena *arena, struct stored_match *match, struct error *error) {
    *match = (struct stored_match){0};
    struct query query = query_start(store, sql, key);
    bool found = query_next_row(&query);
    struct result *result = found ? read_row(&query, arena, match) : NULL;
    match->result = result;
    return query_finish(&query, error) &&
           (found || error_set(error, ERROR_NOT_FOUND, "there is no such match")) &&
           read_seats(store, match, result, arena, error);
}

bool store_find_match(struct store *store, const char *id, struct arena *arena,
                      struct stored_match *match, struct error *error) {
    return read_match(store, SELECT_MATCH "WHERE id = ?", CELLS(cell_text(id)), arena, match,
                      error);
}

bool store_find_pairing(struct store *store, int round, int64_t pairing, struct arena *arena,
                        struct stored_match *match, struct error *error) {
    return read_match(store, SELECT_MATCH "WHERE round = ? AND pairing = ?",
                      CELLS(cell_number(round), cell_number(pairing)), arena, match, error);
}

static bool wants_status(const struct match_filter *filter, int status) {
    return !filter->statuses || filter->statuses & 1U << status;
}

// For matches that are looked at one by one. A `+` keeps SQLite from an index.
static void sift(struct buffer *sql, const struct match_filter *filter) {
    buffer_text(sql, filter->public ? " AND +public" : "");
    buffer_text(sql, " AND (?4 IS NULL OR game = ?4) AND ?8 IN (0, round) AND +status IN (NULL");
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (wants_status(filter, status)) {
            buffer_format(sql, ", '%s'", STATUS_NAMES[status]);
        }
    }
    buffer_byte(sql, ')');
}

// A seat's or a browser's are few.
static void select_own(struct buffer *sql, const struct match_filter *filter) {
    buffer_text(sql, "SELECT number FROM matches WHERE +number < ?3 AND ");
    buffer_text(sql, filter->id
                         ? "id = ?5"
                         : "number IN (SELECT match_number FROM held_seats WHERE session = ?6)");
    sift(sql, filter);
}

// A participant has a sorted run for each purpose. That of rounds is long, but holds only matches
// that have ended, and one round's lie together.
static void select_participants(struct buffer *sql, const struct match_filter *filter) {
    bool wants_ended =
        wants_status(filter, STATUS_FINISHED) || wants_status(filter, STATUS_ABORTED);
    buffer_text(sql, "SELECT 0 AS number WHERE 0");
    for (int purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
        if (filter->purposes & 1U << purpose && (purpose != PURPOSE_ROUND || wants_ended)) {
            buffer_format(sql,
                          " UNION SELECT match_number FROM seats CROSS JOIN matches ON number = "
                          "match_number WHERE participant = ?7 AND seats.purpose = '%s' AND "
                          "match_number < ?3",
                          PURPOSE_NAMES[purpose]);
            buffer_text(sql, filter->round ? " AND match_number >= (SELECT min(number) FROM "
                                             "matches WHERE round = ?8)"
                                           : "");
            sift(sql, filter);
        }
    }
    if (filter->session) {
        buffer_text(sql, " UNION ");
        select_own(sql, filter);
    }
}

static void select_round(struct buffer *sql, const struct match_filter *filter) {
    buffer_text(sql, "SELECT number FROM matches WHERE round = ?8 AND number < ?3");
    buffer_text(sql, filter->recorded
                         ? " AND EXISTS (SELECT * FROM replay_pieces WHERE match_number = number)"
                         : "");
    sift(sql, filter);
}

// An index has a sorted run for each status, public or not. Merging those that are wanted reads no
// more than a page of each, however rare or common their matches are.
static void select_runs(struct buffer *sql, const struct match_filter *filter) {
    for (int status = 0; status < STATUS_COUNT; status++) {
        bool wanted = wants_status(filter, status);
        for (int public = filter->public; wanted && public <= 1; public ++) {
            buffer_format(sql,
                          "%sSELECT number FROM matches "
                          "WHERE %sstatus = '%s' AND public = %d AND number < ?3",
                          sql->size > 0 ? " UNION ALL " : "", filter->game ? "game = ?4 AND " : "",
                          STATUS_NAMES[status], public);
        }
    }
}

bool store_list_matches(struct store *store, const struct match_filter *filter, struct arena *arena,
                        struct match_page *page, struct error *error) {
    struct buffer sql = {0};
    if (filter->participant) {
        select_participants(&sql, filter);
    } else if (filter->id || filter->session) {
        select_own(&sql, filter);
    } else {
        (filter->round ? select_round : select_runs)(&sql, filter);
    }
    buffer_text(&sql, " ORDER BY number DESC LIMIT ?1 OFFSET ?2");
    struct query query = query_start(
        store, buffer_string(&sql),
        CELLS(cell_number(MATCH_PAGE_SIZE), cell_number(filter->skip),
              cell_number(filter->before ? filter->before : INT64_MAX), cell_text(filter->game),
              cell_text(filter->id), cell_number(filter->session), cell_number(filter->participant),
              cell_number(filter->round)));
    buffer_free(&sql);

    *page = (struct match_page){ARENA_ARRAY(arena, struct stored_match, MATCH_PAGE_SIZE), 0};
    bool read = true;
    while (read && query_next_row(&query)) {
        read = read_match(store, SELECT_MATCH "WHERE number = ?",
                          CELLS(cell_number(query_number(&query))), arena,
                          &page->matches[page->count++], error);
    }
    return query_finish(&query, error) && read;
}
