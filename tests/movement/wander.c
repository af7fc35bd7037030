// Runs random commands with the native physics, for compare_wandering.mjs to run again.
//
// It reads a clip's parts, nodes and planes, each after its size, and writes a record of doubles
// for each command: its six members, and the motion that it led to. A record whose `forward` is NaN
// starts anew from its motion, in the style `side`.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "physics/movement.h"

enum {
    TICK_RATE = 60,
    RUN_LENGTH = 500,
};

static const void *read_section(uint32_t *count, size_t item_size) {
    uint32_t size = 0;
    void *bytes = fread(&size, sizeof size, 1, stdin) == 1 ? malloc(size + 1) : NULL;
    if (!bytes || fread(bytes, 1, size, stdin) != size) {
        exit(1);
    }
    *count = (uint32_t)(size / item_size);
    return bytes;
}

static double between(double low, double high) {
    return low + (high - low) * drand48();
}

static void write_record(const struct movement_command *command, const struct motion *motion) {
    const double record[] = {
        command->forward, command->side,      command->yaw,       command->pitch,
        command->jump,    command->crouch,    motion->origin.x,   motion->origin.y,
        motion->origin.z, motion->velocity.x, motion->velocity.y, motion->velocity.z,
        motion->flags,    motion->pause,
    };
    fwrite(record, sizeof record, 1, stdout);
}

// Somewhere with room, above a floor.
static fray_vector find_place(struct space space) {
    fray_box level = obstacle_bounds(&space.obstacles[0]);
    for (;;) {
        fray_vector place = {between(level.mins.x, level.maxs.x),
                             between(level.mins.y, level.maxs.y),
                             between(level.mins.z, level.maxs.z)};
        struct trace_query fall = {
            place, {place.x, place.y, level.mins.z}, movement_body(0), FRAY_MASK_PLAYER};
        struct trace trace = space_trace(space, &fall);
        if (!trace.starts_inside && trace.fraction < 1) {
            return place;
        }
    }
}

static void wander(struct space space, enum movement_style style) {
    struct movement_rules rules = movement_rules_of(style, TICK_RATE);
    struct motion motion = {find_place(space), .flags = drand48() < 0.02 ? MOTION_SPECTATING : 0};
    struct movement_command command = {0};
    struct movement_report report;
    write_record(&(struct movement_command){.forward = NAN, .side = style}, &motion);
    for (int i = 0; i < RUN_LENGTH; i++) {
        if (drand48() < 0.1) {
            command =
                (struct movement_command){between(-0.5, 1.5), between(-1, 1),  command.yaw,
                                          between(-89, 89),   drand48() < 0.3, drand48() < 0.1};
        }
        command.yaw += between(-8, 8);
        movement_run(&rules, space, &command, &motion, &report);
        write_record(&command, &motion);
    }
}

// Beside the fixed world there is the level's next part, a little turned.
int main(int count, char **arguments) {
    static struct clip clip;
    clip.parts = read_section(&clip.part_count, sizeof *clip.parts);
    clip.nodes = read_section(&clip.node_count, sizeof *clip.nodes);
    clip.planes = read_section(&clip.plane_count, sizeof *clip.planes);
    const struct obstacle obstacles[] = {{.clip = &clip},
                                         {1, .clip = &clip, .part = 1, .angles = {1, 5, 2}}};
    long runs = count > 1 && clip.part_count > 1 ? strtol(arguments[1], NULL, 10) / RUN_LENGTH : 0;
    srand48(1);
    for (long run = 0; run < runs; run++) {
        wander((struct space){obstacles, 2}, (enum movement_style)(run % MOVEMENT_STYLE_COUNT));
    }
    return 0;
}
