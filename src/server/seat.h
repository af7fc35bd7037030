// A room's seat for a person or a remote bot, and its tether: the connection that plays it.
#pragma once

#include "runner/note.h"
#include "server/server.h"
#include "store/matches.h"

enum {
    SEAT_MAX_NAME = 32, // Characters.
    SEAT_NAME_SIZE = SEAT_MAX_NAME * 4 + 1,
    SEAT_MAX_PAUSED_SIZE = 8 << 10, // Of the numbered commands that are taken in a pause.
};

struct tether;

// Each kind of connection has these. After either of the last two, the seat has forgotten the
// tether.
struct tether_kind {
    void (*turn)(struct tether *tether, struct span turn);
    void (*refusal)(struct tether *tether, struct span reason);
    bool (*finish)(struct tether *tether, struct span last_turn); // Whether that could be sent.
    void (*evict)(struct tether *tether, const char *reason);
};

struct tether {
    const struct tether_kind *kind;
    enum manner manner;
    int64_t expires;   // When its player no longer counts as present; or CLOCK_NEVER.
    struct seat *seat; // Set by the seat; NULL once it has let go.
    uint8_t tidings;   // 0 is TIDINGS_TURNS.
};

// A house bot in a seat that is open, or that has only just been taken.
enum substitute {
    SUBSTITUTE_NONE,
    SUBSTITUTE_PLAYING,
    SUBSTITUTE_LEAVING,
};

struct seat {
    struct room *room;
    int number;
    char name[SEAT_NAME_SIZE];
    const char *path; // Of its upload, or empty.
    struct tether *tether;
    uint32_t tether_number;
    int64_t seen_at;       // When its player was last present.
    bool loaded;           // Its player is ready for the match to run.
    bool owes_load;        // The worker has yet to hear that its page shows the current level.
    int64_t awaited_since; // When the game began to wait for that, or 0.
    bool dropped;          // The worker does not wait for it.
    bool given_up, has_acted;
    bool is_newcomer; // It was taken while it was open, so a savegame has nothing of its player.
    enum substitute substitute;
    size_t paused_size;     // Of the numbered commands that have come in this pause.
    int64_t chat_rested_at; // When its allowance of lines will be whole again.
    bool joined;            // The worker has been told that its player is in the match.
    bool has_joined;        // These four are of its present holder.
    bool has_connected;
    int64_t taken_at;
    int saves_before;         // How many savegames were made before they joined.
    const char *client_state; // From the savegame that the match began with; or NULL.
    struct buffer last_turn;
    bool told; // Whether a tether has had that.
};

// Gives the seat to a new tether, and evicts any other. If the match is over, the tether is
// finished.
void seat_attach(struct seat *seat, struct tether *tether);

// The same, for a tether that goes on with the present one's conversation. That one is only let go.
void seat_hand_over(struct seat *seat, struct tether *tether);

// If a turn is open, its tether is sent it again, and owes no earlier answer.
void seat_repeat_turn(struct seat *seat);

// These do nothing for a tether that has no seat. `visit` says which level has loaded, as
// match_visit would; NULL is the current one.
void tether_detach(struct tether *tether);
void tether_loaded(struct tether *tether, const uint32_t *visit);
void tether_act(struct tether *tether, struct span action, uint32_t tick);

// The same, for controls that a person keeps down.
void tether_hold(struct tether *tether, struct span action, uint32_t tick);

// And for a predicting client's, as in NOTE_COMMANDS.
void tether_command(struct tether *tether, struct span commands, uint32_t tick);

// Checks a player's name, and trims it. NULL is refused.
bool seat_read_name(const char *text, size_t size, char name[SEAT_NAME_SIZE], struct error *error);

// Before its player is in the match; afterwards a name stays, as the replay has it. An empty one is
// ignored.
void seat_rename(struct seat *seat, const char *name);

// The Turn that ends a match, where no worker has left one. It has no state.
void seat_write_last_turn(struct buffer *out, const struct result *result, int seat);

// For the room.
bool seat_is_present(const struct seat *seat, int64_t now);
void seat_introduce(struct seat *seat); // Tells the worker of its tether.
void seat_drop(struct seat *seat, const char *why);
void seat_evict(struct seat *seat, const char *reason);
void seat_hear(struct seat *seat, const struct note *note);
void seat_finish(struct seat *seat);
