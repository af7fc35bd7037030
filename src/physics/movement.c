// The order of a command: posture and surroundings, the move, and where that leaves the body.
#include "physics/stride.h"

static const double UNIT = 1000; // As a scene's.
static const double MAX_COORDINATE = 1000000;
static const double LIFT_OFF_SPEED = 180;
static const double PROBE_REACH = 64; // Beyond its body: for edges, steps, banks and room.

fray_box movement_body(uint32_t flags) {
    return (fray_box){{-16, -16, -24}, {16, 16, flags & MOTION_CROUCHED ? 4 : 32}};
}

double movement_eye_height(uint32_t flags) {
    return flags & MOTION_CROUCHED ? -2 : 22;
}

// No command adds more speed than its fastest gait, a vault or a jump, and a tick of gravity.
fray_box movement_reach(const struct movement_rules *rules, const struct motion *motion) {
    double gain = 2 * rules->options[MOVEMENT_MAX_SPEED] + 400 +
                  __builtin_fabs(rules->options[MOVEMENT_GRAVITY]) / rules->tick_rate;
    double far = (fray_length(motion->velocity) + gain) / rules->tick_rate + PROBE_REACH;
    fray_box body = movement_body(0);
    return box_around(fray_add(motion->origin, box_centre(body)),
                      fray_add(box_reach(body), (fray_vector){far, far, far}));
}

static double rounded(double number, double most) {
    return __builtin_floor(clamped(number, -most, most) * UNIT + 0.5) / UNIT;
}

static fray_vector on_grid(fray_vector vector, double most) {
    return (fray_vector){rounded(vector.x, most), rounded(vector.y, most), rounded(vector.z, most)};
}

static bool has_room(const struct stride *stride, fray_vector origin) {
    return !stride_trace(stride, origin, origin).starts_inside;
}

// Tries the 26 places around it, those above first. Returns whether one has room.
static bool nudge(struct stride *stride, double distance) {
    static const double WAYS[] = {0, 1, -1};
    static const double RISES[] = {1, 0, -1};
    for (int i = 0; i < 27; i++) {
        fray_vector way = {WAYS[i % 3], WAYS[i / 3 % 3], RISES[i / 9]};
        fray_vector place =
            on_grid(fray_along(stride->motion->origin, way, distance), MAX_COORDINATE);
        if (has_room(stride, place)) {
            stride->motion->origin = place;
            return true;
        }
    }
    return false;
}

// Rounding, a pusher or a mapper may have left it a little way into something.
static bool make_room(struct stride *stride) {
    return has_room(stride, stride->motion->origin) || nudge(stride, 1 / UNIT) ||
           nudge(stride, 0.125) || nudge(stride, 1);
}

static void take_posture(struct stride *stride) {
    bool was_crouched = stride_is(stride, MOTION_CROUCHED);
    stride_mark(stride, MOTION_CROUCHED, false);
    stride_mark(stride, MOTION_CROUCHED,
                stride->command.crouch ||
                    (was_crouched && !has_room(stride, stride->motion->origin)));
}

static uint32_t liquid_at(const struct stride *stride, double height) {
    fray_vector point = raised(stride->motion->origin, height);
    struct trace_query query = {point, point, .mask = FRAY_MASK_LIQUID};
    return space_trace(stride->space, &query).contents & FRAY_MASK_LIQUID;
}

static void sound_water(struct stride *stride) {
    struct movement_report *report = stride->report;
    fray_box body = movement_body(stride->motion->flags);
    report->liquid = liquid_at(stride, body.mins.z + 1);
    report->immersion = report->liquid ? IMMERSION_FEET : IMMERSION_NONE;
    if (report->liquid && liquid_at(stride, box_centre(body).z)) {
        double eyes = movement_eye_height(stride->motion->flags);
        report->immersion = liquid_at(stride, eyes) ? IMMERSION_EYES : IMMERSION_WAIST;
    }
}

static void land(struct stride *stride, double speed) {
    stride->report->landing_speed = greater(speed, stride->report->landing_speed);
    if (stride->style->heavy && speed > 200) {
        int milliseconds = speed > 400 ? 200 : 144;
        stride->motion->pause = (uint32_t)((milliseconds * stride->tick_rate + 999) / 1000);
    }
}

// A swimmer or a climber who is on the way up is not pulled back to the floor.
static void find_ground(struct stride *stride, double falling_speed) {
    struct motion *motion = stride->motion;
    const struct movement_report *report = stride->report;
    bool is_borne = report->climbing || report->immersion >= IMMERSION_WAIST;
    struct trace trace = {.fraction = 1};
    if (motion->velocity.z <= (is_borne ? 0 : LIFT_OFF_SPEED) && !report->jumped) {
        trace = stride_trace(stride, motion->origin,
                             raised(motion->origin, -stride->style->ground_depth));
    }
    bool stands = trace.fraction < 1 && (trace.stuck || trace.normal.z >= STRIDE_GROUND_NORMAL);
    if (stands) {
        if (!stride_is(stride, MOTION_GROUNDED)) {
            land(stride, falling_speed);
            motion->velocity.z = greater(motion->velocity.z, 0);
        }
        motion->origin = trace.end;
        stride_mark(stride, MOTION_VAULTING, false);
        stride_touch(stride, &trace);
    }
    stride->report->ground = stands ? trace.id : 0;
    stride->on_ice = stands && trace.contents & FRAY_CONTENTS_SLICK;
    stride_mark(stride, MOTION_GROUNDED, stands);
}

static void move_body(struct stride *stride) {
    struct motion *motion = stride->motion;
    take_posture(stride);
    bool had_room = make_room(stride);
    fray_vector start = motion->origin;
    double falling_speed = -motion->velocity.z;
    sound_water(stride);
    find_ground(stride, falling_speed);
    stride_travel(stride);
    sound_water(stride);
    motion->pause -= motion->pause > 0;
    find_ground(stride, falling_speed);
    motion->origin = on_grid(motion->origin, MAX_COORDINATE);
    if (had_room && !has_room(stride, motion->origin) && !nudge(stride, 1 / UNIT)) {
        motion->origin = start;
    }
}

void movement_run(const struct movement_rules *rules, struct space space,
                  const struct movement_command *command, struct motion *motion,
                  struct movement_report *report) {
    double pitch = clamped(command->pitch, -MOVEMENT_MAX_PITCH, MOVEMENT_MAX_PITCH);
    double most_speed = rules->options[MOVEMENT_MAX_VELOCITY];
    struct stride stride = {
        .style = &STRIDE_STYLES[rules->style],
        .options = rules->options,
        .tick_rate = rules->tick_rate,
        .seconds = 1.0 / rules->tick_rate,
        .space = space,
        .command = {clamped(command->forward, -1, 1), clamped(command->side, -1, 1), command->yaw,
                    pitch, command->jump, command->crouch},
        .view = fray_axes_of((fray_vector){pitch, command->yaw, 0}),
        .motion = motion,
        .report = report,
    };
    stride.ahead = (fray_vector){stride.view.left.y, -stride.view.left.x, 0};
    *report = (struct movement_report){0};
    motion->origin = on_grid(motion->origin, MAX_COORDINATE);
    motion->velocity = on_grid(motion->velocity, most_speed);
    if (stride_is(&stride, MOTION_SPECTATING)) {
        motion->flags = MOTION_SPECTATING;
        stride_fly(&stride);
        motion->origin = on_grid(motion->origin, MAX_COORDINATE);
    } else {
        stride_mark(&stride, MOTION_JUMP_HELD,
                    command->jump && stride_is(&stride, MOTION_JUMP_HELD));
        move_body(&stride);
    }
    motion->velocity = on_grid(motion->velocity, most_speed);
}
