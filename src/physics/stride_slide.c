// Sliding along walls and slopes, and going up steps.
#include "physics/stride.h"

enum {
    MAX_BUMPS = 4,
    MAX_FACES = 5,
};

// A velocity that goes into a face by less than this runs along it.
static const double GRAZE = 1e-6;

// The faces that it has met since it last got anywhere.
struct corner {
    fray_vector normals[MAX_FACES];
    int count;
};

struct trace stride_trace(const struct stride *stride, fray_vector start, fray_vector end) {
    struct trace_query query = {start, end, movement_body(stride->motion->flags), FRAY_MASK_PLAYER};
    return space_trace(stride->space, &query);
}

void stride_touch(struct stride *stride, const struct trace *trace) {
    struct movement_report *report = stride->report;
    for (uint32_t i = 0; i < report->touch_count; i++) {
        if (report->touches[i].trace.id == trace->id) {
            return;
        }
    }
    if (report->touch_count < MOVEMENT_MAX_TOUCHES) {
        report->touches[report->touch_count++] =
            (struct movement_touch){*trace, stride->motion->velocity};
    }
}

static bool corner_admits(const struct corner *corner, fray_vector velocity) {
    for (int i = 0; i < corner->count; i++) {
        if (fray_dot(velocity, corner->normals[i]) < -GRAZE) {
            return false;
        }
    }
    return true;
}

// What is left of a velocity: a part along one face, else along the crease that leaves most.
static fray_vector corner_deflect(const struct corner *corner, fray_vector velocity,
                                  double overbounce) {
    for (int i = 0; i < corner->count; i++) {
        fray_vector normal = corner->normals[i];
        fray_vector left = fray_along(velocity, normal, -fray_dot(velocity, normal) * overbounce);
        if (corner_admits(corner, left)) {
            return left;
        }
    }
    fray_vector most = {0};
    for (int i = 0; i < corner->count; i++) {
        for (int j = 0; j < i; j++) {
            fray_vector crease = fray_unit(fray_cross(corner->normals[i], corner->normals[j]));
            fray_vector left = fray_times(crease, fray_dot(crease, velocity));
            if (fray_dot(left, left) > fray_dot(most, most) && corner_admits(corner, left)) {
                most = left;
            }
        }
    }
    return most;
}

// Returns whether it met anything that it could not stand on.
static bool slide(struct stride *stride) {
    struct motion *motion = stride->motion;
    const fray_vector intended = motion->velocity;
    fray_vector arriving = intended; // Its velocity into the corner.
    struct corner corner = {0};
    double seconds = stride->seconds;
    bool walled = false;
    for (int bump = 0; bump < MAX_BUMPS && fray_dot(motion->velocity, intended) > 0; bump++) {
        struct trace trace = stride_trace(stride, motion->origin,
                                          fray_along(motion->origin, motion->velocity, seconds));
        motion->origin = trace.end;
        if (trace.fraction == 1) {
            return walled;
        }
        stride_touch(stride, &trace);
        if (trace.stuck) {
            motion->velocity.z = 0; // It may yet walk out, but must not gather a fall.
            return true;
        }
        if (trace.is_cramped) { // Rounding has worn the gap that keeps it clear of a wall's seams.
            fray_vector clear = fray_along(trace.end, trace.normal, TRACE_GAP / 2);
            motion->origin = stride_trace(stride, trace.end, clear).end;
        }
        if (trace.fraction > 0) {
            corner.count = 0;
            arriving = motion->velocity;
        }
        corner.normals[corner.count++] = trace.normal;
        walled = walled || trace.normal.z < STRIDE_GROUND_NORMAL;
        seconds *= 1 - trace.fraction;
        motion->velocity = corner_deflect(&corner, arriving, stride->style->overbounce);
    }
    if (fray_dot(motion->velocity, intended) <= 0) { // Turned back, it would shiver in the corner.
        motion->velocity = (fray_vector){0};
    }
    return walled;
}

void stride_slide(struct stride *stride) {
    slide(stride);
}

static double progress(const struct motion *from, const struct motion *to) {
    return fray_length(vector_flat(fray_subtract(to->origin, from->origin)));
}

// The same move is tried a step higher, and kept if it ends further on, on ground.
void stride_step(struct stride *stride) {
    struct motion *motion = stride->motion;
    const struct motion start = *motion;
    if (!slide(stride)) {
        return;
    }
    const struct motion low = *motion;
    *motion = start;
    motion->origin =
        stride_trace(stride, start.origin, raised(start.origin, STRIDE_STEP_HEIGHT)).end;
    double lift = motion->origin.z - start.origin.z;
    slide(stride);
    struct trace down = stride_trace(stride, motion->origin, raised(motion->origin, -lift));
    motion->origin = down.end;
    bool stands = down.fraction == 1 || down.normal.z >= STRIDE_GROUND_NORMAL;
    if (stands && progress(&start, motion) > progress(&start, &low) + GRAZE) {
        motion->velocity.z = low.velocity.z;
        stride->report->step_height = greater(motion->origin.z - low.origin.z, 0);
    } else {
        *motion = low;
    }
}
