#include "senses/waypoints.h"

#include <math.h>

#include "arena.h"
#include "messages.h"

// For less, a bot that can only run does better to wait.
static const double LEAST_PUSH = 0.25, LEAST_PUSH_IN_AIR = 0.5;
static const double LEAST_DISTANCE = 32;

static struct guidance *guidance_of(fray_context *fray, const fray_entity *player) {
    return &state_of(fray)->guidance[player->seat - 1];
}

// The waypoint lies the way to push, which in a leap may even be backwards.
void waypoint_update(fray_context *fray, const fray_entity *player) {
    const struct player *life = &data_of(player)->player;
    uint32_t interval = (uint32_t)option_of(fray, OPTION_ACT_EVERY).integer;
    if (!life->has_goal || (fray_tick(fray) + 1) % interval != 0) {
        return;
    }
    struct guidance *guidance = guidance_of(fray, player);
    fray_body body = {player->origin, player->velocity, player->ground.generation != 0,
                      player->water_level};
    fray_steering steering = fray_steer(fray, &guidance->course, &body, life->goal);
    double distance = fmax(distance_between(player->origin, steering.waypoint), LEAST_DISTANCE);
    guidance->leads = isfinite(steering.seconds);
    guidance->seconds = guidance->leads ? steering.seconds : 0;
    guidance->jump = steering.jump;
    guidance->crouch = steering.crouch;
    guidance->wait = fray_length(steering.direction) <
                     (body.grounded || body.water_level ? LEAST_PUSH : LEAST_PUSH_IN_AIR);
    guidance->origin = guidance->wait
                           ? steering.waypoint
                           : fray_along(player->origin, fray_unit(steering.direction), distance);
}

fray_value waypoint_of(fray_context *fray, const fray_entity *player) {
    const struct guidance *guidance = guidance_of(fray, player);
    if (!data_of(player)->player.has_goal || !guidance->leads) {
        return (fray_value){0};
    }
    fray_value waypoint = fray_record(fray, WAYPOINT_FIELDS);
    waypoint.items[WAYPOINT_ORIGIN] = vector_value(fray, guidance->origin);
    waypoint.items[WAYPOINT_JUMP] = fray_bool(guidance->jump);
    waypoint.items[WAYPOINT_CROUCH] = fray_bool(guidance->crouch);
    waypoint.items[WAYPOINT_WAIT] = fray_bool(guidance->wait);
    waypoint.items[WAYPOINT_SECONDS] = fray_float(guidance->seconds);
    return waypoint;
}
