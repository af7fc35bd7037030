// Rules: a game whose description has been checked, ready for any number of matches.
#pragma once

#include "assets/actors.h"
#include "assets/catalog.h"
#include "schema/schema.h"

// Rises when the engine would give another hash for the same game, seed and inputs.
enum {
    SIMULATION_VERSION = 1
};

enum {
    RULES_MAX_TURN_MS = 3600 * 1000,
    RULES_MAX_PACE_MS = 60 * 1000,
    RULES_MAX_TICK_RATE = 1000
};

enum capability {
    CAPABILITY_COMMANDS = 1 << 0,
    CAPABILITY_ENTITIES = 1 << 1,
    CAPABILITY_MOVEMENT = 1 << 2,
    CAPABILITY_LOADING = 1 << 3,
};

// One of a game's commands for the console.
struct console_command {
    const char *name, *comment;
    const char *mod; // The one that has added it, or NULL.
};

struct rules {
    const fray_game *game;
    struct files *files;     // Borrowed.
    struct catalog *catalog; // NULL without files.
    struct atlas *atlas;     // The same.
    struct schema schema;
    struct type actions; // What `legal` returns.
    unsigned capabilities;
    const struct entity_rules *entities; // NULL without the capability, or after rules_declare.
    const struct walker_rules *walkers;  // NULL without the capability "movement".
    struct arena arena;                  // For what the engine adds to the game's description.
    struct actors actors;
    int turn_ms; // These two have their defaults filled in.
    uint32_t max_ticks;
    int beat_option;                        // The place of `act_every`, or -1.
    const struct console_command *commands; // Ended by one without a name.
    int teams_option;   // The place of the option that decides how many teams there are, or -1.
    bool drop_in;       // Whether players may come and go. Only rules_prepare can tell.
    fray_game *amended; // `game`, once the engine has added to it.

    struct vocabulary *vocabulary;  // NULL in a game that takes no scripts, or after rules_declare.
    int scripting_option;           // Its place, or -1.
    const char *const *mod_scripts; // The names of their files, in order. Ended by NULL, or NULL.
    // Whoever loads the game sets these. Without a host, no script runs.
    const struct script_host *script_host;
    bool trusted; // Whether scripts may be elevated.

    const char *culprit; // After a failure, the word or declaration at fault.
};

// Checks identification, contract version, capabilities and declarations. Free the rules
// afterwards, even if this fails.
bool rules_prepare(struct rules *rules, const fray_game *game, struct files *files,
                   struct error *error);

// The same for a game's plain data alone, in a process that will not run it.
bool rules_declare(struct rules *rules, const fray_game *game, struct error *error);
void rules_free(struct rules *rules);

// Checks a description that has been amended since it was declared.
bool rules_declare_again(struct rules *rules, struct error *error);

// Parses "name [-- comment]".
bool rules_read_command(const char *line, struct arena *arena, struct console_command *command,
                        struct error *error);

static inline bool rules_allow_drop_in(const struct rules *rules) {
    return rules->drop_in;
}

bool rules_check_seat_count(const struct rules *rules, int seat_count, struct error *error);

// In a match with these options. An option makes no more teams than there are seats.
int rules_team_count(const struct rules *rules, const fray_value *options, int seat_count);

// A seat's colour in a match of so many teams, or NULL if the game gives it none.
const char *rules_seat_color(const struct rules *rules, int team_count, int seat);

// From 1; 0 where there are no teams.
static inline int seat_team(int team_count, int seat) {
    return team_count > 0 ? (seat - 1) % team_count + 1 : 0;
}
