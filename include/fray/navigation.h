// Navigation: the ways through a 3D level, in a game that has the "movement" capability.
//
// The engine finds them from the level's brushes, the passages that the game declares and the
// movement options. Any call may ask about them, a house bot's too. A place is a player's origin,
// or any point near one, such as an item's. docs/navigation.md has the rest.
#pragma once

#include "fray/entity.h"

typedef enum fray_passage_kind {
    FRAY_PASSAGE_FIXTURE,    // A solid that stays where it is: a wall, a bridge or a shut door.
    FRAY_PASSAGE_DOOR,       // A solid that goes to `end` when a player comes near.
    FRAY_PASSAGE_LIFT,       // A solid that waits at `start`, and takes a rider to `end`.
    FRAY_PASSAGE_PAD,        // A trigger that sets the `velocity` of what touches it.
    FRAY_PASSAGE_TELEPORTER, // A trigger that puts a player's origin at `end`, with `velocity`.
    FRAY_PASSAGE_HAZARD,     // A trigger to keep out of. Lava and slime need no declaring.
} fray_passage_kind;

// What an entity means to a traveller. Navigation knows of no entity that is not declared.
typedef struct fray_passage {
    fray_passage_kind kind;
    const fray_entity *entity; // Its `part`, or else its box, is taken as it now is.
    fray_vector start, end;    // For a door or a lift, these are origins of the entity.
    fray_vector velocity;
    double speed; // Of a door or a lift, in units a second.
} fray_passage;

// In a call that may change the state, best while the level spawns. It lasts for the level, and is
// saved with the match. One with a number out of bounds, or one too many, is a warning.
void fray_declare_passage(fray_context *fray, const fray_passage *passage);

#define FRAY_UNREACHABLE (__builtin_inf())

// An estimate of the seconds from one place to another, cheap enough to compare dozens of goals.
// A goal from which no way leads on, such as the floor of a pit, is FRAY_UNREACHABLE too.
double fray_travel_time(fray_context *fray, fray_vector from, fray_vector to);

// A place that can be reached from there, drawn from the call's random stream; or else `from`.
fray_vector fray_random_place(fray_context *fray, fray_vector from);

// Whether a player can run straight from a place by this offset, or until a wall stops it, and meet
// no hazard, long drop, pad or teleporter.
bool fray_is_safe_to_run(fray_context *fray, fray_vector from, fray_vector offset);

// How one gets to a point of a path from the point before it.
typedef enum fray_travel {
    FRAY_TRAVEL_WALK,
    FRAY_TRAVEL_CROUCH,
    FRAY_TRAVEL_SWIM,
    FRAY_TRAVEL_JUMP,
    FRAY_TRAVEL_DROP,
    FRAY_TRAVEL_LADDER,
    FRAY_TRAVEL_LIFT,
    FRAY_TRAVEL_PAD,
    FRAY_TRAVEL_TELEPORTER,
} fray_travel;

typedef struct fray_path_point {
    fray_vector origin;
    fray_travel travel;
} fray_path_point;

typedef struct fray_path {
    const fray_path_point *points; // In scratch memory. The first is near the start.
    uint32_t count;                // 0 if there is no way.
    double seconds;
} fray_path;

fray_path fray_find_path(fray_context *fray, fray_vector from, fray_vector to);

// What a player feels of itself.
typedef struct fray_body {
    fray_vector origin, velocity;
    bool grounded;
    int water_level; // A fray_water_level.
} fray_body;

// What steering remembers of one traveller. It starts zeroed, holds no pointer, and may be saved as
// it lies. It notices a new goal, a new level, a respawn and a pause by itself.
typedef struct fray_course {
    uint32_t words[48];
} fray_course;

typedef struct fray_steering {
    fray_vector direction; // Level, with a length from 0 to 1: the way to push, and how hard.
    bool jump, crouch;

    bool needs_view;  // On a ladder or in water, it gets on only if it looks along `view`.
    fray_vector view; // Pitch and yaw towards the way ahead.
    bool committed;   // It is in a leap, or on a lift: a dodge now would spoil that.
    bool arrived;     // It is as near to the goal as it can get.

    fray_vector waypoint; // The place that it is making for.
    double seconds;       // To the goal. If that is FRAY_UNREACHABLE, it only seeks safe ground.
} fray_steering;

// What to do now to get to a goal, which may move. Ask 10 times a second or more, at an even pace,
// and in the air too. Without a course, it neither steers a leap nor notices that it is stuck.
fray_steering fray_steer(fray_context *fray, fray_course *course, const fray_body *body,
                         fray_vector goal);

// The `forward` and `side` of a PlayerAction.
typedef struct fray_stride {
    double forward, side;
} fray_stride;

// Those that push a player in a level direction, while it looks along these angles.
fray_stride fray_stride_toward(fray_context *fray, fray_vector direction, fray_vector angles);
