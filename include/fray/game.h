// A game's description of itself: who it is, what its messages are, and its rules.
//
// A match must be a pure function of its options, its seed and its inputs. So a game reads no
// clock, opens no file or socket, and keeps all that changes in its state: one process may run
// many of its matches at once.
#pragma once

#include "fray/context.h"
#include "fray/entity.h"
#include "fray/http.h"
#include "fray/script.h"
#include "fray/timer.h"

// Rises whenever a native game needs recompiling.
#define FRAY_CONTRACT 7

// A list of declarations or names, ended by NULL.
#define FRAY_STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A named type for fields to use: a record, which has `fields`, or an enum, which has `values`.
typedef struct fray_type {
    const char *name;
    const char *const *fields; // Each is "name: type [low..high] [= default] [-- comment]".
    const char *const *values; // Each is "name [-- comment]".
} fray_type;

// What a key plays when a person has the seat.
typedef struct fray_key {
    const char *key;    // As browsers name it, such as "ArrowUp".
    const char *action; // Fields of a PlayerAction, as a JSON object.
} fray_key;

// The fields of a PlayerAction that a mouse or a finger fills in. Any may be NULL.
typedef struct fray_pointer {
    const char *x, *y; // Numbers: where it is, in the scene's units.
    const char *down;  // A bool: whether it is pressed.
} fray_pointer;

// One action, as a player sent it.
typedef struct fray_command {
    uint32_t sequence;  // Rises with each command that the seat sends.
    uint32_t seen_tick; // The tick that its player was seeing, to judge a shot by.
    fray_value action;  // A valid PlayerAction, which `legal` and `allows` have accepted.
} fray_command;

// What one seat brings to a step.
typedef struct fray_input {
    const fray_value *action;     // The last command's action; NULL after a miss or when not asked.
    const fray_command *commands; // Oldest first. At most one, without the "commands" capability.
    uint32_t command_count;
} fray_input;

// Memory that the engine keeps for a game: a match's state, or a house bot's memory.
typedef struct fray_storage {
    // The engine allocates this many bytes, zeroed. Without `save` and `load`, it hashes and saves
    // them as they are, so they must then hold no pointer.
    size_t size;

    // Called between ticks, to hash or to save: passes all of the data to fray_write. Equal data
    // must give equal bytes.
    void (*save)(fray_context *fray, const void *data);

    // Called on zeroed data, in place of `init`, with bytes from a file: it must check them.
    void (*load)(fray_context *fray, void *data, const uint8_t *bytes, size_t size);

    // Always called last, even after a failure, to free what the data points to.
    void (*release)(fray_context *fray, void *data);
} fray_storage;

// Zero means the default in every member. The engine checks it all when it loads the game.
typedef struct fray_game {
    uint32_t contract; // FRAY_CONTRACT. It stays the first member in every version.

    const char *name; // A letter, then letters, digits, '_' and '-'.
    const char *author;
    const char *version;

    // What the game needs beyond the basics. An engine that lacks one refuses the game.
    //   "commands": a seat may send several commands in one tick, and `step` sees them all.
    //   "entities": the engine keeps a world of entities, as `entities` describes it.
    //   "movement": with "entities", commands move players in 3D. See docs/movement.md.
    //   "loading": with "entities" and a tick rate, `begin` waits for a person's page to load.
    const char *const *capabilities;

    struct {
        int min, max;
    } players;
    // How many. Default: each seat for itself. Or leave it out, and an int option called `teams`
    // decides: each seat then has its team's colour.
    int teams;
    const char *const *colors; // Each seat's colour, shown beside its player's name.
    int turn_ms;               // A bot's time to answer. Default: 500.
    int tick_rate;             // Ticks a second, which makes it a real-time game.
    int pace_ms;               // With people, it steps on this beat, and holds their last actions.
    int max_ticks;             // Default: 10,000, or ten minutes of real time if that is more.

    const fray_type *types;           // Ended by an entry without a name.
    const char *const *player_state;  // The fields of what a seat is told.
    const char *const *player_action; // The fields of what it answers.
    const char *const *options;       // The host's settings, declared like fields.
    const fray_key *keys;             // Ended by an entry without a key.

    fray_entities entities; // With that capability. `step` is then optional, and ends the tick.

    fray_storage state;
    fray_storage house_memory;
    void *data; // For a game that stands for others, as the Lua host does.

    // The calls that may change the state. `init` and `step` are required.

    // Once, to fill the zeroed state.
    void (*init)(fray_context *fray, void *state);
    // Once a tick. `inputs` is indexed by seat, so its entry 0 is unused.
    void (*step)(fray_context *fray, void *state, const fray_input *inputs);
    // Between ticks, when a player takes a seat or gives it up. Those who are there from the start
    // join right after `init`, in seat order.
    void (*join)(fray_context *fray, void *state, int seat);
    void (*leave)(fray_context *fray, void *state, int seat);

    // The calls that only look, any number of times between steps. `observe` is required.

    // Calls fray_ask for each seat that acts this tick. Default: all do.
    void (*waiting_for)(fray_context *fray, const void *state);
    // Returns the seat's PlayerState, also after the end. Nothing else tells a bot anything.
    fray_value (*observe)(fray_context *fray, const void *state, int seat);
    // Returns the list of actions that an asked seat may take. Any other is a miss.
    fray_value (*legal)(fray_context *fray, const void *state, int seat);
    // Returns why a valid action is refused, which makes it a miss, or NULL to allow it.
    const char *(*refusal)(fray_context *fray, const void *state, int seat,
                           const fray_value *action);
    // Describes the seat's picture, or a spectator's for seat 0. Called only when somebody watches.
    void (*render)(fray_context *fray, const void *state, int seat);

    // The game's own bot. It lives outside the match, and knows only what its seat is told. It
    // returns a PlayerAction, or an absent value to miss the turn.
    fray_value (*house)(fray_context *fray, void *memory, const fray_value *player_state);

    // How to talk to a bot that is an HTTP server. Default: in the game's own messages, as JSON.
    fray_translation http;

    // Whether every seat sees just what a spectator does. `render` is then called only for seat 0.
    bool one_view;

    // How often a real-time match's scene goes out to people, each second. Default: every tick.
    int snapshot_rate;
    fray_pointer pointer;

    // The options that the host may change during a match, between ticks.
    const char *const *live_options;

    // The commands that a player may type in the console. Each is "name [-- comment]".
    const char *const *console;
    // Between ticks, for one of those. It may change the state. `argument` is the rest of the line.
    void (*command)(fray_context *fray, void *state, int seat, const char *name,
                    const char *argument);

    // The functions that timers and events call. Ended by an entry without a name.
    const fray_handler *handlers;

    // What it offers to maps' scripts and to mods.
    fray_scripting scripting;
} fray_game;

// What a native game's shared library defines, and the engine looks up.
extern const fray_game fray_native_game __attribute__((visibility("default")));
