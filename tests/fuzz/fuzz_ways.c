// A navigation graph's file, less its hash; and a bot that steers by it, on a floor with passages.
#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "frame.h"
#include "navigation/atlas.h"
#include "navigation/course.h"
#include "navigation/footing.h"
#include "navigation/route.h"

enum {
    KEY = 7,
    TICK_RATE = 20,
    TICKS = 30,
    MAX_JOURNEYS = 6,
};

static const struct clip EMPTY = {&(const struct clip_part){0}, .part_count = 1};

static const struct feature FEATURES[] = {
    {.kind = FRAY_PASSAGE_FIXTURE, .box = {{-512, -512, -40}, {512, 512, -24}}},
    {.kind = FRAY_PASSAGE_LIFT, .box = {{48, 48, -32}, {80, 80, -23}}, .end.z = 64, .speed = 100},
    {.kind = FRAY_PASSAGE_PAD, .box = {{88, -8, -24}, {104, 8, 0}}, .velocity = {-99, 0, 400}},
    {.kind = FRAY_PASSAGE_TELEPORTER, .box = {{-8, 88, -24}, {8, 104, 0}}, .end.x = 32},
};

static void travel(struct graph *graph, struct terrain *terrain, uint32_t from, uint32_t to) {
    struct motion motion = {mesh_origin(&graph->fine, from), .flags = MOTION_GROUNDED};
    fray_vector goal = mesh_origin(&graph->fine, to);
    fray_course course = {0};
    footing_is_safe(graph, terrain, motion.origin, fray_subtract(goal, motion.origin));
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        fray_body body = {motion.origin, motion.velocity, motion.flags & MOTION_GROUNDED, 0};
        fray_steering steering = steer(graph, terrain, &course, tick, &body, goal);
        REQUIRE(fray_length(steering.direction) < 1.001 && isfinite(steering.view.y));
        struct movement_command command = {steering.direction.x, -steering.direction.y,
                                           .jump = steering.jump, .crouch = steering.crouch};
        struct space space = terrain_space(terrain, movement_reach(&terrain->rules, &motion));
        movement_run(&terrain->rules, space, &command, &motion, &(struct movement_report){0});
    }
}

static void use_graph(struct graph *graph, struct terrain *terrain) {
    uint32_t end = mesh_spot_end(&graph->fine);
    for (uint32_t from = 1; from < end && from <= MAX_JOURNEYS; from++) {
        REQUIRE(route_seconds(graph, terrain, from, end - from) >= 0);
        REQUIRE(route_random_spot(graph, from, from) < end);
        travel(graph, terrain, from, end - from);
    }
}

void fuzz_ways(const uint8_t *bytes, size_t size) {
    struct buffer file = {0};
    buffer_append(&file, bytes, size);
    buffer_fixed64(&file, hash_more(KEY, bytes, size));
    struct movement_rules rules = movement_rules_of(MOVEMENT_QUAKEWORLD, TICK_RATE);
    struct terrain terrain;
    terrain_open(&terrain, &EMPTY, &rules, FEATURES, COUNT_OF(FEATURES));
    struct graph *graph = graph_read(buffer_span(&file), KEY, &terrain);
    if (graph) {
        use_graph(graph, &terrain);
    }
    graph_free(graph);
    terrain_close(&terrain);
    buffer_free(&file);
}
