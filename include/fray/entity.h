// Entities: the things in the world of a game that has the "entities" capability.
//
// The engine keeps them, moves them, draws them, and saves and hashes them. The game says what
// they do, in the calls below. docs/entities.md has the order of those calls.
#pragma once

#include "fray/level.h"
#include "fray/trace.h"

struct fray_input;
struct fray_command;

// How to keep an entity from one call to the next. Zero is none. A handle never comes to mean
// another entity, and may be kept in the state or in an entity's data.
typedef struct fray_handle {
    uint32_t index, generation;
} fray_handle;

// All but the first two need a 3D level. docs/physics.md describes each.
typedef enum fray_move_type {
    FRAY_MOVE_TYPE_NONE,     // Only the game moves it.
    FRAY_MOVE_TYPE_FLY,      // It moves by its velocity, and slides along what stops it.
    FRAY_MOVE_TYPE_TOSS,     // It falls as well, and stays where it lands.
    FRAY_MOVE_TYPE_BOUNCE,   // It falls, and rebounds until it comes to rest.
    FRAY_MOVE_TYPE_PUSH,     // It carries what stands on it, and shoves what is in its way.
    FRAY_MOVE_TYPE_WALK,     // A player, moved by its commands: the "movement" capability.
    FRAY_MOVE_TYPE_SPECTATE, // The same, but it flies through everything.
} fray_move_type;

typedef enum fray_solid {
    FRAY_SOLID_NOT,     // Nothing runs into it, and no trigger notices it.
    FRAY_SOLID_TRIGGER, // It stops nothing, and is told what overlaps its `part`, or else its box.
    FRAY_SOLID_BOX,     // It stops other boxes, and is stopped by them and by the level.
    FRAY_SOLID_PART,    // It stops things with the brushes of its `part`, which turn with it.
    FRAY_SOLID_MESH,    // The same with its `model`, if that is precached as a mesh; else a box.
} fray_solid;

// How deep something is in a liquid.
typedef enum fray_water_level {
    FRAY_WATER_LEVEL_DRY,
    FRAY_WATER_LEVEL_FEET,
    FRAY_WATER_LEVEL_WAIST, // From here on, a player swims.
    FRAY_WATER_LEVEL_EYES,
} fray_water_level;

// What an entity does. `other` is the world for the level. A trigger's touch has no trace: NULL.
typedef void fray_think(fray_context *fray, void *state, fray_entity *self);
typedef void fray_touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                        const fray_trace *trace);

#define FRAY_NEVER (-1.0) // As `next_think`.
#define FRAY_PLAYING (-1) // As `frame`.

// Only the engine makes one. A pointer to it is good until the game's call that got it returns,
// even if the entity is removed meanwhile. Calls that may change the state may write to it.
//
// Each text must be NULL, a constant, another entity's text, or come from fray_entity_text.
struct fray_entity {
    // The engine writes these four.
    fray_handle handle;
    const char *class_name;
    void *data; // The game's own: `data_size` bytes.
    int seat;   // Of a player; else 0.

    int team;         // A player starts with its seat's.
    const char *name; // The mapper's name for it. Never a person's.
    // A JSON object of traits in which it differs from its class, or NULL. See fray/actor.h.
    const char *overrides;
    fray_handle owner; // An entity neither touches nor stops its owner.

    fray_vector origin;
    fray_vector velocity;   // In units a second.
    fray_vector angles;     // Pitch, yaw and roll, in degrees. In 2D, yaw turns it clockwise.
    fray_vector spin;       // How fast those change, in degrees a second.
    fray_vector mins, maxs; // Its box, measured from the origin. The box never turns.
    fray_move_type movetype;
    fray_solid solid;

    // These start as its class's. Any other function must be among the game's `behaviors`.
    fray_think *think;   // At `next_think`, which is reset first.
    fray_touch *touch;   // A trigger overlaps something, or one box has run into another.
    fray_touch *blocked; // Its own move was stopped.
    fray_think *arrived; // It is where fray_entity_move_to or fray_entity_turn_to has sent it.
    double next_think;   // A time, as fray_time counts, or FRAY_NEVER.

    // How the default scene shows it: the first that it has of sprite, text, shape and region.
    const char *sprite; // Its origin goes on the entity's.
    const char *text;   // Fitted to the box.
    fray_shape shape;   // A rectangle or a circle that fills the box.
    const char *region; // Of the sprite; or without one, a tile of the level, which fills the box.
    bool visible;       // True at first.
    int visible_to;     // The only seat that sees it, or 0 for everybody.
    const char *sequence;
    int since;         // The tick at which its animation began: at first, that of its making.
    int frame;         // A still frame from 0, or FRAY_PLAYING.
    fray_vector scale; // Of the sprite: 1 at first. Negative mirrors.
    const char *color; // A player starts with its seat's.
    double opacity;    // 1 at first.
    int layer;
    int warps; // Add 1 when it jumps to another place, so that it is not shown gliding there.

    // The rest is for a 3D level. A part or a model is shown in place of the looks above.
    const char *model; // It takes `sequence`, `since`, `frame` and `scale` as a sprite does.
    int skin;
    int part;     // Of the level, or 0 for none.
    double light; // The radius within which it shines, or 0.
    double eye;   // The height of a player's eye over its origin. Movement writes it.

    double gravity; // Its share of the game's `sv_gravity`, or of 800: 1 at first.
    double bounce;  // The share of its speed into a face that it rebounds with: 0.5 at first.
    int contents;   // Of its box. Default: FRAY_CONTENTS_BODY.
    int stopped_by; // The contents that stop its moves. The default depends on `solid`.

    // The engine writes these as it moves a player or something that falls.
    fray_handle ground; // What it stands on, or zero.
    int water_level;    // A fray_water_level.
    int liquid;         // The contents of what it is in, or 0.

    // And these as it moves a player.
    bool crouched;
    bool jumped;          // In its latest turn.
    double landing_speed; // How fast it was falling, if it landed in that turn; else 0.
};

// A member of the game's data that levels, actors, searches and clients know by name. Its type is
// bool, int (int32_t), float (double), string (const char *), an enum of `types` (int32_t),
// vector (fray_vector) or entity (fray_handle).
typedef struct fray_field {
    const char *declaration; // "name: type [low..high] [= default] [-- comment]".
    size_t offset;
} fray_field;

// As in FRAY_FIELD(struct monster, health, "int 0..100 = 30").
#define FRAY_FIELD(data_type, member, type) \
    { #member ": " type, offsetof(data_type, member) }

// A kind of entity. "world" and "player" exist even if the game does not list them.
typedef struct fray_class {
    const char *name;
    const char *fields; // What its entities start with, as a JSON object.
    fray_think *spawn;  // Once the entity is prepared and in the world.
    fray_think *think;
    fray_touch *touch, *blocked;
    const char *extends; // Another of these, whose fields and functions are this one's defaults.
    fray_think *arrived;
} fray_class;

// Functions that an entity may be given later. Saves name a function by its place here.
typedef struct fray_behavior {
    fray_think *think; // Or one for `arrived`.
    fray_touch *touch; // Or one for `blocked`.
} fray_behavior;

typedef enum fray_shutdown {
    FRAY_SHUTDOWN_FINISHED,     // The game called fray_finish in this tick.
    FRAY_SHUTDOWN_LEVEL_CHANGE, // The state is about to be released, and a new one made.
    FRAY_SHUTDOWN_STOPPED,      // The match is put away unfinished. Its result is already taken.
    FRAY_SHUTDOWN_FAILED,       // The same, after a mistake.
} fray_shutdown;

// The `entities` member of a game. Zero means the default, and every call may be left out.
typedef struct fray_entities {
    const fray_class *classes;      // Ended by an entry without a name.
    const fray_behavior *behaviors; // Ended by an empty entry.
    const char *const *actors;      // JSON files that define more classes.
    const char *const *traits;      // Each class's figures, declared like the fields of a message.

    size_t data_size;         // Saved as it is: it may hold no pointer but declared strings.
    const fray_field *fields; // Ended by an empty entry. With no `data_size`, offsets are ignored.
    const char *const *spawn_parameters; // The fields of a player that outlast a level.

    const char *level; // The first. A string option called `map` overrides it, unless it is empty.
    int rewind_ms;     // How far back a search may look. Default: 1,000. Negative: not at all.

    // Classes that a level may have and the game lacks, which need no warning: "monster_*".
    const char *const *unused_classes;

    fray_vector grid;       // The default scene's visible area. Default: the level's size.
    const char *background; // Its colour. Default: the level's.
    bool own_scene;         // `render` replaces the default scene, instead of adding to it.

    // Before `init`: the fields that clients get, each "FIELD" or "CLASS.FIELD", ended by NULL.
    const char *const *(*client_fields)(fray_context *fray, void *state);

    // For every entity, once it has its fields. False declines it; the world and players stay.
    bool (*prepare)(fray_context *fray, void *state, fray_entity *entity);
    // Just before an entity is freed, unless the whole level goes with it.
    fray_think *remove;
    // Once all of a level's entities are spawned, so that they can find each other.
    void (*populated)(fray_context *fray, void *state);

    // For fray_entity_use. The activator may be NULL.
    void (*use)(fray_context *fray, void *state, fray_entity *entity, fray_entity *activator);

    void (*start_frame)(fray_context *fray, void *state);
    void (*pre_think)(fray_context *fray, void *state, fray_entity *player,
                      const struct fray_input *input);
    // For each of the seat's commands, before the engine moves the player by its `movetype`.
    void (*move)(fray_context *fray, void *state, fray_entity *player,
                 const struct fray_command *command);
    void (*post_think)(fray_context *fray, void *state, fray_entity *player,
                       const struct fray_input *input);

    // When a player takes a seat, and for each player on each level, in this order. A savegame
    // that goes on gets only the first and the last, with `restored` set. With the "loading"
    // capability, `begin` comes between later ticks for a player who is loading.
    void (*prepare_player)(fray_context *fray, void *state, fray_entity *player, bool restored);
    fray_think *connect;
    fray_think *put_in_server;
    void (*begin)(fray_context *fray, void *state, fray_entity *player, bool restored);

    fray_think *kill;       // The player typed `kill`. Without this, there is no such command.
    fray_think *fall;       // The player has fallen out of a 3D level. Default: `put_in_server`.
    fray_think *disconnect; // Then its entity is freed, and a new one prepared for the seat.

    // Once for each level, however it ends.
    void (*shutdown)(fray_context *fray, void *state, fray_shutdown reason);
} fray_entities;

// What to find. Zero asks for every entity in the world, and each member narrows that.
typedef struct fray_search {
    const char *class_name; // That class, or one that extends it.

    const char *field; // That field has `value`, or holds `entity`.
    fray_value value;  // A vector is a list of numbers; an enum value may be its name.
    fray_handle entity;

    const fray_vector *point; // Its box comes within `radius` of the point.
    double radius;
    const fray_box *box; // Its box meets this one.

    // Takes boxes as they were shown at `tick`, such as a command's `seen_tick`, and leaves out
    // what was not there yet. A tick outside `rewind_ms` counts as the nearest inside.
    bool rewind;
    uint32_t tick;
} fray_search;

typedef struct fray_found {
    fray_entity **entities; // In the order of their indices, in scratch memory.
    uint32_t count;
} fray_found;

// Whether the handle's entity has not been freed.
bool fray_entity_exists(const fray_context *fray, fray_handle handle);

// The handle's entity. If there is none, that is a mistake, and the result is a harmless stand-in;
// the same goes for the three functions after this.
fray_entity *fray_entity_get(fray_context *fray, fray_handle handle);
fray_entity *fray_world(fray_context *fray);
fray_entity *fray_player(fray_context *fray, int seat); // A vacant seat's is not in the world.

// In a call that may change the state: makes an entity with its class's fields, for the game to
// change. It is not in the world until fray_entity_spawn, which prepares and spawns it, and returns
// whether it still exists.
fray_entity *fray_entity_create(fray_context *fray, const char *class_name);
bool fray_entity_spawn(fray_context *fray, fray_entity *entity);

// In a call that may change the state: frees an entity other than the world or a player.
void fray_entity_remove(fray_context *fray, fray_entity *entity);

// In a call that may change the state: sets an entity off, as a button does a door. That is the
// game's `use`, which scripts may add to or replace. The activator may be NULL.
void fray_entity_use(fray_context *fray, fray_entity *entity, fray_entity *activator);

// A copy of a text, which lasts for as long as an entity holds it.
const char *fray_entity_text(fray_context *fray, const char *text);

fray_found fray_find(fray_context *fray, const fray_search *search);

// Where an entity was shown at a tick, which is bounded as in a search. False if it was not there.
bool fray_entity_origin_at(fray_context *fray, const fray_entity *entity, uint32_t tick,
                           fray_vector *origin);

// In a call that may change the state: each sets a pusher's velocity, or its spin, for it to go
// straight there at so many units, or degrees, a second. It stops exactly there, however long it is
// blocked, and its `arrived` is called. It has one goal at a time: a new one stops the last move.
void fray_entity_move_to(fray_context *fray, fray_entity *entity, fray_vector origin, double speed);
void fray_entity_turn_to(fray_context *fray, fray_entity *entity, fray_vector angles, double speed);

// What the entity was made from in a 3D level, with all of the mapper's keys; or NULL.
const fray_level_object *fray_entity_object(fray_context *fray, const fray_entity *entity);

// The way that the mapper has pointed it, with a length of 1: by `angles`, `mangle` or `angle`,
// where -1 is up and -2 is down. These keys never turn a part, as they say which way a door opens.
fray_vector fray_entity_direction(fray_context *fray, const fray_entity *entity);

// In a call that may change the state: for this many ticks, even entities at rest touch triggers.
void fray_force_retouch(fray_context *fray, int ticks);

// The level that is being played, or NULL in a game without one.
const fray_level *fray_current_level(const fray_context *fray);

// In a call that may change the state: goes to that level at the end of the tick. Only the server
// flags and the players' spawn parameters carry over, beside the tick and the scores.
void fray_change_level(fray_context *fray, const char *name);
uint32_t fray_server_flags(const fray_context *fray);
void fray_set_server_flags(fray_context *fray, uint32_t flags);

// With the "loading" capability: whether a seat is played on a page, which must load each level,
// and whether that has yet to show this one. Without it, both are false.
bool fray_has_page(const fray_context *fray, int seat);
bool fray_is_loading(const fray_context *fray, int seat);

// In `render`, with `own_scene`: adds the default scene at this point.
void fray_draw_default_scene(fray_context *fray);
