// The entities of one match, for the files that work on them.
#pragma once

#include "match/addons/addons.h"
#include "match/context.h"
#include "match/entity_grid.h"
#include "match/entity_history.h"
#include "match/entity_loans.h"
#include "match/entity_lookout.h"
#include "match/entity_roster.h"
#include "match/entity_rules.h"

// A field that clients get of a class and its actors, or with no class, of all that are drawn.
struct client_field {
    const struct entity_class *class;
    const struct entity_field *field;
};

// The world has index 0, and each player its seat.
struct entities {
    fray_context *fray;
    const struct entity_rules *rules;
    const fray_entities *game;
    void *state; // The game's.

    struct entity_record **records; // Each stays where it is until the match is freed.
    uint32_t count, capacity;
    uint32_t first_free; // No index below this is free.

    struct arena texts;
    size_t text_bytes, held_text_bytes; // In that arena: now, and when it was last cleared out.

    const fray_level *level, *next_level;
    bool in_3d;                  // Whether that level is.
    double gravity;              // In such a level, during a step.
    struct buffer client_fields; // struct client_field.
    uint32_t server_flags;
    int force_retouch;
    bool running; // A level has begun, and has not been shut down.

    uint32_t visit;          // As match_visit gives it.
    uint64_t pages, loading; // As seat_bit. Those who are loading have yet to `begin`.
    int returning;           // The seat whose player is entering after an absence, or 0.

    struct walker *walkers; // By seat. NULL without the capability "movement".
    struct guide *guide;    // The same.
    struct entity_history history;
    struct entity_loans loans;
    struct entity_grid grid;     // In 2D.
    struct entity_roster roster; // In 3D.
    struct entity_lookout lookout;
    uint32_t *sight_hints;   // What last hid each entity from each seat. It only saves time.
    uint32_t *line_hints;    // The same for fray_can_see, by the ends of the line.
    struct buffer obstacles; // struct obstacle: the last space.
    struct buffer meshless;  // uint64_t: the hash of each model that has been warned of.
    struct buffer found;     // struct entity_record *: the result of the last search.
};

static inline bool entities_failed(const struct entities *entities) {
    return entities->fray->error.code != ERROR_NONE;
}

// For the contract's functions. Each fails the context and returns NULL if the function may not go
// ahead: without entities, or for the second, in a call that only looks.
struct entities *entities_of(fray_context *fray, const char *function);
struct entities *entities_to_change(fray_context *fray, const char *function);

// The handle's record, or NULL if it has been freed.
static inline struct entity_record *entities_resolve(const struct entities *entities,
                                                     fray_handle handle) {
    struct entity_record *record =
        handle.index < entities->count ? entities->records[handle.index] : NULL;
    return record && record->entity.handle.generation == handle.generation &&
                   record->presence >= PRESENCE_WAITING
               ? record
               : NULL;
}

// Every entity that the game may change passes through here, for whatever finds them.
static inline fray_entity *entities_lend(struct entities *entities, struct entity_record *record) {
    if (CALL_BIT(entities->fray->call) & CHANGING_CALLS) {
        loans_add(&entities->loans, record);
        grid_stir(&entities->grid, record);
    }
    return &record->entity;
}

// Calls one of the game's functions, if it has it and has made no mistake.
static inline void entities_call(struct entities *entities, fray_think *function,
                                 struct entity_record *record) {
    if (function && !entities_failed(entities)) {
        function(entities->fray, entities->state, entities_lend(entities, record));
        addons_pardon(entities->fray);
    }
}

// The game's own part in a deed.
void entities_perform(struct entities *entities, const struct deed *deed);

// A deed, with any scripts' part in it.
static inline void entities_behave(struct entities *entities, struct deed deed) {
    (record_is_hooked(deed.self, deed.occasion) ? addons_behave : entities_perform)(entities,
                                                                                    &deed);
}

// ON_TOUCH or ON_BLOCKED. An earlier call may have removed either entity.
static inline void entities_tell(struct entities *entities, enum occasion occasion,
                                 struct entity_record *self, struct entity_record *other,
                                 const fray_trace *trace) {
    if (record_is_active(self) && record_is_active(other)) {
        entities_behave(entities, (struct deed){occasion, self, other, trace});
    }
}

// As class_find, with the classes that scripts have defined.
const struct entity_class *entities_find_class(const struct entities *entities, const char *name,
                                               struct error *error);

// The same for the game's `move`.
static inline void entities_command_player(struct entities *entities, struct entity_record *player,
                                           const fray_command *command) {
    if (entities->game->move && !entities_failed(entities)) {
        entities->game->move(entities->fray, entities->state, entities_lend(entities, player),
                             command);
        addons_pardon(entities->fray);
    }
}

// Makes a level the present one. It may be NULL.
void entities_enter(struct entities *entities, const fray_level *level);

// Adds a free record at the end.
struct entity_record *entities_grow(struct entities *entities);

// Makes a record a waiting entity of a class, and of the given generation.
void entities_fill(struct entities *entities, struct entity_record *record,
                   const struct entity_class *class, uint32_t generation);

// Makes an entity in the lowest free record. At the limit, fails the context and returns NULL.
struct entity_record *entities_make(struct entities *entities, const struct entity_class *class);

// Asks the game's `prepare`. Returns whether the entity is still wanted.
bool entities_prepare(struct entities *entities, struct entity_record *record);

// Puts a prepared entity in the world, and calls its class's `spawn`.
void entities_activate(struct entities *entities, struct entity_record *record);

// Tells the game, and frees the entity.
void entities_retire(struct entities *entities, struct entity_record *record);

// Frees one that has not been prepared, and tells nobody.
void entities_abandon(struct entities *entities, struct entity_record *record);

// Between the game's calls: drops the texts that no entity holds, once they are many.
void entities_sweep_texts(struct entities *entities);

// Leaves the result in `found`. A mistake fails the context, and finds nothing.
void entities_search(struct entities *entities, const fray_search *search);

// Makes a waiting entity of each object of the level that has a class, and gives the world the
// level's properties. Returns their handles, in scratch memory, ended by zero.
const fray_handle *entities_place_level(struct entities *entities);

// An entity's physics for one tick: its move, and the triggers that it then overlaps.
void entities_move(struct entities *entities, struct entity_record *mover, bool retouch);

// One tick of its `spin`.
void entities_spin(struct entities *entities, struct entity_record *mover);

// A mover overlaps another entity: tells each that is a trigger, and notes it in the other's
// `meetings`.
void entities_meet(struct entities *entities, struct entity_record *mover,
                   struct entity_record *other);
void entities_note_meeting(struct entities *entities, struct entity_record *host,
                           struct entity_record *guest);

// Reads "FIELD" or "CLASS.FIELD".
bool client_field_parse(const struct entities *entities, const char *name,
                        struct client_field *named, struct error *error);

// Calls the game's `client_fields`, and keeps what it names.
void entities_name_client_fields(struct entities *entities);
