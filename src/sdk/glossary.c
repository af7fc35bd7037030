#include "sdk/glossary.h"

#include <string.h>

#include "sdk/naming.h"

bool glossary_is_repeated(const struct member *field) {
    return field->type->kind == FRAY_LIST && !field->optional;
}

const struct type *glossary_innermost(const struct type *type) {
    while (type->kind == FRAY_LIST) {
        type = type->element;
    }
    return type;
}

static bool is_scalar(const struct type *type) {
    return type->kind != FRAY_ENUM && type->kind != FRAY_LIST && type->kind != FRAY_RECORD;
}

// Ranges and limits do not show on the wire.
static bool same_shape(const struct type *first, const struct type *second) {
    if (first->kind == FRAY_LIST && second->kind == FRAY_LIST) {
        return same_shape(first->element, second->element);
    }
    return strcmp(first->name, second->name) == 0;
}

const struct glossary_entry *glossary_find(const struct glossary_entry *glossary,
                                           const struct type *type) {
    if (is_scalar(type)) {
        return NULL;
    }
    while (glossary && !same_shape(glossary->type, type)) {
        glossary = glossary->next;
    }
    return glossary;
}

static struct glossary_entry *enter(struct glossary_entry **link, const struct type *type,
                                    struct arena *arena) {
    while (*link && !same_shape((*link)->type, type)) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = ARENA_ARRAY(arena, struct glossary_entry, 1);
        (*link)->type = type;
        if (type->kind == FRAY_ENUM) {
            (*link)->values = naming_enum_values(&(struct naming_scope){0}, type, "", arena);
        }
    }
    return *link;
}

// Enters a type and all that it holds, as part of the action or of the state.
static void visit(struct glossary_entry **glossary, const struct type *type, bool action,
                  struct arena *arena) {
    if (is_scalar(type)) {
        return;
    }
    struct glossary_entry *entry = enter(glossary, type, arena);
    bool *visited = action ? &entry->in_action : &entry->in_state;
    if (*visited) {
        return;
    }
    *visited = true;
    if (type->kind == FRAY_LIST) {
        visit(glossary, type->element, action, arena);
    }
    for (uint32_t i = 0; type->kind == FRAY_RECORD && i < type->member_count; i++) {
        const struct member *field = &type->members[i];
        visit(glossary, glossary_is_repeated(field) ? field->type->element : field->type, action,
              arena);
    }
}

static const char *plain_name(const struct type *type, struct arena *arena) {
    return type->kind == FRAY_LIST ? arena_format(arena, "%sList", plain_name(type->element, arena))
                                   : naming_pascal(type->name, arena);
}

static void name_entries(struct glossary_entry *glossary, bool lists, struct naming_scope *scope,
                         const char *const *reserved, struct arena *arena) {
    for (struct glossary_entry *entry = glossary; entry; entry = entry->next) {
        if ((entry->type->kind == FRAY_LIST) == lists) {
            const char *name = naming_avoid(plain_name(entry->type, arena), reserved, arena);
            entry->name = naming_claim(scope, name, arena);
        }
    }
}

const struct glossary_entry *glossary_build(const struct schema *schema,
                                            const char *const *reserved, struct arena *arena) {
    struct glossary_entry *glossary = NULL;
    enter(&glossary, &schema->player_state, arena);
    enter(&glossary, &schema->player_action, arena);
    visit(&glossary, &schema->player_state, false, arena);
    visit(&glossary, &schema->player_action, true, arena);

    // The author's own PointList has the first claim to that name.
    struct naming_scope scope = {0};
    name_entries(glossary, false, &scope, reserved, arena);
    name_entries(glossary, true, &scope, reserved, arena);
    return glossary;
}
