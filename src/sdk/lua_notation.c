#include "sdk/lua_notation.h"

#include <ctype.h>

#include "base/json.h"
#include "schema/declaration.h"
#include "schema/value_json.h"
#include "sdk/language.h"
#include "sdk/naming.h"

#define MENTIONED(notation) BUFFER_ITEMS(&(notation)->mentioned, const struct type *)
#define MENTIONED_COUNT(notation) BUFFER_COUNT(&(notation)->mentioned, const struct type *)

const char *notation_quote(struct notation *notation, const char *text) {
    struct buffer quoted = {0};
    json_write_text(&quoted, text);
    return sdk_keep(&quoted, notation->arena);
}

bool notation_is_plain(struct notation *notation, const char *name, const char *const *reserved) {
    return declaration_is_name(name) &&
           strcmp(naming_avoid(name, reserved, notation->arena), name) == 0;
}

static const char *key_of(struct notation *notation, const char *name) {
    static const char *const SCOPES[] = {"package", "private", "protected", "public", NULL};
    return notation_is_plain(notation, name, SCOPES)
               ? name
               : arena_format(notation->arena, "[%s]", notation_quote(notation, name));
}

// A comment may begin with a name, such as next_think, which must stay as it is.
const char *notation_sentence(struct notation *notation, const char *comment) {
    if (!comment[0]) {
        return "";
    }
    bool closed = strchr(".?!", comment[strlen(comment) - 1]);
    char *sentence = arena_format(notation->arena, " %s%s", comment, closed ? "" : ".");
    if (comment[strcspn(comment, " _")] != '_') {
        sentence[1] = (char)toupper((unsigned char)sentence[1]);
    }
    return sentence;
}

static const char *mention(struct notation *notation, const struct type *type) {
    bool known = false;
    for (size_t i = 0; i < MENTIONED_COUNT(notation); i++) {
        known = known || strcmp(MENTIONED(notation)[i]->name, type->name) == 0;
    }
    if (!known) {
        buffer_append(&notation->mentioned, (const void *)&type, sizeof(const struct type *));
    }
    return arena_format(notation->arena, "game.%s", type->name);
}

static const char *name_type(struct notation *notation, const struct type *type) {
    static const char *const PLAIN[] = {[FRAY_BOOL] = "boolean",
                                        [FRAY_INT] = "integer",
                                        [FRAY_FLOAT] = "number",
                                        [FRAY_STRING] = "string"};
    if (type->kind == FRAY_LIST) {
        return arena_format(notation->arena, "%s[]", name_type(notation, type->element));
    }
    return type->kind == FRAY_ENUM || type->kind == FRAY_RECORD ? mention(notation, type)
                                                                : PLAIN[type->kind];
}

static void describe_range(struct buffer *out, const struct type *type) {
    if ((type->kind != FRAY_INT && type->kind != FRAY_FLOAT) ||
        !(type->has_low || type->has_high)) {
        return;
    }
    if (type->has_low) {
        buffer_text(out, " From ");
        json_write_number(out, type->low);
    }
    if (type->has_high) {
        buffer_text(out, type->has_low ? " to " : " At most ");
        json_write_number(out, type->high);
    }
    buffer_byte(out, '.');
}

// Without a type, it has no range to tell.
static const char *describe(struct notation *notation, const char *comment, const struct type *type,
                            const char *fallback) {
    struct buffer text = {0};
    buffer_text(&text, notation_sentence(notation, comment));
    if (type) {
        describe_range(&text, type);
    }
    if (fallback) {
        buffer_format(&text, " Default: `%s`.", fallback);
    }
    return sdk_keep(&text, notation->arena);
}

static const char *default_of(struct notation *notation, const struct member *member) {
    if (member->fallback.kind == FRAY_ABSENT) {
        return NULL;
    }
    struct buffer json = {0};
    value_write_json(&json, member->type, &member->fallback);
    return sdk_keep(&json, notation->arena);
}

struct entry notation_of_member(struct notation *notation, const struct member *member) {
    return (struct entry){
        member->name, name_type(notation, member->type),
        describe(notation, member->comment, member->type, default_of(notation, member)),
        member->optional};
}

struct entry notation_of_constant(struct notation *notation, const struct member *constant) {
    const char *description =
        arena_format(notation->arena, " `%s`.%s", default_of(notation, constant),
                     notation_sentence(notation, constant->comment));
    return (struct entry){constant->name, name_type(notation, constant->type),
                          .description = description};
}

struct entry notation_of_field(struct notation *notation, const struct entity_field *field,
                               const char *comment, const char *fallback, bool given) {
    bool plain = field->kind != FIELD_ENTITY && !field_is_vector(field);
    const char *vector = given ? "fray.Point" : "fray.Vector";
    const char *own_type = field->kind == FIELD_ENTITY ? "fray.Entity" : vector;
    return (struct entry){field->name, plain ? name_type(notation, field->type) : own_type,
                          describe(notation, comment, plain ? field->type : NULL, fallback),
                          field->traits & TRAIT_OPTIONAL};
}

void notation_write_field(struct notation *notation, struct entry entry) {
    buffer_format(notation->out, "---@field %s%s %s%s\n", key_of(notation, entry.name),
                  entry.optional ? "?" : "", entry.type, entry.description);
}

static void write_type(struct notation *notation, const struct type *type) {
    bool is_enum = type->kind == FRAY_ENUM;
    buffer_format(notation->out, "\n---@%s game.%s\n", is_enum ? "alias" : "class", type->name);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        if (is_enum) {
            buffer_format(notation->out, "---| %s%s%s\n", notation_quote(notation, member->name),
                          member->comment[0] ? " #" : "",
                          notation_sentence(notation, member->comment));
        } else {
            struct entry entry = notation_of_member(notation, member);
            entry.optional = true; // A script may set only a part of a trait.
            notation_write_field(notation, entry);
        }
    }
}

// A record may mention more.
void notation_write_types(struct notation *notation) {
    for (size_t i = 0; i < MENTIONED_COUNT(notation); i++) {
        write_type(notation, MENTIONED(notation)[i]);
    }
    buffer_free(&notation->mentioned);
}
