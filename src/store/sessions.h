// Stored credentials: the admin's token, and browsers' sessions with the tokens that each has
// shown.
#pragma once

#include "store/matches.h"

enum {
    SESSION_LIFE_SECONDS = 30 * 24 * 3600, // From the last token that it showed.
    SESSION_MAX_COUNT = 100000,            // The oldest go first, but never the admin's.
    SESSION_MAX_GRANTS = 1000,             // Those of the oldest matches go first.
};

struct stored_session {
    int64_t number; // 0 for none.
    struct digest cookie;
    struct digest admin_token; // Zeros unless it has shown one.
    int participant;           // Or 0, also once the token that it showed is no longer theirs.
};

// The name of this data folder's cookie, and the admin's token, which is zeros until it is set.
bool store_read_credentials(struct store *store, struct arena *arena, const char **cookie_name,
                            struct digest *admin_token, struct error *error);
bool store_set_admin_token(struct store *store, const struct digest *token, struct error *error);

// Leaves the number 0 if there is none, or if it has expired.
bool store_find_session(struct store *store, const struct digest *cookie,
                        struct stored_session *session, struct error *error);

// Adds a session whose number is 0, or else updates it. Either way, its life starts again.
bool store_save_session(struct store *store, struct stored_session *session, struct error *error);
bool store_remove_session(struct store *store, int64_t session, struct error *error);

// Gives a session a seat, for as long as the seat keeps the token that it has now.
bool store_grant_seat(struct store *store, int64_t session, const struct stored_match *match,
                      int seat, struct error *error);

// The session's seats in one match, as seat_bit.
bool store_read_grants(struct store *store, int64_t session, const struct stored_match *match,
                       uint64_t *seats, struct error *error);

// Whether it has a seat in any match. After a failure, it has none.
bool store_has_grants(struct store *store, int64_t session);
