// An add-on: one script, as one match runs it on one level, in a VM of its own.
//
// The engine keeps its hooks, its classes and its limits, and knows no language: a host runs it.
#pragma once

#include "base/secret.h"
#include "match/addons/addons.h"
#include "match/addons/groundwork.h"
#include "match/addons/vocabulary.h"

enum {
    ADDON_MAX_COUNT = 32,             // On one level.
    ADDON_MAX_FILES = 1024,           // In one match, with those that scripts require.
    ADDON_MAX_FILE_SIZE = 1 << 20,    //
    ADDON_MAX_INSTRUCTIONS = 1000000, // In one call, with the calls within it.
    ADDON_MAX_TICK_MS = 50,           // Of the processor, for each script.
    ADDON_START_FACTOR = 10,          // As a level begins, those two are so much more.
    ADDON_MAX_MEMORY = 16 << 20,
    ADDON_MAX_MISTAKES = 10, // On one level.
    ADDON_MAX_DEPTH = 16,    // Of calls to scripts, each within the last.
    ADDON_MAX_BINDINGS = 1024,
    ADDON_MAX_CLASSES = 256,
    ADDON_MAX_TICK_PRINTS = 8 << 10, // Bytes, of all scripts together.
    ADDON_MAX_LEVEL_PRINTS = 512 << 10,
};

// Saves store these.
enum addon_kind {
    ADDON_MOD,
    ADDON_MAP,
    ADDON_ATTACHED, // To the entities that name it.
};

// When a script's function runs, beside the game's own. Saves store these.
enum hook_timing {
    TIMING_BEFORE,
    TIMING_AFTER,
    TIMING_REPLACE,
    TIMING_USUAL, // To addon_bind: after a spawn, and before all else.
};

// Profiles count these beside the hooks.
enum {
    WORK_LOADING = VOCABULARY_MAX_HOOKS,
    WORK_TIMERS, // And listeners.
    WORK_KIND_COUNT,
};

// The time that a script has taken in a match, without that of scripts that it has set off.
struct profile {
    struct {
        uint64_t calls;
        int64_t nanoseconds;
    } work[WORK_KIND_COUNT];
    uint32_t ticks;               // In which it has been running.
    int64_t in_ticks, worst_tick; // Neither counts the start of a level.
};

// A file that has run in the match.
struct source {
    const struct file *file;
    struct digest digest;
    bool off;                // It has been switched off. A mod then stays so.
    struct profile *profile; // NULL for one that has only been required. It is never saved.
    struct buffer carried;   // A mod's state, between two levels.
};

struct addon {
    struct addons *all;
    uint8_t number; // From 1, in the order in which they run.
    enum addon_kind kind;
    struct source *source;
    const char *folder; // Of its file, with the slash.
    void *vm;           // The host's. NULL once it is closed.
    bool running;
    const char *fault; // Why it has been switched off, if that was in this process.
    bool warned_of_saving;
    uint32_t mistakes;

    // In this tick.
    int64_t spent;
    size_t scratch_spent;
    uint32_t timer_steps;
};

struct binding {
    struct addon *addon;
    enum hook_timing timing;
    const struct entity_class *class; // NULL for any.
    uint32_t function;                // The host's number for it, from 1.
};

// What scripts have used of the match. See shares.h.
struct shares {
    struct buffer assets;            // uint64_t: the hash of each name.
    uint64_t level_changes_paid_off; // The tick by which all have been earned.
    uint32_t graphs;                 // That navigation has needed. From here on, nothing is saved.
    size_t bytes_read;
    size_t scratch_seen, text_seen; // Memory has been booked up to here.

    // For the level.
    struct buffer makers; // A script's number or 0, by the entity's index.
    uint32_t pardons;     // That have been warned of. From here on, nothing is saved.
    bool warned_of_cues;
};

struct addons {
    fray_context *fray;
    const struct vocabulary *vocabulary;
    const struct script_host *host;
    struct arena arena;    // For the match.
    struct buffer sources; // struct source *, in the order in which they first ran.

    // For the level.
    struct arena level_arena;
    struct addon list[ADDON_MAX_COUNT];
    uint32_t count;
    struct buffer bindings[VOCABULARY_MAX_HOOKS]; // struct binding, oldest first.
    uint32_t binding_count;
    uint64_t heard; // A bit for each hook that a running script has bound.
    struct entity_class *classes[ADDON_MAX_CLASSES];
    uint32_t class_count;
    size_t printed_in_level, printed_in_tick;

    struct shares shares;
    struct charting charting;
    bool game_is_lost; // It has exceeded a limit of its own, so nothing can be pardoned.

    // For tuning.c.
    struct buffer tunings;
    fray_value *tuned_options; // The match's items, if they are its own to change.
    uint32_t untold_tunings;

    // The call in progress.
    struct addon *current;
    int work;
    int depth;
    int64_t since;               // Its time has been booked up to here.
    int64_t stall_mark;          // The time that had been stalled at the tick's first call, or 0.
    const struct term *function; // Of the game's: the one that a script is about to call.
    void *emission;              // The host's: the innermost event that it is emitting.
    bool starting;               // A level has begun in this tick.

    struct error verdict; // Why the first script was switched off, if one has been.
    bool unapproved;      // Or that is why a file was not run.
    bool unrepeatable;    // There has been a lapse since the last checkpoint,
    struct error lapse;   // and this was the first.
};

// What a script is called for.
struct addon_call {
    int work;          // A hook, or one of the two above.
    uint32_t function; // A binding's, or 0 for the one that the deed's entity has.
    const struct deed *deed;
    void *details;           // Of one of the game's hooks.
    const fray_cause *cause; // Of a timer or a listener.
};

enum addon_outcome {
    ADDON_DONE,
    ADDON_CANCELLED, // It wants the game's own behaviour skipped.
    ADDON_MISTAKEN,  // The error says how.
    // For these, the error's message is only the place, such as "maps/my.lua:12: ".
    ADDON_OVER_INSTRUCTIONS,
    ADDON_OVER_TIME,
    ADDON_OVER_MEMORY,
};

// What runs scripts of one language. Equal calls must have equal effects, up to and including
// ADDON_OVER_INSTRUCTIONS.
struct script_host {
    const char *ending; // Of their files.

    // Sets `vm`, with nothing run. The second is never called within one of that VM's calls.
    void (*open)(struct addon *addon);
    void (*close)(struct addon *addon);

    // With WORK_LOADING, runs its file. It may be called within itself.
    enum addon_outcome (*call)(struct addon *addon, const struct addon_call *call,
                               struct error *error);
    void (*forget)(struct addon *addon, fray_handle handle);

    // All that it holds, which is loaded in place of running its file; or only the state that a mod
    // carries, which is loaded before that. Equal scripts give equal bytes. A failure is
    // ERROR_BUSY if time or memory has run out.
    bool (*save)(struct addon *addon, bool whole, struct buffer *out, struct error *error);
    bool (*load)(struct addon *addon, bool whole, struct span saved, struct error *error);

    size_t (*memory)(const struct addon *addon);
};

// For hosts. Those that return false or NULL have failed the context, as the contract's do.

// The limits of the call in progress. A host asks whether it is late as often as it can afford to,
// and as the last thing in a call that succeeds.
uint32_t addon_instruction_limit(const struct addon *addon);
int addon_time_limit_ms(const struct addon *addon);
size_t addon_memory_limit(const struct addon *addon);
bool addon_is_late(struct addon *addon);

// Takes a line with its end.
void addon_print(struct addon *addon, struct span line);
void addons_warn(const struct addons *addons, const char *format, ...) PRINTF_LIKE(2);

// A file for it to run, by its name from the script's folder.
const struct file *addon_require(struct addon *addon, const char *name);

// For an elevated script: a file of its mod, or else of the game. It becomes part of the rules.
// This one leaves the context alone.
const struct file *addon_read_file(const struct addon *addon, const char *name,
                                   struct error *error);

// Whether it may hold a function of that file.
bool addon_knows(const struct addon *addon, const struct file *file);

// Calls its function at a hook from now on. The class may be NULL. One that an entity's hook names,
// and nobody has defined, is defined by that.
bool addon_bind(struct addon *addon, int hook, const char *class_name, enum hook_timing timing,
                uint32_t function);

// Gives an entity this script's function in place of its own, or takes it back.
void addon_stand_in(struct addon *addon, struct entity_record *record, enum occasion occasion,
                    bool given);

// `parent` may be NULL. `definition` is a JSON object of fields and traits.
struct entity_class *addons_define_class(struct addons *addons, const char *name,
                                         const char *parent, const char *definition);

// For the files of this folder.

// Makes them, if the match has none yet.
struct addons *addons_of(fray_context *fray);

// Reads a file, and notes that it runs.
struct source *addons_admit(struct addons *addons, const char *name, struct error *error);

// Adds a script to the level, with no VM.
struct addon *addons_add(struct addons *addons, enum addon_kind kind, struct source *source);

// Calls a script within its limits, and deals with what goes wrong. Returns false if it cancels.
bool addon_call(struct addon *addon, const struct addon_call *call);
void addon_switch_off(struct addon *addon, const struct error *why);

// Notes a lapse: something has happened to it that a rerun need not repeat. `what` follows its
// name.
void addon_lapse(struct addon *addon, const char *what, const struct error *why);

// The same, if that is why the host has failed to save or to load it.
void addon_judge_failure(struct addon *addon, const struct error *why);

void addons_keep_binding(struct addons *addons, int hook, struct binding binding);

// After a script has come or gone.
void addons_rehook_all(struct addons *addons);

// Warns of each class that a hook has named by a slip.
void addons_check_implied(const struct addons *addons);

static inline const char *addon_title(const struct addon *addon) {
    return files_title(addon->source->file->name);
}

#define ADDON_SOURCES(addons) BUFFER_ITEMS(&(addons)->sources, struct source *)
#define ADDON_SOURCE_COUNT(addons) BUFFER_COUNT(&(addons)->sources, struct source *)
