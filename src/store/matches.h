// Stored matches, and their replays.
#pragma once

#include "base/secret.h"
#include "match/result.h"
#include "store/store.h"

enum {
    MATCH_ID_SIZE = 16, // From secret_make: knowing it is an invitation to the open seats.
    MATCH_PAGE_SIZE = 100,
};

enum seat_kind {
    SEAT_HUMAN,
    SEAT_REMOTE,
    SEAT_OPEN, // Becomes one of the two above, once somebody has it.
    SEAT_HOUSE,
    SEAT_RANDOM,
    SEAT_UPLOAD, // Only a contest seats these.
    SEAT_KIND_COUNT,
};

enum match_status {
    STATUS_WAITING,
    STATUS_RUNNING,
    STATUS_FINISHED,
    STATUS_ABORTED,
    STATUS_COUNT,
};

// All but the first are a contest's.
enum purpose {
    PURPOSE_ROOM,
    PURPOSE_DEBUG,
    PURPOSE_TRIAL,
    PURPOSE_TEST,
    PURPOSE_ROUND,
    PURPOSE_COUNT,
};

// As they are spelt in the API and in the database.
extern const char *const SEAT_KIND_NAMES[SEAT_KIND_COUNT];
extern const char *const STATUS_NAMES[STATUS_COUNT];
extern const char *const PURPOSE_NAMES[PURPOSE_COUNT];

// In place of a `since`, while the earlier holder has yet to leave.
#define SEAT_SINCE_UNKNOWN UINT32_MAX

struct stored_seat {
    enum seat_kind kind;
    const char *name;
    struct digest token; // Zeros unless it is human or remote.
    int participant;     // Whose it is, or 0.
    int version;         // Of an upload.
    uint32_t since;      // Until this tick, its view was that of an earlier holder.
    bool substitute;     // It was open at the end, and is the house's for that.
};

struct stored_match {
    int64_t number; // Rises with each match. Set by the store.
    char id[MATCH_ID_SIZE + 1];
    const char *game;    // Its name on this server.
    const char *version; // The hash of the game's files, and of its mods'.
    const char *mods;    // JSON: their names. NULL is stored as none.
    const char *seed;
    const char *options; // JSON.
    bool public;
    bool drop_in;                 // Its open seats stay open while it runs.
    int fill;                     // Substitutes bring its players up to so many.
    bool restored;                // It began from a savegame.
    bool saved;                   // One has been made of it. store_add_save writes this.
    const char *standing;         // The name of its standing room, or NULL.
    int64_t created_ms, ended_ms; // Since 1970. The second is 0 until the end.
    enum match_status status;
    int seat_count, team_count;
    struct stored_seat *seats;   // By seat: entry 0 is unused.
    const struct result *result; // NULL until the end.

    enum purpose purpose;
    int round; // And its number in that, or both 0.
    int64_t pairing;
    int creator;   // A participant who has made it as a room, or 0. It is written, and never read.
    bool recorded; // Whether the store had a replay of it, when it was read.
};

bool store_add_match(struct store *store, struct stored_match *match, struct error *error);

// Writes what can change: the status, the seats, the time of the end, and the result.
bool store_update_match(struct store *store, const struct stored_match *match, struct error *error);

// After its host has changed one.
bool store_update_options(struct store *store, int64_t match_number, const char *options,
                          struct error *error);

// Whether somebody could take a seat now.
bool match_is_inviting(const struct stored_match *match);

// Fails with ERROR_NOT_FOUND if there is none.
bool store_find_match(struct store *store, const char *id, struct arena *arena,
                      struct stored_match *match, struct error *error);

// Zero means any, in every member.
struct match_filter {
    const char *id;
    int64_t session; // Those in which this browser has a seat,
    int participant; // or this participant, for one of these purposes: a set of 1 << purpose.
    unsigned purposes;
    int round;
    bool recorded; // Only in the whole of a round.
    bool public;
    const char *game;
    unsigned statuses; // A set of 1 << status.
    int64_t before;    // A match's number.
    int64_t skip;
};

struct match_page {
    struct stored_match *matches;
    int count; // At most MATCH_PAGE_SIZE.
};

// Newest first.
bool store_list_matches(struct store *store, const struct match_filter *filter, struct arena *arena,
                        struct match_page *page, struct error *error);

// With its replay. It is no failure if there is none.
bool store_remove_match(struct store *store, const char *id, struct error *error);

// Removes all but the latest of a participant's matches that have this purpose and have ended.
bool store_prune_matches(struct store *store, int participant, enum purpose purpose, int kept,
                         struct error *error);

// The same for the rooms that they have created.
bool store_prune_created(struct store *store, int participant, int kept, struct error *error);

// The same for the matches of a standing room.
bool store_prune_standing(struct store *store, const char *name, int kept, struct error *error);

// Removes those of any standing room that ended before their first tick, as each restart leaves
// one.
bool store_prune_unplayed(struct store *store, struct error *error);

bool store_keep_version(struct store *store, const char *version, struct error *error);

// Whether any match or round has this version of a game. After a failure, it says that one was.
bool store_uses_version(struct store *store, const char *version);

// A replay is stored piece by piece as its match runs. Together, the pieces are its file.
bool store_extend_replay(struct store *store, int64_t match_number, struct span piece,
                         struct error *error);

// Appends all the pieces. A match that never began has none.
bool store_read_replay(struct store *store, int64_t match_number, struct buffer *out,
                       struct error *error);

// Appends the piece at this place, counted from 0, if there is one.
bool store_read_replay_piece(struct store *store, int64_t match_number, int64_t place,
                             struct buffer *out, struct error *error);
