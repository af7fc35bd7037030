// The gaits: how a command changes the velocity on the ground, in the air, in water, on a ladder
// and in a spectator's flight.
#include "physics/stride.h"

static const double CROUCH_SPEED = 100;
static const double SINK_SPEED = 60, PLUNGE_SPEED = 300, DIVE_SPEED = 180, VAULT_PUSH = 50;
static const double CLIMB_SPEED = 200, CLIMB_DOWN_PITCH = 15;
static const double EDGE_AHEAD = 16, EDGE_DEPTH = 34;
static const double SPECTATOR_FRICTION = 1.5;
static const double REST_SPEED = 1;

static const fray_vector UP = {0, 0, 1};

// Where the player wants to go.
struct wish {
    fray_vector direction;
    double speed;
};

// Pushing two ways at once is no faster than one.
static struct wish wish_of(const struct stride *stride, fray_vector forward, double rise,
                           double top_speed) {
    const struct movement_command *command = &stride->command;
    fray_vector way =
        fray_along(fray_times(forward, command->forward), stride->view.left, -command->side);
    double effort = fray_length((fray_vector){command->forward, command->side, rise});
    return (struct wish){fray_unit(raised(way, rise)), lesser(effort, 1) * top_speed};
}

static struct wish wish_on_foot(const struct stride *stride) {
    double pitch = stride->command.pitch * stride->style->walking_pitch;
    fray_vector forward =
        fray_times(stride->ahead, fray_axes_of((fray_vector){pitch, 0, 0}).forward.x);
    double speed = stride->options[MOVEMENT_MAX_SPEED];
    bool creeps = stride_is(stride, MOTION_CROUCHED) && stride_is(stride, MOTION_GROUNDED);
    return wish_of(stride, forward, 0, creeps ? lesser(speed, CROUCH_SPEED) : speed);
}

// Only the speed along the wish is limited. That is what a strafe jump makes use of.
static void accelerate(struct stride *stride, struct wish wish, double rate, double limit) {
    fray_vector *velocity = &stride->motion->velocity;
    double lacking = lesser(wish.speed, limit) - fray_dot(*velocity, wish.direction);
    double gain = clamped(lacking, 0, rate * wish.speed * stride->seconds);
    *velocity = fray_along(*velocity, wish.direction, gain);
}

// Below `least_speed`, it slows as quickly as at that speed.
static void brake(struct stride *stride, double friction, double least_speed) {
    fray_vector *velocity = &stride->motion->velocity;
    double speed = fray_length(*velocity);
    double left = speed - greater(speed, least_speed) * friction * stride->seconds;
    *velocity = fray_times(*velocity, speed >= REST_SPEED && left > 0 ? left / speed : 0);
}

static bool nears_edge(const struct stride *stride) {
    const struct motion *motion = stride->motion;
    fray_vector probe = fray_along(motion->origin, fray_unit(motion->velocity), EDGE_AHEAD);
    struct trace trace = stride_trace(stride, probe, raised(probe, -EDGE_DEPTH));
    return trace.fraction == 1 && !trace.starts_inside;
}

static void walk(struct stride *stride) {
    const double *options = stride->options;
    fray_vector *velocity = &stride->motion->velocity;
    velocity->z = 0;
    if (!stride->on_ice && !fray_same(*velocity, (fray_vector){0})) {
        bool wary = stride->style->minds_edges && nears_edge(stride);
        brake(stride, options[MOVEMENT_FRICTION] * (wary ? options[MOVEMENT_EDGE_FRICTION] : 1),
              options[MOVEMENT_STOP_SPEED]);
    }
    struct wish wish = wish_on_foot(stride);
    accelerate(stride, wish, stride->on_ice ? 1 : options[MOVEMENT_ACCELERATE], wish.speed);
    stride_step(stride);
}

// Half of gravity comes before the move and half after, so a jump is as high at any tick rate.
static void drop(struct stride *stride) {
    double half = stride->options[MOVEMENT_GRAVITY] * stride->seconds / 2;
    stride->motion->velocity.z -= half;
    stride_slide(stride);
    stride->motion->velocity.z -= half;
}

static void fall(struct stride *stride) {
    struct wish wish = wish_on_foot(stride);
    if (stride->options[MOVEMENT_AIR_ACCELERATE] != 0) {
        accelerate(stride, wish, stride->options[MOVEMENT_ACCELERATE], STRIDE_AIR_WISH_SPEED);
    } else {
        accelerate(stride, wish, 1, wish.speed);
    }
    drop(stride);
}

static void jump(struct stride *stride) {
    struct motion *motion = stride->motion;
    double speed = motion->velocity.z + STRIDE_JUMP_SPEED;
    motion->velocity.z = stride->style->heavy ? greater(speed, STRIDE_JUMP_SPEED) : speed;
    stride_mark(stride, MOTION_GROUNDED, false);
    stride_mark(stride, MOTION_JUMP_HELD, true);
    stride->report->jumped = true;
}

static double paddle_speed(uint32_t liquid) {
    if (liquid & FRAY_CONTENTS_WATER) {
        return 100;
    }
    return liquid & FRAY_CONTENTS_SLIME ? 80 : 50;
}

static void swim(struct stride *stride) {
    const struct movement_command *command = &stride->command;
    const double *options = stride->options;
    fray_vector *velocity = &stride->motion->velocity;
    if (command->jump && !(stride->style->heavy && velocity->z < -PLUNGE_SPEED)) {
        velocity->z = paddle_speed(stride->report->liquid);
    }
    brake(stride, options[MOVEMENT_WATER_FRICTION] * (int)stride->report->immersion, 0);
    struct wish wish = wish_of(stride, stride->view.forward, command->crouch ? -1 : 0,
                               options[MOVEMENT_MAX_SPEED]);
    if (wish.speed == 0 && !command->jump) {
        wish = (struct wish){fray_times(UP, -1), SINK_SPEED};
    }
    wish.speed *= stride->style->swim_share;
    accelerate(stride, wish, options[MOVEMENT_WATER_ACCELERATE], wish.speed);
    stride_step(stride);
}

static bool is_blocked(const struct stride *stride, fray_vector point) {
    return space_contents(stride->space, point, (fray_box){0}) & FRAY_CONTENTS_SOLID;
}

// A swimmer at the surface, who pushes against a bank with room above it, jumps out.
static bool begin_vault(struct stride *stride) {
    struct motion *motion = stride->motion;
    if (stride->report->immersion != IMMERSION_WAIST || stride->command.forward <= 0 ||
        motion->velocity.z < -DIVE_SPEED) {
        return false;
    }
    fray_vector wall = raised(fray_along(motion->origin, stride->ahead, stride->style->vault.ahead),
                              stride->style->vault.wall_height);
    if (!is_blocked(stride, wall) ||
        is_blocked(stride, raised(wall, stride->style->vault.free_height))) {
        return false;
    }
    motion->velocity = raised(fray_times(stride->ahead, VAULT_PUSH), stride->style->vault.speed);
    return true;
}

// It keeps pushing on the bank until it has cleared it.
static void vault(struct stride *stride) {
    fray_vector *velocity = &stride->motion->velocity;
    fray_vector push = vector_flat(*velocity);
    drop(stride);
    *velocity = raised(push, velocity->z);
    stride_mark(stride, MOTION_VAULTING, velocity->z > 0 && stride->options[MOVEMENT_GRAVITY] > 0);
}

// It lets go by turning away, or on the ground, by not going forward.
static bool holds_ladder(const struct stride *stride) {
    const struct motion *motion = stride->motion;
    if (stride_is(stride, MOTION_GROUNDED) && stride->command.forward <= 0) {
        return false;
    }
    struct trace_query query = {motion->origin, fray_add(motion->origin, stride->ahead),
                                movement_body(motion->flags), FRAY_CONTENTS_LADDER};
    return space_trace(stride->space, &query).contents & FRAY_CONTENTS_LADDER;
}

static void climb(struct stride *stride) {
    const struct movement_command *command = &stride->command;
    double rise = command->pitch > CLIMB_DOWN_PITCH ? -command->forward : command->forward;
    rise = clamped(rise + command->jump - command->crouch, -1, 1);
    struct wish wish = wish_of(stride, stride->ahead, 0, CLIMB_SPEED / 2);
    if (command->forward < 0 && !command->jump) { // Backing down must not pull it off.
        wish = (struct wish){stride->view.left, -command->side * CLIMB_SPEED / 2};
    }
    stride->motion->velocity = raised(fray_times(wish.direction, wish.speed), rise * CLIMB_SPEED);
    stride->report->climbing = true;
    stride_step(stride);
}

void stride_travel(struct stride *stride) {
    if (stride_is(stride, MOTION_VAULTING) || begin_vault(stride)) {
        vault(stride);
    } else if (holds_ladder(stride)) {
        climb(stride);
    } else if (stride->report->immersion >= IMMERSION_WAIST) {
        swim(stride);
    } else if (!stride_is(stride, MOTION_GROUNDED)) {
        fall(stride);
    } else if (stride->command.jump && !stride_is(stride, MOTION_JUMP_HELD) &&
               stride->motion->pause == 0) {
        jump(stride);
        fall(stride);
    } else {
        walk(stride);
    }
}

void stride_fly(struct stride *stride) {
    const double *options = stride->options;
    struct motion *motion = stride->motion;
    brake(stride, options[MOVEMENT_FRICTION] * SPECTATOR_FRICTION, options[MOVEMENT_STOP_SPEED]);
    struct wish wish =
        wish_of(stride, stride->view.forward, stride->command.jump - stride->command.crouch,
                options[MOVEMENT_SPECTATOR_MAX_SPEED]);
    accelerate(stride, wish, options[MOVEMENT_ACCELERATE], wish.speed);
    motion->origin = fray_along(motion->origin, motion->velocity, stride->seconds);
}
