// level_traces FOLDER LEVEL COUNT: loads a level for clients, and traces a player's box through it.
// It prints the seconds of CPU time that each took, and the share of the traces that were stopped.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "assets/catalog.h"
#include "assets/level.h"
#include "base/memory.h"
#include "base/random.h"
#include "physics/movement.h"

enum {
    QUERY_COUNT = 1 << 16 // Far more than a processor can learn by heart.
};

static const double MAX_LENGTH = 64;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static fray_vector place_in(fray_box box, struct random *random) {
    fray_vector size = fray_subtract(box.maxs, box.mins);
    size.x *= random_fraction(random);
    size.y *= random_fraction(random);
    size.z *= random_fraction(random);
    return fray_add(box.mins, size);
}

// A body is dropped from anywhere that has a roof or a sky over it, until one lands on ground.
static fray_vector standing_place(struct space space, struct random *random) {
    fray_box world = obstacle_bounds(space.obstacles);
    for (;;) {
        fray_vector start = place_in(world, random);
        struct trace_query query = {start, start, movement_body(0), FRAY_MASK_PLAYER};
        query.end.z = world.maxs.z;
        struct trace up = space_trace(space, &query);
        query.end.z = world.mins.z;
        struct trace down = space_trace(space, &query);
        if (!down.starts_inside && up.fraction < 1 && down.normal.z >= 0.7) {
            return down.end;
        }
    }
}

static struct trace_query random_query(struct space space, struct random *random) {
    fray_vector start = standing_place(space, random);
    fray_vector way = fray_unit(place_in((fray_box){{-1, -1, -1}, {1, 1, 1}}, random));
    fray_vector end = fray_along(start, way, MAX_LENGTH * random_fraction(random));
    return (struct trace_query){start, end, movement_body(0), FRAY_MASK_PLAYER};
}

static void time_traces(const struct level *level, long count) {
    const struct space space = {&(struct obstacle){.clip = &level->clip}, 1};
    struct random random;
    struct random_key key = random_key_of("bench");
    random_start(&random, &key, 0);
    struct trace_query *queries = memory_zeroed(QUERY_COUNT * sizeof *queries);
    for (long i = 0; i < QUERY_COUNT; i++) {
        queries[i] = random_query(space, &random);
    }
    long stopped = 0;
    double start = cpu_seconds();
    for (long i = 0; i < count; i++) {
        stopped += space_trace(space, &queries[i % QUERY_COUNT]).fraction < 1;
    }
    printf("%.6f %.3f\n", cpu_seconds() - start, (double)stopped / (double)count);
    free(queries);
}

int main(int count, char **words) {
    if (count != 4) {
        fputs("usage: level_traces FOLDER LEVEL COUNT\n", stderr);
        return 2;
    }
    struct error error;
    double start = cpu_seconds();
    struct files *files = files_mount_folder(words[1], &error);
    if (!files || !files_mount(files, words[1], &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    struct catalog *catalog = catalog_open(files);
    catalog_defer_looks(catalog);
    const struct asset *asset = catalog_find(catalog, ASSET_LEVEL, words[2]);
    catalog_show(catalog, asset);
    if (asset->failure || asset->look_failure) {
        fprintf(stderr, "%s\n", asset->failure ? asset->failure : asset->look_failure);
        return 1;
    }
    printf("%.6f\n", cpu_seconds() - start);
    long traces = strtol(words[3], NULL, 10);
    if (traces > 0) {
        time_traces(asset->content, traces);
    }
    catalog_close(catalog);
    files_free(files);
    return 0;
}
