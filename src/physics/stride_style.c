// The figures of QuakeWorld and of Quake 2.
#include "physics/stride.h"

#define SHARED_OPTIONS                                                                 \
    [MOVEMENT_GRAVITY] = 800, [MOVEMENT_STOP_SPEED] = 100, [MOVEMENT_ACCELERATE] = 10, \
    [MOVEMENT_WATER_ACCELERATE] = 10, [MOVEMENT_SPECTATOR_MAX_SPEED] = 500,            \
    [MOVEMENT_MAX_VELOCITY] = 2000, [MOVEMENT_EDGE_FRICTION] = 2

const struct stride_style STRIDE_STYLES[MOVEMENT_STYLE_COUNT] = {
    [MOVEMENT_QUAKEWORLD] =
        {
            .options = {SHARED_OPTIONS, [MOVEMENT_MAX_SPEED] = 320, [MOVEMENT_AIR_ACCELERATE] = 0.7,
                        [MOVEMENT_FRICTION] = 4, [MOVEMENT_WATER_FRICTION] = 4},
            .vault = {.ahead = 24, .wall_height = 8, .free_height = 24, .speed = 310},
            .swim_share = 0.7,
            .overbounce = 1,
            .ground_depth = 1,
            .minds_edges = true,
        },
    [MOVEMENT_QUAKE2] =
        {
            .options = {SHARED_OPTIONS, [MOVEMENT_MAX_SPEED] = 300, [MOVEMENT_AIR_ACCELERATE] = 0,
                        [MOVEMENT_FRICTION] = 6, [MOVEMENT_WATER_FRICTION] = 1},
            .vault = {.ahead = 30, .wall_height = 4, .free_height = 16, .speed = 350},
            .swim_share = 0.5,
            .overbounce = 1.01,
            .ground_depth = 0.25,
            .walking_pitch = 1.0 / 3,
            .heavy = true,
        },
};

struct movement_rules movement_rules_of(enum movement_style style, int tick_rate) {
    struct movement_rules rules = {style, tick_rate, {0}};
    for (int i = 0; i < MOVEMENT_OPTION_COUNT; i++) {
        rules.options[i] = STRIDE_STYLES[style].options[i];
    }
    return rules;
}
