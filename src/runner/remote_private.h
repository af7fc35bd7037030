// The inside of a remote player, for the files that make it up.
#pragma once

#include "runner/ration.h"
#include "runner/remote.h"

struct remote_player {
    struct remote_setup setup;
    uint32_t tether; // 0 while there is none.
    enum manner manner;
    unsigned tidings;
    enum {
        TOLD_NOTHING,
        TOLD_RESTING,
        TOLD_ASKED
    } told;
    bool dropped;
    struct error excuse; // Why it was.

    // A bot answers each Turn once and in order, and is sent none while it owes an answer. So a
    // late answer can never be taken for a later turn's.
    bool owes;
    uint32_t sent_tick;

    const fray_value *state; // Of the turn that is open, or NULL.
    int tries;
    int64_t asked_at, bank, used; // In nanoseconds.

    // While it flows. Actions are kept as protobuf, as a match's values last for one tick.
    bool flows;
    struct buffer backlog; // Each is its own number or 0, the tick that was seen, and an action.
    int backlog_count;
    struct buffer held;
    bool holds;
    int64_t held_until; // These two are for a person in real time.
    uint32_t held_seen_tick;
    uint32_t sequence; // The least that the next command may have.
    struct ration ration;
};

// The time for a turn, without the bank. 0 is no limit.
static inline int remote_turn_ms(const struct remote_player *remote) {
    return remote->setup.person ? remote->setup.tempo->person_ms : remote->setup.tempo->turn_ms;
}

// remote_speech.c: what is said to the tether, in its manner. With no tether, nothing is.
void remote_say_turn(struct player *player, const char *last_miss);
void remote_say_whether_asked(struct player *player);
void remote_say_rest(struct player *player);
void remote_say_refusal(struct player *player, const char *reason);
void remote_say_farewell(struct player *player, const fray_value *state,
                         const struct result *result);

// remote_seat.c
void remote_open_bank(struct remote_player *remote);

// remote_flow.c. Keeps a valid action for the coming steps.
void remote_keep(struct player *player, const fray_command *command); // Sequence 0 is the next.
void remote_keep_held(struct player *player, const fray_value *action, uint32_t seen_tick);
void remote_hold(struct player *player, const fray_value *action);
void remote_forget(struct remote_player *remote);

static inline bool remote_walks(const struct player *player) {
    return match_setup(player->match)->rules->capabilities & CAPABILITY_MOVEMENT;
}

static inline const struct type *remote_action_type(const struct player *player) {
    return &match_setup(player->match)->rules->schema.player_action;
}
