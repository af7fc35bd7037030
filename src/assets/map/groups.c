#include "assets/map/groups.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 64 // Which also ends a ring of groups.
};

// An entity's place among the layers and groups.
struct member {
    long id;     // Its own, if it is one of them; else 0.
    long parent; // 0 for the default layer.
    bool is_layer, is_omitted;
};

static long number_of(const struct outline *outline, const struct outline_entity *entity,
                      const char *key) {
    return strtol(outline_value(outline, entity, key), NULL, 10);
}

static struct member member_of(const struct outline *outline, const struct outline_entity *entity) {
    long group = number_of(outline, entity, "_tb_group");
    return (struct member){
        .id = number_of(outline, entity, "_tb_id"),
        .parent = group ? group : number_of(outline, entity, "_tb_layer"),
        .is_layer = strcmp(outline_value(outline, entity, "_tb_type"), "_tb_layer") == 0,
        .is_omitted = number_of(outline, entity, "_tb_layer_omit_from_export") != 0,
    };
}

static int compare_ids(const void *first, const void *second) {
    const struct member *one = first;
    const struct member *other = second;
    return (one->id > other->id) - (one->id < other->id);
}

// NULL for the default layer.
static const struct member *layer_of(const struct member *member, const struct member *sorted,
                                     size_t count) {
    for (int depth = 0; member && !member->is_layer; depth++) {
        const struct member wanted = {.id = member->parent};
        member = wanted.id != 0 && depth < MAX_DEPTH
                     ? bsearch(&wanted, sorted, count, sizeof *sorted, compare_ids)
                     : NULL;
    }
    return member;
}

const bool *groups_find_omitted(const struct outline *outline, const struct outline_entity *world,
                                struct arena *arena) {
    size_t count = BUFFER_COUNT(&outline->entities, struct outline_entity);
    struct member *members = ARENA_ARRAY(arena, struct member, count);
    for (size_t i = 0; i < count; i++) {
        members[i] =
            member_of(outline, &BUFFER_ITEMS(&outline->entities, struct outline_entity)[i]);
    }
    struct member *sorted = (void *)arena_copy(arena, members, count * sizeof *members);
    qsort(sorted, count, sizeof *sorted, compare_ids);
    bool by_default = member_of(outline, world).is_omitted;
    bool *omitted = ARENA_ARRAY(arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        const struct member *layer = layer_of(&members[i], sorted, count);
        omitted[i] = layer ? layer->is_omitted : by_default;
    }
    return omitted;
}
