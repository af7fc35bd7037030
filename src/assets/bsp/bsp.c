#include "assets/bsp/bsp.h"

#include <stdlib.h>

#include "assets/map/outline.h"

// A `model` such as "*3" names one of the file's own.
static bool add_entity(struct draft *draft, const struct outline *outline, uint32_t number,
                       bool *is_trigger, struct error *error) {
    const struct outline_entity *entity =
        &BUFFER_ITEMS(&outline->entities, struct outline_entity)[number];
    const char *model = outline_value(outline, entity, "model");
    unsigned long part = *model == '*' ? strtoul(model + 1, NULL, 10) : 0;
    if (part >= draft->part_count) {
        return error_set(error, ERROR_DAMAGED, "entity %u names a model that is not there", number);
    }
    if (part > 0 && strncmp(outline_value(outline, entity, "classname"), "trigger_", 8) == 0) {
        is_trigger[part] = true;
    }
    return entity->key_count == 0 ||
           draft_add_entity(draft, number,
                            &BUFFER_ITEMS(&outline->keys, struct draft_key)[entity->first_key],
                            entity->key_count, (uint32_t)part, error);
}

// They are written as in a .map, but for their brushes.
static bool add_entities(struct draft *draft, struct span text, bool *is_trigger,
                         struct error *error) {
    struct outline outline = {0};
    bool added =
        outline_read(&outline, draft, text, error) || error_prefix(error, "in its entities: ");
    for (uint32_t i = 0; added && i < BUFFER_COUNT(&outline.entities, struct outline_entity); i++) {
        added = add_entity(draft, &outline, i, is_trigger, error);
    }
    outline_free(&outline);
    return added;
}

bool bsp_read(struct draft *draft, struct span content, struct error *error) {
    struct bsp_file file;
    if (!bsp_open(&file, content, &draft->scratch, error)) {
        return false;
    }
    draft->part_count = file.model_count;
    bool *is_trigger = ARENA_ARRAY(&draft->scratch, bool, file.model_count);
    return add_entities(draft, file.entities, is_trigger, error) &&
           bsp_add_solids(draft, &file, is_trigger, error) &&
           (draft->reading->without_look || bsp_add_look(draft, &file, error));
}
