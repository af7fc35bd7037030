#include "match/field_declaration.h"

void field_add_types(struct schema *schema) {
    static const struct type OWN_TYPES[] = {{.name = "vector"}, {.name = "entity"}};
    struct type *types = ARENA_ARRAY(&schema->arena, struct type, schema->type_count + 2);
    memcpy(types, schema->types, schema->type_count * sizeof *types);
    memcpy(types + schema->type_count, OWN_TYPES, sizeof OWN_TYPES);
    schema->types = types;
    schema->type_count += 2;
}

bool field_of_member(const struct member *member, struct entity_field *field, struct error *error) {
    static const enum field_kind KINDS[] = {[FRAY_BOOL] = FIELD_BOOL,
                                            [FRAY_INT] = FIELD_INT,
                                            [FRAY_FLOAT] = FIELD_FLOAT,
                                            [FRAY_STRING] = FIELD_STRING,
                                            [FRAY_ENUM] = FIELD_ENUM};
    const struct type *type = member->type;
    *field = (struct entity_field){.name = member->name, .type = type};
    if (type->kind == FRAY_LIST || type->kind == FRAY_RECORD) {
        return error_set(error, ERROR_DECLARATION,
                         "expected bool, int, float, string, vector, entity or an enum");
    }
    if (type->kind != FRAY_ABSENT) {
        field->kind = KINDS[type->kind];
    } else if (strcmp(type->name, "vector") == 0) {
        field->kind = FIELD_VECTOR;
        field->type = field_find(ENGINE_FIELDS, "origin")->type;
    } else {
        field->kind = FIELD_ENTITY;
    }
    field->traits = member->optional ? TRAIT_OPTIONAL : 0;
    return !member->optional || field->kind == FIELD_STRING || field->kind == FIELD_ENTITY ||
           error_set(error, ERROR_DECLARATION, "only a string or an entity may be absent");
}

size_t field_alignment(enum field_kind kind) {
    size_t size = kind == FIELD_ENTITY ? alignof(fray_handle) : field_size(kind);
    return size < alignof(double) ? size : alignof(double);
}

// As in a message's declaration, a text may be in quotes of either kind.
bool field_set_default(const struct entity_field *field, void *blank, const char *text,
                       struct arena *arena, struct error *error) {
    size_t size = text ? strlen(text) : 0;
    if (!text) {
        bool numeric = field->kind == FIELD_INT || field->kind == FIELD_FLOAT;
        return !numeric || field_set(field, blank, fray_int(0), error) ||
               error_set(error, ERROR_DECLARATION, "its range leaves out 0, so give it a default");
    }
    if (size >= 2 && (text[0] == '"' || text[0] == '\'') && text[size - 1] == text[0]) {
        text = arena_copy(arena, text + 1, size - 2);
    }
    return field_set_text(field, blank, text, arena, error);
}
