#include "assets/space/draft.h"

#include <math.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"

enum {
    MAX_LISTED_SIZE = 400 // Of the names in one warning.
};

// Where the place of a key decides between two of one name.
static int compare_keys(const void *first, const void *second) {
    const fray_property *one = first;
    const fray_property *other = second;
    int order = strcmp(one->name, other->name);
    return order ? order : (one->number < other->number) - (one->number > other->number);
}

static fray_properties properties_of(const struct draft_key *keys, size_t count,
                                     struct arena *arena) {
    fray_property *items = ARENA_ARRAY(arena, fray_property, count);
    for (size_t i = 0; i < count; i++) {
        items[i].name = arena_copy(arena, keys[i].name.bytes, keys[i].name.size);
        items[i].text = arena_copy(arena, keys[i].value.bytes, keys[i].value.size);
        items[i].number = (double)i;
    }
    qsort(items, count, sizeof *items, compare_keys);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || strcmp(items[kept - 1].name, items[i].name) != 0) {
            items[kept++] = (fray_property){items[i].name, .text = items[i].text};
        }
    }
    return (fray_properties){items, kept};
}

static const char *text_of(fray_properties properties, const char *name) {
    const fray_property *property = fray_find_property(properties, name);
    return property ? property->text : "";
}

// What is no number in range counts as 0.
static double take_coordinate(const char **text) {
    char *end;
    double number = strtod(*text, &end);
    *text = end;
    return fabs(number) <= SPACE_MAX_LENGTH ? number : 0;
}

bool draft_add_entity(struct draft *draft, uint32_t id, const struct draft_key *keys, size_t count,
                      uint32_t part, struct error *error) {
    if (BUFFER_COUNT(&draft->objects, fray_level_object) == LEVEL_MAX_OBJECTS) {
        return error_set(error, ERROR_VALUE, "it has more than %d entities", LEVEL_MAX_OBJECTS);
    }
    fray_properties properties = properties_of(keys, count, draft->reading->arena);
    fray_level_object object = {
        .id = id,
        .name = text_of(properties, "targetname"),
        .class_name = text_of(properties, "classname"),
        .properties = properties,
        .visible = true,
        .part = (int)part,
    };
    const char *origin = text_of(properties, "origin");
    object.origin.x = take_coordinate(&origin);
    object.origin.y = take_coordinate(&origin);
    object.origin.z = take_coordinate(&origin);
    object.position = object.origin;
    if (strcmp(object.class_name, "worldspawn") != 0) {
        buffer_append(&draft->objects, &object, sizeof object);
    } else if (draft->world.count == 0) {
        draft->world = properties;
    }
    return true;
}

bool draft_count_brush(struct draft *draft, uint32_t side_count, struct error *error) {
    draft->side_pairs += side_count <= BRUSH_MAX_SIDES ? side_count * side_count : 0;
    return draft->side_pairs <= DRAFT_MAX_SIDE_PAIRS ||
           error_set(error, ERROR_VALUE,
                     "its brushes are too intricate: the squares of their numbers of sides may add "
                     "up to %d",
                     DRAFT_MAX_SIDE_PAIRS);
}

bool draft_add_hull(struct draft *draft, uint32_t part, const struct hull *hull, uint32_t contents,
                    struct error *error) {
    if (BUFFER_COUNT(&draft->clip.leaves, struct clip_node) == DRAFT_MAX_HULLS) {
        return error_set(error, ERROR_VALUE, "it has more than %d brushes and facets",
                         DRAFT_MAX_HULLS);
    }
    clip_builder_add(&draft->clip, part, hull, contents);
    return true;
}

void draft_miss_picture(struct draft *draft, const char *name) {
    for (size_t i = 0; i < BUFFER_COUNT(&draft->missing, const char *); i++) {
        if (strcmp(BUFFER_ITEMS(&draft->missing, const char *)[i], name) == 0) {
            return;
        }
    }
    const char *kept = arena_string(draft->reading->arena, name);
    buffer_append(&draft->missing, (const void *)&kept, sizeof kept);
}

static void publish_missing(const struct draft *draft, struct level *level) {
    uint32_t count = (uint32_t)BUFFER_COUNT(&draft->missing, const char *);
    level->missing_count = count;
    level->missing_textures = (const char *const *)(void *)arena_copy(
        draft->reading->arena, draft->missing.bytes, draft->missing.size);
    struct buffer names = {0};
    uint32_t named = 0;
    for (; named < count && names.size < MAX_LISTED_SIZE; named++) {
        buffer_format(&names, "%s%s", named ? ", " : "", level->missing_textures[named]);
    }
    if (named < count) {
        buffer_format(&names, " and %u more", count - named);
    }
    if (draft->missing_cause) {
        buffer_format(&names, "; %s", draft->missing_cause);
    }
    if (count > 0) {
        asset_warn(draft->reading, "a grid is shown for missing textures: %s",
                   buffer_string(&names));
    }
    buffer_free(&names);
}

static const struct level *publish(struct draft *draft) {
    struct arena *arena = draft->reading->arena;
    struct level *level = ARENA_ARRAY(arena, struct level, 1);
    level->clip = clip_builder_finish(&draft->clip, draft->part_count,
                                      draft->reading->bulk ? draft->reading->bulk : arena);
    level->brush_count = draft->brush_count;
    publish_missing(draft, level);
    fray_box *parts = ARENA_ARRAY(arena, fray_box, draft->part_count);
    for (uint32_t i = 0; i < draft->part_count; i++) {
        parts[i] = clip_part_box(&level->clip, i);
    }
    level->shown = (fray_level){
        .name = draft->reading->name,
        .class_name = "",
        .properties = draft->world,
        .position = parts[0].mins,
        .size = fray_subtract(parts[0].maxs, parts[0].mins),
        .objects = (void *)arena_copy(arena, draft->objects.bytes, draft->objects.size),
        .object_count = (uint32_t)BUFFER_COUNT(&draft->objects, fray_level_object),
        .parts = parts,
        .part_count = draft->part_count,
    };
    return level;
}

static void offer_baked(const struct draft *draft, const struct level *level) {
    struct asset_reading *reading = draft->reading;
    const char *name = arena_format(reading->arena, "%s.baked", reading->name);
    struct buffer baked = {0};
    draft_bake(draft, level, &baked);
    asset_add_made(reading, name, buffer_span(&baked));
    buffer_free(&baked);
    json_open_object(&reading->description);
    json_member_text(&reading->description, "baked", name);
    buffer_byte(&reading->description, '}');
}

static void draft_free(struct draft *draft) {
    struct level_look *look = &draft->look;
    clip_builder_free(&draft->clip);
    buffer_free(&draft->objects);
    buffer_free(&draft->missing);
    buffer_free(&look->materials);
    buffer_free(&look->surfaces);
    buffer_free(&look->vertices);
    buffer_free(&look->indices);
    buffer_free(&look->lightmaps);
    buffer_free(&look->grid.colors);
    arena_free(&draft->scratch);
}

bool space_read(struct asset_reading *reading, struct error *error) {
    struct buffer file = {0};
    if (!asset_load(reading, reading->name, &file, error)) {
        buffer_free(&file);
        return false;
    }
    struct draft draft = {reading, .part_count = 1};
    bool read = (text_ends_with(reading->name, ".bsp") ? bsp_read : map_read)(
                    &draft, buffer_span(&file), error) ||
                error_prefix(error, "%s: ", reading->name);
    if (read) {
        const struct level *level = publish(&draft);
        reading->content = level;
        if (!reading->without_look) {
            offer_baked(&draft, level);
        }
    }
    draft_free(&draft);
    buffer_free(&file);
    return read;
}
