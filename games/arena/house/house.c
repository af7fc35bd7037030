// The house bot: it roams in curves, hops now and then, and turns away from what stops it.
#include "house/house.h"

#include <math.h>

#include "messages.h"

enum {
    SLOW_SPEED = 120,
    PATIENCE = 24, // Decisions for which it may be slow.
    WHIM = 40,     // One decision in so many is a new curve, and one a hop.
};

static double between(fray_context *fray, double low, double high) {
    return low + fray_random_fraction(fray) * (high - low);
}

fray_value house_act(fray_context *fray, void *memory, const fray_value *player_state) {
    struct house_memory *mind = memory;
    const fray_value *told = player_state->items;
    const fray_value *velocity = told[STATE_VELOCITY].items;
    double speed = fray_length((fray_vector){velocity[0].number, velocity[1].number, 0});
    double yaw = told[STATE_YAW].number + mind->turn;
    mind->patience = speed > SLOW_SPEED ? PATIENCE : mind->patience - 1;
    if (mind->patience < 0) {
        yaw += between(fray, 100, 260);
        mind->patience = PATIENCE;
    }
    if (fray_random_below(fray, WHIM) == 0) {
        mind->turn = between(fray, -1.5, 1.5);
    }
    bool swims = told[STATE_WATER_LEVEL].integer >= FRAY_WATER_LEVEL_WAIST;
    fray_value action = fray_record(fray, ACTION_FIELDS);
    action.items[ACTION_FORWARD] = fray_float(1);
    action.items[ACTION_YAW] = fray_float(floor(fmod(yaw + 720, 360) * 8) / 8);
    action.items[ACTION_JUMP] = fray_bool(swims || fray_random_below(fray, WHIM) == 0);
    return action;
}
