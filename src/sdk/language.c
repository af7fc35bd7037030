#include "sdk/language.h"

#include "base/disk.h"
#include "base/json.h"
#include "base/places.h"
#include "schema/value_json.h"

struct buffer *sdk_add_file(struct sdk_output *output, const char *name) {
    struct sdk_file *file = ARENA_ARRAY(&output->arena, struct sdk_file, 1);
    *file = (struct sdk_file){.name = name, .next = output->files};
    output->files = file;
    return &file->content;
}

struct buffer *sdk_offer_file(struct sdk_output *output, const char *name) {
    struct buffer *content = sdk_add_file(output, name);
    output->files->offered = true;
    return content;
}

bool sdk_add_runtime(struct sdk_output *output, const char *language, const char *folder,
                     const char *const *names, struct error *error) {
    for (; *names; names++) {
        const char *name = arena_format(&output->arena, "%s/%s", folder, *names);
        const char *source = arena_format(&output->arena, "%s/%s", language, name);
        if (!sdk_append_template(sdk_add_file(output, name), source, NULL, error)) {
            return false;
        }
    }
    return true;
}

// Goes through the template once, so that a mark in an author's own text is left alone.
static void fill_blanks(struct buffer *out, const char *next, const struct sdk_blank *blanks) {
    while (*next) {
        const struct sdk_blank *blank = blanks;
        while (blank->mark && strncmp(next, blank->mark, strlen(blank->mark)) != 0) {
            blank++;
        }
        if (blank->mark) {
            buffer_text(out, blank->text);
            next += strlen(blank->mark);
        } else {
            buffer_append(out, next++, 1);
        }
    }
}

bool sdk_append_template(struct buffer *out, const char *name, const struct sdk_blank *blanks,
                         struct error *error) {
    struct arena arena = {0};
    struct buffer template = {0};
    const char *path = places_shared(&arena, arena_format(&arena, "sdk/%s", name));
    bool found = disk_read(path, DISK_MAX_FILE_SIZE, blanks ? &template : out, error);
    if (found && blanks) {
        fill_blanks(out, buffer_string(&template), blanks);
    }
    buffer_free(&template);
    arena_free(&arena);
    return found;
}

const char *sdk_keep(struct buffer *text, struct arena *arena) {
    const char *kept = arena_string(arena, buffer_string(text));
    buffer_free(text);
    return kept;
}

const char *sdk_float(double number, struct arena *arena) {
    struct buffer digits = {0};
    json_write_number(&digits, number);
    buffer_text(&digits, strpbrk(buffer_string(&digits), ".e") ? "" : ".0");
    return sdk_keep(&digits, arena);
}

static void describe_field(struct buffer *out, const struct member *field, struct arena *arena) {
    struct type type = *field->type;
    type.name = arena_format(arena, "%s%s", type.name, field->optional ? "?" : "");
    value_describe_type(out, &type);
    if (field->fallback.kind == FRAY_ENUM) {
        buffer_format(out, " = %s", type.members[field->fallback.integer].name);
    } else if (field->fallback.kind != FRAY_ABSENT) {
        buffer_text(out, " = ");
        value_write_json(out, field->type, &field->fallback);
    }
}

const char *sdk_describe(const struct member *member, struct arena *arena) {
    struct buffer text = {0};
    if (member->type) {
        describe_field(&text, member, arena);
        buffer_text(&text, member->comment[0] ? " -- " : "");
    }
    buffer_text(&text, member->comment);
    return sdk_keep(&text, arena);
}

bool sdk_needs_comment(const struct member *member) {
    for (const struct type *type = member->type; type; type = type->element) {
        if (type->has_low || type->has_high) {
            return true;
        }
    }
    return member->comment[0] || member->fallback.kind != FRAY_ABSENT;
}
