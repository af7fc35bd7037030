#include "navigation/atlas.h"

#include <stdlib.h>

#include "assets/depot.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/watchdog.h"
#include "navigation/survey.h"

#define ENDING ".ways"

enum {
    MAX_FILE_SIZE = 64 << 20
};

struct entry {
    struct graph *graph;
    uint32_t borrowers;
};

struct atlas {
    struct buffer entries;
};

struct atlas *atlas_open(void) {
    return memory_zeroed(sizeof(struct atlas));
}

// The next match is likely to want the graph of the last, so this waits until another is needed.
static void drop_idle(struct atlas *atlas) {
    struct entry *entries = BUFFER_ITEMS(&atlas->entries, struct entry);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&atlas->entries, struct entry); i++) {
        if (entries[i].borrowers > 0) {
            entries[kept++] = entries[i];
        } else {
            graph_free(entries[i].graph);
        }
    }
    atlas->entries.size = kept * sizeof *entries;
}

void atlas_close(struct atlas *atlas) {
    if (atlas) {
        drop_idle(atlas);
        buffer_free(&atlas->entries);
        free(atlas);
    }
}

static struct buffer seeds_of(const fray_level *level) {
    struct buffer seeds = {0};
    for (uint32_t i = 0; i < level->object_count; i++) {
        const fray_level_object *object = &level->objects[i];
        if (!object->part) {
            buffer_append(&seeds, &object->origin, sizeof object->origin);
        }
    }
    return seeds;
}

// The build defines SURVEY_SOURCES, as a hash of the code that a graph depends on.
static uint64_t key_of(const struct terrain *terrain, const struct buffer *seeds) {
    const struct clip *clip = terrain->clip;
    const struct span parts[] = {
        span_of(SURVEY_SOURCES),
        {(const void *)&terrain->rules, sizeof terrain->rules},
        {(const void *)clip->parts, clip->part_count * sizeof *clip->parts},
        {(const void *)clip->nodes, clip->node_count * sizeof *clip->nodes},
        {(const void *)clip->planes, clip->plane_count * sizeof *clip->planes},
        {(const void *)terrain->features, terrain->feature_count * sizeof *terrain->features},
        buffer_span(seeds),
    };
    uint64_t key = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        key = hash_more(key, parts[i].bytes, parts[i].size);
    }
    return key;
}

// A depot that cannot be read or written only costs time.
static struct graph *obtain(uint64_t key, struct terrain *terrain, const struct buffer *seeds,
                            const char *depot, bool keep) {
    struct arena arena = {0};
    struct buffer file = {0};
    struct error ignored;
    const char *path = depot_path(depot, key, ENDING, &arena);
    struct graph *graph = path && disk_read(path, MAX_FILE_SIZE, &file, &ignored)
                              ? graph_read(buffer_span(&file), key, terrain)
                              : NULL;
    if (!graph) {
        graph = survey_level(terrain, BUFFER_ITEMS(seeds, fray_vector),
                             (uint32_t)BUFFER_COUNT(seeds, fray_vector));
        graph->key = key;
        if (keep) {
            file.size = 0;
            graph_write(graph, &file);
            depot_put(depot, key, ENDING, buffer_span(&file), &ignored);
        }
    }
    const struct mesh *mesh = &graph->fine;
    graph->print = (uint32_t)hash_more(hash_bytes(mesh->spots.bytes, mesh->spots.size),
                                       mesh->links.bytes, mesh->links.size);
    buffer_free(&file);
    arena_free(&arena);
    return graph;
}

static struct entry *find(const struct atlas *atlas, uint64_t key) {
    struct entry *entries = BUFFER_ITEMS(&atlas->entries, struct entry);
    for (size_t i = 0; i < BUFFER_COUNT(&atlas->entries, struct entry); i++) {
        if (entries[i].graph->key == key) {
            return &entries[i];
        }
    }
    return NULL;
}

struct graph *atlas_borrow(struct atlas *atlas, const fray_level *level, struct terrain *terrain,
                           const char *depot, bool keep) {
    const char *call = watchdog_pause();
    struct buffer seeds = seeds_of(level);
    uint64_t key = key_of(terrain, &seeds);
    struct entry *known = find(atlas, key);
    struct graph *graph = known ? known->graph : NULL;
    if (known) {
        known->borrowers++;
    } else {
        drop_idle(atlas);
        graph = obtain(key, terrain, &seeds, depot, keep);
        buffer_append(&atlas->entries, &(struct entry){graph, 1}, sizeof(struct entry));
    }
    buffer_free(&seeds);
    watchdog_resume(call);
    return graph;
}

void atlas_give_back(struct atlas *atlas, const struct graph *graph) {
    find(atlas, graph->key)->borrowers--;
}
