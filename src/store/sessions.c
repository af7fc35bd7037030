#include "store/sessions.h"

#include <time.h>

#include "store/query.h"

static struct cell seconds_from_now(int64_t seconds) {
    return cell_number((time(NULL) + seconds) * 1000);
}

bool store_read_credentials(struct store *store, struct arena *arena, const char **cookie_name,
                            struct digest *admin_token, struct error *error) {
    struct query query =
        query_start(store,
                    "SELECT value, (SELECT value FROM settings WHERE name = 'admin_token') "
                    "FROM settings WHERE name = 'cookie_name'",
                    NULL);
    if (query_next_row(&query)) {
        *cookie_name = query_text(&query, arena);
        *admin_token = query_digest(&query);
    } else if (query.status == SQLITE_DONE) {
        query_doubt(&query);
    }
    return query_finish(&query, error);
}

bool store_set_admin_token(struct store *store, const struct digest *token, struct error *error) {
    return query_run(store, "REPLACE INTO settings VALUES ('admin_token', ?)",
                     CELLS(cell_digest(token)), error);
}

bool store_find_session(struct store *store, const struct digest *cookie,
                        struct stored_session *session, struct error *error) {
    *session = (struct stored_session){.cookie = *cookie};
    struct query query =
        query_start(store,
                    "SELECT number, admin_token, id FROM sessions LEFT JOIN participants ON (id, "
                    "token) = (participant, participant_token) WHERE cookie = ? AND expires_ms > ?",
                    CELLS(cell_digest(cookie), seconds_from_now(0)));
    if (query_next_row(&query)) {
        session->number = query_number(&query);
        session->admin_token = query_digest(&query);
        session->participant = (int)query_number(&query);
    }
    return query_finish(&query, error);
}

static bool make_room_for(struct store *store, int64_t newest, struct error *error) {
    return query_run(store, "DELETE FROM sessions WHERE expires_ms <= ?",
                     CELLS(seconds_from_now(0)), error) &&
           query_run(store, "DELETE FROM sessions WHERE number <= ? AND admin_token IS NULL",
                     CELLS(cell_number(newest - SESSION_MAX_COUNT)), error);
}

bool store_save_session(struct store *store, struct stored_session *session, struct error *error) {
    if (!query_run(store,
                   "INSERT INTO sessions (number, cookie, admin_token, expires_ms, participant, "
                   "participant_token) VALUES (?1, ?2, ?3, ?4, ?5, (SELECT token FROM participants "
                   "WHERE id = ?5)) ON CONFLICT (number) DO UPDATE SET cookie = ?2, admin_token = "
                   "?3, expires_ms = ?4, participant = ?5, participant_token = "
                   "excluded.participant_token",
                   CELLS(cell_number_or_null(session->number), cell_digest(&session->cookie),
                         cell_digest_or_null(&session->admin_token),
                         seconds_from_now(SESSION_LIFE_SECONDS),
                         cell_number_or_null(session->participant)),
                   error)) {
        return false;
    }
    if (session->number) {
        return true;
    }
    session->number = sqlite3_last_insert_rowid(store->database);
    return make_room_for(store, session->number, error);
}

bool store_remove_session(struct store *store, int64_t session, struct error *error) {
    return query_run(store, "DELETE FROM sessions WHERE number = ?", CELLS(cell_number(session)),
                     error);
}

bool store_grant_seat(struct store *store, int64_t session, const struct stored_match *match,
                      int seat, struct error *error) {
    return query_run(store,
                     "DELETE FROM grants WHERE session = ?1 AND match_number <= (SELECT "
                     "match_number FROM grants WHERE session = ?1 "
                     "ORDER BY match_number DESC LIMIT 1 OFFSET ?2)",
                     CELLS(cell_number(session), cell_number(SESSION_MAX_GRANTS - 1)), error) &&
           query_run(store,
                     "REPLACE INTO grants (session, match_number, seat, token) VALUES (?, ?, ?, ?)",
                     CELLS(cell_number(session), cell_number(match->number), cell_number(seat),
                           cell_digest(&match->seats[seat].token)),
                     error);
}

bool store_read_grants(struct store *store, int64_t session, const struct stored_match *match,
                       uint64_t *seats, struct error *error) {
    *seats = 0;
    struct query query =
        query_start(store, "SELECT seat, token FROM grants WHERE session = ? AND match_number = ?",
                    CELLS(cell_number(session), cell_number(match->number)));
    while (query_next_row(&query)) {
        int64_t seat = query_number(&query);
        struct digest token = query_digest(&query);
        if (seat >= 1 && seat <= match->seat_count &&
            digest_equal(&token, &match->seats[seat].token)) {
            *seats |= seat_bit((int)seat);
        }
    }
    return query_finish(&query, error);
}

bool store_has_grants(struct store *store, int64_t session) {
    int64_t found;
    struct error ignored;
    return query_one(store, "SELECT 1 FROM held_seats WHERE session = ?",
                     CELLS(cell_number(session)), &found, &ignored) &&
           found;
}
