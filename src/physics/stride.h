// A stride: one command while it is being run. For the files that movement is made of.
#pragma once

#include "physics/movement.h"

#define STRIDE_GROUND_NORMAL 0.7 // The least z of a face that can be stood on.
#define STRIDE_STEP_HEIGHT 18.0
#define STRIDE_JUMP_SPEED 270.0
#define STRIDE_AIR_WISH_SPEED 30.0

// How the styles differ, beside their options.
struct stride_style {
    double options[MOVEMENT_OPTION_COUNT];
    struct {
        double ahead, wall_height, free_height, speed;
    } vault;
    double swim_share; // Of the top speed.
    double overbounce;
    double ground_depth;
    double walking_pitch; // The share of the pitch that shortens `forward` beside `side`.
    bool heavy;           // Whether hard landings and fast sinking keep it from jumping.
    bool minds_edges;
};

extern const struct stride_style STRIDE_STYLES[MOVEMENT_STYLE_COUNT];

struct stride {
    const struct stride_style *style;
    const double *options;
    int tick_rate;
    double seconds;
    struct space space;
    struct movement_command command;
    fray_axes view;
    fray_vector ahead; // The view's forward, laid flat.
    struct motion *motion;
    struct movement_report *report;
    bool on_ice;
};

static inline bool stride_is(const struct stride *stride, uint32_t flag) {
    return stride->motion->flags & flag;
}

static inline void stride_mark(struct stride *stride, uint32_t flag, bool set) {
    stride->motion->flags = set ? stride->motion->flags | flag : stride->motion->flags & ~flag;
}

static inline fray_vector raised(fray_vector place, double height) {
    return (fray_vector){place.x, place.y, place.z + height};
}

// Traces its body.
struct trace stride_trace(const struct stride *stride, fray_vector start, fray_vector end);

// Notes that it has run into something, at its present velocity.
void stride_touch(struct stride *stride, const struct trace *trace);

// Each moves it by its velocity, along whatever is in the way. The second also goes up a step.
void stride_slide(struct stride *stride);
void stride_step(struct stride *stride);

// Chooses between walking, falling, swimming, vaulting and climbing, and moves it.
void stride_travel(struct stride *stride);
void stride_fly(struct stride *stride);
