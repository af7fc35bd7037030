#include "scene/scene.h"

enum {
    FIRST_SLOT_COUNT = 64
};

void scene_clear(struct scene *scene) {
    scene->live_count = 0;
    scene->stage = (struct scene_stage){0};
    scene->items.size = 0;
    scene->bytes = 0;
    arena_reset(&scene->arena);
    if (scene->index.size > 0) {
        memset(scene->index.bytes, 0, scene->index.size);
    }
}

void scene_free(struct scene *scene) {
    buffer_free(&scene->items);
    buffer_free(&scene->index);
    arena_free(&scene->arena);
    *scene = (struct scene){0};
}

// FNV-1a, as ids are a few bytes long.
static uint32_t hash_id(const char *id) {
    uint32_t hash = 2166136261U;
    for (; *id; id++) {
        hash = (hash ^ (uint8_t)*id) * 16777619U;
    }
    return hash ^ hash >> 16;
}

// The slot that holds this id, or the empty one where it belongs.
static uint32_t *find_slot(const struct scene *scene, const char *id) {
    uint32_t *slots = BUFFER_ITEMS(&scene->index, uint32_t);
    size_t mask = BUFFER_COUNT(&scene->index, uint32_t) - 1;
    size_t at = hash_id(id) & mask;
    while (slots[at] && !scene_text_equal(scene_at(scene, slots[at] - 1)->texts[SCENE_ID], id)) {
        at = (at + 1) & mask;
    }
    return &slots[at];
}

static void grow_index(struct scene *scene) {
    size_t size = scene->index.size ? scene->index.size * 2 : FIRST_SLOT_COUNT * sizeof(uint32_t);
    scene->index.size = 0;
    memset(buffer_reserve(&scene->index, size), 0, size);
    scene->index.size = size;
    for (uint32_t i = 0; i < scene_count(scene); i++) {
        *find_slot(scene, scene_at(scene, i)->texts[SCENE_ID]) = i + 1;
    }
}

int scene_find(const struct scene *scene, const char *id) {
    return scene->index.size > 0 ? (int)*find_slot(scene, id) - 1 : -1;
}

bool scene_add(struct scene *scene, const struct scene_item *item, struct error *error) {
    size_t point_bytes = item->point_count * sizeof *item->points;
    size_t sizes[SCENE_TEXT_COUNT];
    scene->bytes += point_bytes;
    for (int i = 0; i < SCENE_TEXT_COUNT; i++) {
        sizes[i] = item->texts[i][0] ? strlen(item->texts[i]) : 0;
        scene->bytes += sizes[i];
    }
    if (scene_count(scene) == SCENE_MAX_ITEMS || scene->bytes > SCENE_MAX_BYTES) {
        return error_set(error, ERROR_VALUE, "a scene may have %d items and %d MiB of content",
                         SCENE_MAX_ITEMS, SCENE_MAX_BYTES >> 20);
    }
    if (scene_count(scene) >= BUFFER_COUNT(&scene->index, uint32_t) / 2) {
        grow_index(scene);
    }
    uint32_t *slot = find_slot(scene, item->texts[SCENE_ID]);
    if (*slot) {
        return error_set(error, ERROR_VALUE, "two items have the id '%.80s'",
                         item->texts[SCENE_ID]);
    }
    struct scene_item copy = *item;
    for (int i = 0; i < SCENE_TEXT_COUNT; i++) {
        copy.texts[i] = sizes[i] ? arena_copy(&scene->arena, item->texts[i], sizes[i]) : "";
    }
    copy.points = point_bytes ? (void *)arena_copy(&scene->arena, item->points, point_bytes) : NULL;
    buffer_append(&scene->items, &copy, sizeof copy);
    *slot = scene_count(scene);
    return true;
}

void scene_copy(struct scene *to, const struct scene *from) {
    struct error ignored; // What fitted in one scene fits in another.
    scene_clear(to);
    to->stage = from->stage;
    to->live_count = from->live_count;
    for (uint32_t i = 0; i < scene_count(from); i++) {
        scene_add(to, scene_at(from, i), &ignored);
    }
}

bool scene_add_name(struct scene *scene, const char *name) {
    struct scene_item item = SCENE_BLANK_ITEM;
    struct error ignored;
    item.texts[SCENE_ID] = name;
    return scene_find(scene, name) < 0 && scene_add(scene, &item, &ignored);
}

static struct span points_of(const struct scene_item *item) {
    return (struct span){(const uint8_t *)item->points, item->point_count * sizeof *item->points};
}

uint64_t scene_item_difference(const struct scene_item *first, const struct scene_item *second) {
    uint64_t parts = span_equal(points_of(first), points_of(second)) ? 0 : SCENE_POINTS_BIT;
    for (int i = 0; i < SCENE_TEXT_COUNT; i++) {
        const char *one = first->texts[i];
        const char *other = second->texts[i];
        bool may_be_long = i == SCENE_DATA && *one;
        bool equal = may_be_long ? strcmp(one, other) == 0 : scene_text_equal(one, other);
        parts |= equal ? 0 : SCENE_TEXT_BIT(i);
    }
    for (int i = 0; i < SCENE_NUMBER_COUNT; i++) {
        parts |= first->numbers[i] != second->numbers[i] ? SCENE_NUMBER_BIT(i) : 0;
    }
    return parts;
}

bool scene_stage_equal(const struct scene_stage *first, const struct scene_stage *second) {
    return first->columns == second->columns && first->rows == second->rows &&
           first->background == second->background;
}

bool scene_equal(const struct scene *first, const struct scene *second) {
    bool equal = scene_stage_equal(&first->stage, &second->stage) &&
                 scene_count(first) == scene_count(second);
    for (uint32_t i = 0; equal && i < scene_count(first); i++) {
        equal = scene_item_difference(scene_at(first, i), scene_at(second, i)) == 0;
    }
    return equal;
}
