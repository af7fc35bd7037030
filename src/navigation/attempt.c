#include "navigation/attempt.h"

enum {
    DECISION_RATE = 20,
    FINE_RATE = 60, // Of commands on the ground and in a pad. In free flight, fewer do as well.
    COMMAND_WORK = 10,
};

static const double MAX_SECONDS = 12;
static const double STALL_SECONDS = 1.2, STALL_DISTANCE = 24;
static const double BRAKING = 4000, MAX_SKID = 24;
static const double HEAVIER = 1.025, SLOWER = 0.9;

struct dummy {
    struct terrain *terrain;
    const struct feature *source;
    struct movement_rules rules;
    struct motion motion;
    struct moment moment;
    struct attempt attempt;
    double take_off_share; // Of its level speed, as it leaves the ground.
    bool lost;
    fray_vector mark; // Where it was when it last got anywhere.
    double mark_seconds;
};

static struct dummy dummy_of(struct terrain *terrain, const struct feature *source,
                             fray_vector origin, fray_vector velocity) {
    struct dummy dummy = {
        .terrain = terrain,
        .source = source,
        .rules = terrain->rules,
        .motion = {origin, velocity, .flags = source ? 0 : MOTION_GROUNDED},
        .moment = {{origin, velocity, .grounded = !source}, .interval = 1.0 / DECISION_RATE},
        .attempt.apex = origin,
        .take_off_share = 1,
        .mark = origin,
    };
    return dummy;
}

static void run_command(struct dummy *dummy, const struct movement_command *command) {
    struct terrain *terrain = dummy->terrain;
    struct motion *motion = &dummy->motion;
    const struct feature *source = dummy->source;
    struct movement_report report;
    fray_vector start = motion->origin;
    movement_run(&dummy->rules, terrain_space(terrain, movement_reach(&dummy->rules, motion)),
                 command, motion, &report);
    terrain->work += COMMAND_WORK;
    struct mishap mishap = terrain_mishap(terrain, start, motion->origin, 0, source);
    if (source && source->kind == FRAY_PASSAGE_PAD &&
        terrain_touches(terrain, source, start, motion->origin)) {
        motion->velocity = source->velocity;
        dummy->lost |= dummy->moment.elapsed > 0.5 && start.z > motion->origin.z &&
                       source->velocity.z > 0; // It has come down on the same pad.
    }
    if (!source && dummy->moment.body.grounded && !(motion->flags & MOTION_GROUNDED)) {
        motion->velocity.x *= dummy->take_off_share;
        motion->velocity.y *= dummy->take_off_share;
    }
    dummy->lost |= mishap.harmful;
    dummy->attempt.gate = mishap.gate;
    dummy->attempt.origin = mishap.origin;
    dummy->moment.body = (fray_body){motion->origin, motion->velocity,
                                     motion->flags & MOTION_GROUNDED, (int)report.immersion};
}

// Runs the commands of one decision. Returns whether there is to be another.
static bool play(struct dummy *dummy, const fray_steering *steering) {
    fray_vector way = steering->direction;
    struct movement_command command = {
        .forward = way.x, .side = -way.y, .jump = steering->jump, .crouch = steering->crouch};
    if (steering->needs_view) {
        command.yaw = pilot_yaw(way);
        command.forward = fray_length(way);
        command.side = 0;
    }
    fray_vector start = dummy->motion.origin;
    bool is_fine = dummy->moment.body.grounded ||
                   (dummy->source && terrain_touches(dummy->terrain, dummy->source, start,
                                                     fray_along(start, dummy->motion.velocity,
                                                                1.0 / DECISION_RATE)));
    dummy->rules.tick_rate = is_fine ? FINE_RATE : DECISION_RATE;
    for (int i = 0; i < dummy->rules.tick_rate / DECISION_RATE && !dummy->attempt.gate; i++) {
        run_command(dummy, &command);
    }
    fray_vector origin = dummy->motion.origin;
    double seconds = dummy->attempt.seconds = dummy->moment.elapsed += 1.0 / DECISION_RATE;
    if (origin.z > dummy->attempt.apex.z) {
        dummy->attempt.apex = origin;
    }
    if (fray_length(fray_subtract(origin, dummy->mark)) > STALL_DISTANCE) {
        dummy->mark = origin;
        dummy->mark_seconds = seconds;
    }
    dummy->lost |= seconds > MAX_SECONDS || seconds > dummy->mark_seconds + STALL_SECONDS ||
                   origin.z < clip_part_box(dummy->terrain->clip, 0).mins.z;
    return !dummy->lost && !dummy->attempt.gate;
}

static bool can_finish(struct terrain *terrain, const struct leap *leap, const fray_body *body) {
    if (flat_distance(body->origin, leap->to) > PILOT_MAX_MISS) {
        return false;
    }
    if (!body->grounded) {
        return terrain_ray(terrain, body->origin, leap->to, FRAY_MASK_PLAYER).fraction == 1;
    }
    // A fall onto a slope can leave it too fast to stop.
    fray_vector skid = fray_times(body->velocity, fray_length(body->velocity) / (2 * BRAKING));
    enum stroll_end end =
        terrain_stroll(terrain, body->origin, fray_add(body->origin, skid), 0).end;
    bool skids_off = fray_length(skid) > MAX_SKID && (end == STROLL_BRINK || end == STROLL_HARM);
    struct stroll stroll = terrain_stroll(terrain, body->origin, leap->to, 0);
    return !skids_off && stroll.end == STROLL_ARRIVED &&
           __builtin_fabs(stroll.origin.z - leap->to.z) < 4;
}

// One that is falling past its end will not get there.
static bool has_missed(const struct leap *leap, const fray_body *body) {
    return body->velocity.z < 0 && body->origin.z < lesser(leap->to.z, leap->from.z) - 64;
}

struct attempt attempt_leap(struct terrain *terrain, const struct leap *leap, fray_vector origin,
                            fray_vector velocity, bool handicapped) {
    struct dummy dummy = dummy_of(terrain, leap->source, origin, velocity);
    if (handicapped) {
        dummy.rules.options[MOVEMENT_GRAVITY] *= leap->source ? HEAVIER : 1;
        dummy.take_off_share = SLOWER;
    }
    const fray_body *body = &dummy.moment.body;
    for (;;) {
        fray_steering steering = {0};
        enum leap_state state = pilot_leap(terrain, leap, &dummy.moment, &steering);
        if (state != LEAP_GOING || has_missed(leap, body)) {
            dummy.attempt.ended =
                state == LEAP_ENDED && (leap->gate || can_finish(terrain, leap, body));
            return dummy.attempt;
        }
        if (steering.jump && body->grounded) {
            fray_vector hampered = fray_times(body->velocity, dummy.take_off_share);
            dummy.attempt.shortfall = pilot_shortfall(terrain, leap, body->origin, hampered);
        }
        if (!play(&dummy, &steering)) {
            dummy.attempt.ended = !dummy.lost && dummy.attempt.gate == leap->gate;
            return dummy.attempt;
        }
    }
}

struct attempt attempt_coast(struct terrain *terrain, const struct feature *source,
                             fray_vector origin) {
    struct dummy dummy = dummy_of(terrain, source, origin, source->velocity);
    const fray_body *body = &dummy.moment.body;
    while (play(&dummy, &(fray_steering){0})) {
        bool is_down = body->grounded ||
                       (body->water_level >= FRAY_WATER_LEVEL_WAIST && body->velocity.z <= 0);
        if (is_down && !terrain_touches(terrain, source, body->origin, body->origin)) {
            break;
        }
    }
    dummy.attempt.ended = !dummy.lost;
    return dummy.attempt;
}
