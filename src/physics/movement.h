// Player movement: one command, run in the same way by the server and by a predicting browser.
//
// All that lasts from one command to the next is in `struct motion`, and a scene can carry that
// exactly: after each command, its origin and velocity are whole thousandths.
#pragma once

#include "physics/trace.h"

enum movement_style {
    MOVEMENT_QUAKEWORLD,
    MOVEMENT_QUAKE2,
    MOVEMENT_STYLE_COUNT,
};

// The options, by the names in docs/movement.md.
enum movement_option {
    MOVEMENT_GRAVITY,
    MOVEMENT_STOP_SPEED,
    MOVEMENT_MAX_SPEED,
    MOVEMENT_ACCELERATE,
    MOVEMENT_WATER_ACCELERATE,
    MOVEMENT_AIR_ACCELERATE, // No factor: anything but 0 allows strafe jumping.
    MOVEMENT_FRICTION,
    MOVEMENT_WATER_FRICTION,
    MOVEMENT_SPECTATOR_MAX_SPEED,
    MOVEMENT_MAX_VELOCITY,
    MOVEMENT_EDGE_FRICTION,
    MOVEMENT_OPTION_COUNT,
};

struct movement_rules {
    enum movement_style style;
    int tick_rate; // A command lasts one tick.
    double options[MOVEMENT_OPTION_COUNT];
};

// With the style's own value for each option.
struct movement_rules movement_rules_of(enum movement_style style, int tick_rate);

// Every number must be finite.
struct movement_command {
    double forward, side; // From -1 to 1. A positive `side` is to the right.
    double yaw, pitch;
    bool jump, crouch;
};

enum {
    MOTION_SPECTATING = 1 << 0, // It flies through everything. Only the caller changes this.
    MOTION_CROUCHED = 1 << 1,
    MOTION_GROUNDED = 1 << 2,
    MOTION_JUMP_HELD = 1 << 3, // It has jumped, and the button is still down.
    MOTION_VAULTING = 1 << 4,  // It is jumping out of the water.
};

struct motion {
    fray_vector origin, velocity;
    uint32_t flags;
    uint32_t pause; // How many more commands may not jump, after a hard landing.
};

enum {
    MOVEMENT_MAX_TOUCHES = 8,
    MOVEMENT_MAX_PITCH = 89,
};

enum immersion {
    IMMERSION_NONE,
    IMMERSION_FEET,
    IMMERSION_WAIST, // From here on, it swims.
    IMMERSION_EYES,
};

struct movement_touch {
    struct trace trace;
    fray_vector velocity; // Before it lost the part that went into the face.
};

// What a command has led to.
struct movement_report {
    uint32_t ground; // The obstacle that it stands on, if it is MOTION_GROUNDED.
    enum immersion immersion;
    uint32_t liquid; // The contents at its feet.
    bool jumped, climbing;
    double landing_speed; // Above 0 if it has just landed.
    double step_height;   // Above 0 if it has gone up a step, for a camera to smooth.
    struct movement_touch touches[MOVEMENT_MAX_TOUCHES]; // One for each obstacle that it ran into.
    uint32_t touch_count;
};

// The space must hold all that is within movement_reach, and not the mover itself.
void movement_run(const struct movement_rules *rules, struct space space,
                  const struct movement_command *command, struct motion *motion,
                  struct movement_report *report);

// A box in the world beyond which the next command neither goes nor looks.
fray_box movement_reach(const struct movement_rules *rules, const struct motion *motion);

// Each is from the origin, for a motion with these flags.
fray_box movement_body(uint32_t flags);
double movement_eye_height(uint32_t flags);
