// What the WebAssembly module offers web/space/physics/physics.ts. Only numbers cross, so the page
// knows the layout of no structure. The page owns the memory, and puts a workbench in it.
#include "physics/movement.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

enum {
    WORKBENCH_RESULTS = 16,
    WORKBENCH_OBSTACLES = 256,
};

struct workbench {
    double results[WORKBENCH_RESULTS]; // First, so that the page can find them.
    struct clip clip;
    struct movement_rules rules;
    struct motion motion;
    struct obstacle obstacles[WORKBENCH_OBSTACLES];
    uint32_t obstacle_count;
};

static struct space space_of(const struct workbench *bench) {
    return (struct space){bench->obstacles, bench->obstacle_count};
}

static void add(struct workbench *bench, struct obstacle obstacle) {
    if (bench->obstacle_count < WORKBENCH_OBSTACLES) {
        bench->obstacles[bench->obstacle_count++] = obstacle;
    }
}

static void give(struct workbench *bench, fray_vector first, fray_vector second, const double *rest,
                 int count) {
    const double axes[] = {first.x, first.y, first.z, second.x, second.y, second.z};
    for (int i = 0; i < 6 + count; i++) {
        bench->results[i] = i < 6 ? axes[i] : rest[i - 6];
    }
}

uint32_t EXPORT(workbench_size)(void) {
    return sizeof(struct workbench);
}

void EXPORT(workbench_set_clip)(struct workbench *bench, const struct clip_part *parts,
                                uint32_t part_bytes, const struct clip_node *nodes,
                                const struct clip_plane *planes) {
    bench->clip = (struct clip){parts, nodes, planes, .part_count = part_bytes / sizeof *parts};
}

void EXPORT(workbench_clear)(struct workbench *bench) {
    bench->obstacle_count = 0;
}

void EXPORT(workbench_add_part)(struct workbench *bench, uint32_t id, double x, double y, double z,
                                uint32_t part, double pitch, double yaw, double roll) {
    if (part < bench->clip.part_count) {
        add(bench, (struct obstacle){id, .origin = {x, y, z}, .clip = &bench->clip, .part = part,
                                     .angles = {pitch, yaw, roll}});
    }
}

void EXPORT(workbench_add_box)(struct workbench *bench, uint32_t id, double x, double y, double z,
                               double min_x, double min_y, double min_z, double max_x, double max_y,
                               double max_z, uint32_t contents) {
    fray_box box = {{min_x, min_y, min_z}, {max_x, max_y, max_z}};
    add(bench, (struct obstacle){id, .origin = {x, y, z}, .box = box, .contents = contents});
}

// Returns the fraction.
double EXPORT(workbench_trace)(struct workbench *bench, double x, double y, double z, double end_x,
                               double end_y, double end_z, double min_x, double min_y, double min_z,
                               double max_x, double max_y, double max_z, uint32_t mask) {
    struct trace_query query = {
        {x, y, z}, {end_x, end_y, end_z}, {{min_x, min_y, min_z}, {max_x, max_y, max_z}}, mask};
    struct trace trace = space_trace(space_of(bench), &query);
    give(bench, trace.end, trace.normal,
         (const double[]){trace.id, trace.contents, trace.starts_inside, trace.stuck}, 4);
    return trace.fraction;
}

uint32_t EXPORT(workbench_contents)(const struct workbench *bench, double x, double y, double z) {
    return space_contents(space_of(bench), (fray_vector){x, y, z}, (fray_box){0});
}

void EXPORT(workbench_set_style)(struct workbench *bench, uint32_t style, int tick_rate) {
    bench->rules = movement_rules_of(style % MOVEMENT_STYLE_COUNT, tick_rate);
}

void EXPORT(workbench_set_option)(struct workbench *bench, uint32_t option, double value) {
    if (option < MOVEMENT_OPTION_COUNT) {
        bench->rules.options[option] = value;
    }
}

void EXPORT(workbench_set_motion)(struct workbench *bench, double x, double y, double z,
                                  double speed_x, double speed_y, double speed_z, uint32_t flags,
                                  uint32_t pause) {
    bench->motion = (struct motion){{x, y, z}, {speed_x, speed_y, speed_z}, flags, pause};
}

void EXPORT(workbench_move)(struct workbench *bench, double forward, double side, double yaw,
                            double pitch, bool jump, bool crouch) {
    struct movement_command command = {forward, side, yaw, pitch, jump, crouch};
    struct motion *motion = &bench->motion;
    struct movement_report report;
    movement_run(&bench->rules, space_of(bench), &command, motion, &report);
    const double rest[] = {motion->flags, motion->pause, report.ground, report.step_height,
                           report.immersion};
    give(bench, motion->origin, motion->velocity, rest, 5);
}

// The id of an obstacle that the body is in, or 0.
uint32_t EXPORT(workbench_intruder)(const struct workbench *bench) {
    const struct motion *motion = &bench->motion;
    struct trace_query query = {motion->origin, motion->origin, movement_body(motion->flags),
                                FRAY_MASK_PLAYER};
    return motion->flags & MOTION_SPECTATING ? 0 : space_trace(space_of(bench), &query).id;
}

double EXPORT(workbench_eye_height)(uint32_t flags) {
    return movement_eye_height(flags);
}
