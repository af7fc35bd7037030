// prove_collision traces|movement|spawns COUNT FOLDER LEVEL
//
// It prints a line of JSON, and describes the first few faults on standard error.
#include "proof.h"

#include <stdio.h>
#include <stdlib.h>

#include "assets/catalog.h"
#include "assets/level.h"
#include "assets/space/clip_builder.h"

enum {
    MAX_PRINTED_FAULTS = 8
};

static struct buffer world_solids;

// The linker leads every hull through here, on its way into the clip.
__typeof__(clip_builder_add) real_add __asm__("__real_clip_builder_add");

void __wrap_clip_builder_add(struct clip_builder *builder, uint32_t part, const struct hull *hull,
                             uint32_t contents) {
    if (part == 0) {
        struct solid solid = solid_of_hull(hull, contents);
        buffer_append(&world_solids, &solid, sizeof solid);
    }
    real_add(builder, part, hull, contents);
}

void proof_fault(struct proof *proof, const char *format, ...) {
    if (proof->faults++ < MAX_PRINTED_FAULTS) {
        va_list list;
        va_start(list, format);
        vfprintf(stderr, format, list);
        va_end(list);
        fputc('\n', stderr);
    }
}

double proof_between(struct proof *proof, double low, double high) {
    return low + (high - low) * random_fraction(&proof->random);
}

bool proof_chance(struct proof *proof, double chance) {
    return random_fraction(&proof->random) < chance;
}

fray_vector proof_vector(struct proof *proof, double most) {
    fray_vector vector;
    vector.x = proof_between(proof, -most, most);
    vector.y = proof_between(proof, -most, most);
    vector.z = proof_between(proof, -most, most);
    return vector;
}

fray_vector proof_place(struct proof *proof, const struct solid *solids, size_t count) {
    const struct solid *solid = &solids[random_below(&proof->random, count)];
    const fray_vector *corners = BUFFER_ITEMS(&solid->corners, fray_vector);
    size_t corner_count = BUFFER_COUNT(&solid->corners, fray_vector);
    fray_vector place = corners[random_below(&proof->random, corner_count)];
    while (proof_chance(proof, 0.6)) {
        fray_vector other = corners[random_below(&proof->random, corner_count)];
        place = fray_along(place, fray_subtract(other, place), proof_between(proof, 0, 1));
    }
    return place;
}

static bool prove(const char *subject, long count, const struct asset *asset, struct error *error) {
    if (asset->failure || world_solids.size == 0) {
        return error_set(error, ERROR_VALUE, "%s", asset->failure ? asset->failure : "it is empty");
    }
    struct proof proof = {
        .level = asset->content,
        .clip = &((const struct level *)asset->content)->clip,
        .solids = BUFFER_ITEMS(&world_solids, struct solid),
        .solid_count = BUFFER_COUNT(&world_solids, struct solid),
    };
    struct random_key key = random_key_of(asset->name);
    random_start(&proof.random, &key, 0);
    printf("{");
    if (strcmp(subject, "spawns") == 0) {
        prove_spawns(&proof, count);
    } else {
        (strcmp(subject, "traces") == 0 ? prove_traces : prove_movement)(&proof, count);
    }
    printf(",\"faults\":%ld}\n", proof.faults);
    return true;
}

int main(int count, char **words) {
    if (count != 5) {
        fputs("usage: prove_collision traces|movement|spawns COUNT FOLDER LEVEL\n", stderr);
        return 2;
    }
    struct error error;
    struct files *files = files_mount_folder(words[3], &error);
    struct catalog *catalog = catalog_open(files);
    catalog_defer_looks(catalog);
    bool ran = files && files_mount(files, words[3], &error) &&
               prove(words[1], strtol(words[2], NULL, 10),
                     catalog_find(catalog, ASSET_LEVEL, words[4]), &error);
    if (!ran) {
        fprintf(stderr, "%s\n", error.message);
    }
    solids_free(&world_solids);
    catalog_close(catalog);
    files_free(files);
    return !ran;
}
