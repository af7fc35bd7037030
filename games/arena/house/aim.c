#include "house/aim.h"

#include <math.h>

#include "house/house.h"
#include "messages.h"

static const double STARTLE = 3; // Times the settled error.
static const double SETTLING_SECONDS = 0.4, EASING_SECONDS = 0.05;
static const double UPRIGHT = 0.6; // The error in pitch, as a share of that in yaw.
static const double REVIEW_SECONDS = 0.25;
static const double FEET = -20, CHEST = 6, HEAD = 22;
static const double BODY_RADIUS = 24, ALLY_BERTH = 48;
static const double MAX_PITCH = 89;

// Roughly normal, with a deviation of 1.
static double tremor(const struct bot *bot) {
    return (bot_between(bot, -1, 1) + bot_between(bot, -1, 1)) * sqrt(1.5);
}

void aim_startle(struct bot *bot) {
    struct aim *aim = &bot->memory->aim;
    aim->error.y = tremor(bot) * bot->skill->aim_error * STARTLE;
    aim->error.x = tremor(bot) * bot->skill->aim_error * STARTLE * UPRIGHT;
    aim->review = 0;
}

// The error wanders about zero, by as much whatever the time between decisions.
static void settle(struct bot *bot) {
    struct aim *aim = &bot->memory->aim;
    double kept = 1 - bot_easing(bot, SETTLING_SECONDS);
    double fresh = sqrt(1 - kept * kept) * bot->skill->aim_error;
    aim->error.y = aim->error.y * kept + tremor(bot) * fresh;
    aim->error.x = aim->error.x * kept + tremor(bot) * fresh * UPRIGHT;
}

// Turns by up to a share of the way, and returns the degrees that are left.
static double turn(struct bot *bot, fray_vector direction, fray_vector error, double most_share) {
    double yaw = fray_atan2(direction.y, direction.x) / RADIANS_IN_DEGREE + error.y;
    double pitch = -fray_atan2(direction.z, fray_length(flattened(direction))) / RADIANS_IN_DEGREE;
    double left = yaw - bot->yaw;
    left -= 360 * floor(left / 360 + 0.5);
    double down = clamped(pitch + error.x, -MAX_PITCH, MAX_PITCH) - bot->pitch;
    double gap = sqrt(left * left + down * down);
    double most = bot->skill->turn_speed * bot->interval;
    double share = gap * most_share > most ? most / gap : most_share;
    bot->yaw += left * share;
    bot->pitch += down * share;
    return gap * (1 - share);
}

void aim_along(struct bot *bot, fray_vector direction) {
    turn(bot, direction, (fray_vector){0}, bot_easing(bot, EASING_SECONDS));
}

static fray_trace line_to(const struct bot *bot, fray_vector start, fray_vector end) {
    return cast(bot->fray, (fray_probe){start, end, .mask = FRAY_CONTENTS_SOLID});
}

// A blast at the feet hurts even if it misses, unless they are off the ground or above the eye.
static void find_opening(struct bot *bot, const struct gun *gun) {
    struct aim *aim = &bot->memory->aim;
    const struct foe *foe = &bot->memory->foe;
    bool wants_feet = gun->splash_radius > 2 * BODY_RADIUS && fabs(foe->velocity.z) < 1 &&
                      foe->origin.z + FEET < bot->eye.z && bot->skill->lead >= 0.5;
    const double heights[] = {FEET, CHEST, HEAD};
    aim->review = bot->now + REVIEW_SECONDS;
    aim->blocked = true;
    for (size_t i = !wants_feet; i < sizeof heights / sizeof *heights && aim->blocked; i++) {
        aim->height = heights[i];
        aim->blocked = line_to(bot, bot->eye, raised(foe->origin, aim->height)).fraction < 1;
    }
}

// Where to point a missile's launcher for it to meet the target. Few keep rising or falling for
// long.
static fray_vector lead(const struct bot *bot, const struct gun *gun, fray_vector target) {
    fray_vector course = fray_times(flattened(bot->memory->foe.expected), bot->skill->lead);
    double gravity = gun->lift > 0 ? map_gravity(bot->fray) : 0;
    fray_vector point = target;
    for (int round = 0; round < 3; round++) {
        double flight = clamped(distance_between(point, bot->eye) / gun->speed, 0, 2);
        point =
            raised(fray_along(target, course, flight), (gravity * flight / 2 - gun->lift) * flight);
    }
    return point;
}

// It follows the course that it expects, so a foe that swerves is missed for a moment.
static fray_vector point_to_hit(const struct bot *bot, const struct gun *gun) {
    const struct foe *foe = &bot->memory->foe;
    fray_vector surprise = flattened(fray_subtract(foe->expected, foe->velocity));
    fray_vector target = fray_along(raised(foe->origin, bot->memory->aim.height), surprise,
                                    bot->skill->reaction / 2);
    return gun->speed > 0 ? lead(bot, gun, target) : target;
}

// An ally may run into the line while the trigger is held, or while a missile flies.
static bool endangers_ally(const struct bot *bot, const struct gun *gun, fray_vector forward,
                           double distance) {
    const fray_value *allies = &bot->told[STATE_ALLIES];
    for (uint32_t i = 0; i < allies->count; i++) {
        const fray_value *ally = allies->items[i].items;
        fray_vector origin = vector_of(ally[OTHER_ORIGIN]);
        double along = fray_dot(fray_subtract(origin, bot->eye), forward);
        double seconds = bot->interval + (gun->speed > 0 ? fmin(along, distance) / gun->speed : 0);
        double berth = ALLY_BERTH + along * gun->spread * RADIANS_IN_DEGREE +
                       fray_length(vector_of(ally[OTHER_VELOCITY])) * seconds / 2;
        if (distance_between(origin, fray_along(bot->eye, forward, along)) < berth ||
            distance_between(origin, fray_along(bot->eye, forward, distance)) <
                gun->splash_radius + berth - ALLY_BERTH) {
            return true;
        }
    }
    return false;
}

static bool endangers_itself(const struct bot *bot, const struct gun *gun, fray_vector forward,
                             double distance) {
    double berth = gun->splash_radius * 1.2;
    return berth > 2 * BODY_RADIUS &&
           (distance < berth ||
            line_to(bot, bot->eye, fray_along(bot->eye, forward, berth)).fraction < 1);
}

static bool should_fire(const struct bot *bot, const struct gun *gun, double degrees_off) {
    double distance = distance_between(bot->memory->foe.origin, bot->origin);
    if (bot->memory->aim.blocked || bot->told[STATE_RELOAD].number >= bot->interval ||
        distance > armory_reach(gun) || degrees_off * RADIANS_IN_DEGREE * distance > BODY_RADIUS) {
        return false;
    }
    fray_vector forward = fray_axes_of((fray_vector){bot->pitch, bot->yaw, 0}).forward;
    return !endangers_ally(bot, gun, forward, distance) &&
           !endangers_itself(bot, gun, forward, distance);
}

void aim_at_foe(struct bot *bot) {
    struct aim *aim = &bot->memory->aim;
    const struct gun *gun = armory_in_hand(bot);
    if (bot->now >= aim->review) {
        find_opening(bot, gun);
    }
    settle(bot);
    // Its view is held while it moves on, so it aims from where it will be when the shot goes off.
    double delay = gun->delay > bot->interval ? bot->told[STATE_RELOAD].number : bot->interval / 2;
    fray_vector eye = fray_along(bot->eye, bot->velocity, delay < bot->interval ? delay : 0);
    double degrees_off = turn(bot, fray_subtract(point_to_hit(bot, gun), eye), aim->error, 1);
    bot->fire = should_fire(bot, gun, degrees_off);
}
