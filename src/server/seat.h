// A room's seat for a person or a remote bot, and the link through which it is played.
#pragma once

#include "runner/note.h"
#include "server/server.h"
#include "store/matches.h"

enum {
    SEAT_MAX_NAME = 32, // Characters.
    SEAT_NAME_SIZE = SEAT_MAX_NAME * 4 + 1,
};

struct link;

// Each kind of connection has these. After either of the last two, the seat has forgotten the link.
struct link_kind {
    void (*turn)(struct link *link, struct span turn);
    void (*refusal)(struct link *link, struct span reason);
    void (*finish)(struct link *link, struct span last_turn);
    void (*evict)(struct link *link, const char *reason);
};

struct link {
    const struct link_kind *kind;
    enum manner manner;
    int64_t expires;   // When its player no longer counts as present; or CLOCK_NEVER.
    struct seat *seat; // Set by the seat; NULL once it has let go.
};

struct seat {
    struct room *room;
    int number;
    char name[SEAT_NAME_SIZE];
    struct link *link;
    uint32_t link_number;
    int64_t seen_at; // When its player was last present.
    bool loaded;     // Its player is ready for the match to run.
    bool dropped;    // The worker does not wait for it.
    bool given_up;
    struct buffer last_turn;
    bool told; // Whether a link has had that.
};

// The seat, if the room still exists and the seat still has this token. Else NULL.
struct seat *seat_find(const struct server *server, const char *id, int number,
                       const struct digest *token);

// Gives the seat to a new link, and evicts any other. If the match is over, the link is finished.
void seat_attach(struct seat *seat, struct link *link);

// The same, for a link that goes on with the present one's conversation. That one is only let go.
void seat_hand_over(struct seat *seat, struct link *link);

// These three do nothing for a link that has no seat.
void link_detach(struct link *link);
void link_loaded(struct link *link);
void link_act(struct link *link, struct span action, uint32_t tick);

// Checks a player's name, and trims it.
bool seat_read_name(const char *text, size_t size, char name[SEAT_NAME_SIZE], struct error *error);

// Before the match loads; afterwards a name stays, as the replay has it.
void seat_rename(struct seat *seat, const char *name);

// The Turn that ends a match, where no worker has left one. It has no state.
void seat_write_last_turn(struct buffer *out, const struct result *result, int seat);

// For the room.
bool seat_is_present(const struct seat *seat, int64_t now);
void seat_introduce(struct seat *seat); // Tells the worker of its link.
void seat_drop(struct seat *seat, const char *why);
void seat_evict(struct seat *seat, const char *reason);
void seat_hear(struct seat *seat, const struct note *note);
void seat_finish(struct seat *seat);
