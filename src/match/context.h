// The engine's side of a fray_context: what is behind the functions that a game calls.
#pragma once

#include "base/log.h"
#include "base/random.h"
#include "match/precached.h"
#include "match/rules.h"
#include "scene/cues.h"
#include "scene/scene.h"

// Their numbers pick random streams, so new ones go at the end.
enum call {
    CALL_INIT,
    CALL_STEP,
    CALL_JOIN,
    CALL_LEAVE,
    CALL_WAITING_FOR,
    CALL_OBSERVE,
    CALL_LEGAL,
    CALL_REFUSAL,
    CALL_RENDER,
    CALL_COMMAND,
    CALL_HOUSE,
    CALL_SAVE,
    CALL_LOAD,
    CALL_RELEASE,
    CALL_REQUEST,
    CALL_REPLY,
    CALL_ANNOUNCE,
};

#define CALL_BIT(call) (1U << (call))

// Those that may change the state.
enum {
    CHANGING_CALLS = CALL_BIT(CALL_INIT) | CALL_BIT(CALL_STEP) | CALL_BIT(CALL_JOIN) |
                     CALL_BIT(CALL_LEAVE) | CALL_BIT(CALL_COMMAND) | CALL_BIT(CALL_ANNOUNCE),
};

enum {
    REASON_SIZE = 256,
    CONTEXT_MAX_CUES_SIZE = 256 << 10, // In one tick.
};

// What a match's scripts are held to.
struct script_policy {
    bool ranked; // Only approved files run, and a script that is switched off aborts the match.
    const struct digest *approved; // Of their contents.
    size_t approved_count;
    bool approves_all; // Whoever has asked for the match has chosen its files.

    // It is a rerun. What stayed within time and memory once must not trip now, and only the files
    // that ran then are approved.
    bool lenient;
};

// All that a match is a function of, besides its inputs. What it points to is borrowed.
struct match_setup {
    const struct rules *rules;
    const fray_value *options; // A valid record.
    struct random_key key;
    int seat_count;
    struct log log;
    uint64_t vacant; // The seats that start without a player, as seat_bit.
    bool discreet;   // Whether the spectator's view is kept from a vacant seat.
    bool unwatched;  // Nobody will read its cues, so they are only checked.
    bool rehearsal;  // It is a copy to try something on, so what it reads is no part of the rules.
    struct script_policy scripts;
};

// What a game has said about the outcome.
struct standing {
    double scores[FRAY_MAX_SEATS + 1]; // By seat.
    bool finished;
    char reason[REASON_SIZE];
};

struct fray_context {
    struct match_setup setup;
    int owner; // The seat of a house bot or a translator, or LOG_GAME_SEAT for the match.
    uint32_t tick;
    uint64_t vacant;
    bool clock_set; // During a think or a timer, the time is `clock`.
    double clock;
    struct schedule *schedule; // NULL until the game starts a timer or listens.
    int event_depth;           // How many events are being emitted, each within the last.
    struct arena scratch;
    struct buffer words;       // Scratch too, for one of the contract's functions at a time.
    struct random random;      // The stream that is saved.
    struct entities *entities; // Of a match whose game has that capability.
    struct addons *addons;     // NULL until the match meets a script.

    // The call in progress.
    enum call call;
    int seat;
    bool glancing; // Whether `glance` has been started for this call.
    struct random glance;

    // Where the results of calls go.
    struct standing *standing;
    bool validated; // Set by the host of a game that has checked the value it returns.
    uint64_t asked;
    struct scene *scene;
    struct buffer *saved;
    struct buffer cues; // Since the last step began.
    size_t cue_load;    // What those count as against their limit, kept or not.
    struct precached precached;

    struct error error; // The first mistake; its code is ERROR_NONE until then.
};

static inline uint64_t seat_bit(int seat) {
    return UINT64_C(1) << (seat - 1);
}

static inline int setup_team_count(const struct match_setup *setup) {
    return rules_team_count(setup->rules, setup->options, setup->seat_count);
}

// The stream of the match, for seat 0, or of a seat's player.
void seat_random_start(struct random *random, const struct random_key *key, int seat);

void context_start(fray_context *context, const struct match_setup *setup, int owner);

// Every call into a game stands between these two. Leaving returns whether it made no mistake.
void context_enter(fray_context *context, enum call call, int seat);
bool context_leave(fray_context *context);

const char *call_name(enum call call);

// Whether one of the contract's functions may go ahead: in one of these calls, as CALL_BIT, and
// before any mistake. Each fails the context if not.
bool context_permit(fray_context *context, unsigned calls, const char *function);
bool context_check_seat(fray_context *context, int seat);

void context_cue(fray_context *context, const struct cue *cue);

// An asset that the game asks about, whose files thereby become part of the rules.
const struct asset *context_asset(fray_context *context, enum asset_kind kind, const char *name);

// A model's first frame as one part of solid facets, or NULL unless this match has precached its
// mesh.
const struct clip *context_mesh(fray_context *context, const char *name);

// Saves, loads or releases the memory that a fray_storage describes.
bool context_save(fray_context *context, const fray_storage *storage, const void *data,
                  struct buffer *out);
bool context_load(fray_context *context, const fray_storage *storage, void *data,
                  struct span saved);

// Also frees the data and the context's own memory.
void context_release(fray_context *context, const fray_storage *storage, void *data);
