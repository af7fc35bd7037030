#include "assets/map/outline.h"

#include <math.h>

#include "assets/space/lexer.h"
#include "assets/wording.h"
#include "base/text.h"

enum {
    MAX_QUOTED_SIZE = 32, // Of a word in a message.
    MAX_ENTRIES = 1 << 20 // Of entities, and of keys.
};

static const double MAX_NUMBER = UINT32_MAX;

struct parser {
    struct lexer lexer;
    struct outline *outline;
    struct draft *draft;
    struct {
        uint32_t count, line;
        const char *keyword;
    } foreign; // The blocks of other editors, and the first of them.
};

static bool take_numbers(struct lexer *lexer, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        if (!lexer_number(lexer, &numbers[i]) || fabs(numbers[i]) > MAX_NUMBER) {
            return false;
        }
    }
    return true;
}

static bool take_point(struct lexer *lexer, fray_vector *point) {
    double axes[3] = {0};
    bool read = lexer_take(lexer, '(') && take_numbers(lexer, axes, 3) && lexer_take(lexer, ')');
    *point = (fray_vector){axes[0], axes[1], axes[2]};
    return read;
}

static bool take_axis(struct lexer *lexer, struct picture_axis *axis) {
    double terms[4] = {0};
    bool read = lexer_take(lexer, '[') && take_numbers(lexer, terms, 4) && lexer_take(lexer, ']');
    *axis = (struct picture_axis){{terms[0], terms[1], terms[2]}, terms[3]};
    return read;
}

static bool take_projection(struct lexer *lexer, fray_vector normal,
                            struct projection *projection) {
    bool is_valve = lexer_peek(lexer) == '[';
    double offsets[2];
    double degrees;
    double scales[2];
    if (!(is_valve ? take_axis(lexer, &projection->across) && take_axis(lexer, &projection->down)
                   : take_numbers(lexer, offsets, 2)) ||
        !take_numbers(lexer, &degrees, 1) || !take_numbers(lexer, scales, 2)) {
        return false;
    }
    if (!is_valve) { // Valve's axes are already turned.
        *projection = projection_standard(normal, degrees, offsets);
    }
    projection_scale(projection, scales);
    return true;
}

// What follows these, such as a light's value, is of no use here.
static struct side_flags take_flags(struct lexer *lexer) {
    double flags[2] = {0};
    if (!take_numbers(lexer, flags, 2)) {
        return (struct side_flags){0};
    }
    for (double ignored; lexer_number(lexer, &ignored);) {
    }
    return (struct side_flags){(uint32_t)(int64_t)flags[0], (uint32_t)(int64_t)flags[1]};
}

// Returns what is wrong with it, or NULL.
static const char *take_side(struct lexer *lexer, struct outline_side *side) {
    fray_vector points[3];
    if (!take_point(lexer, &points[0]) || !take_point(lexer, &points[1]) ||
        !take_point(lexer, &points[2])) {
        return "does not start with three points";
    }
    fray_vector normal = fray_unit(
        fray_cross(fray_subtract(points[0], points[1]), fray_subtract(points[2], points[1])));
    side->plane = (struct plane){normal, fray_dot(normal, points[1])};
    side->texture = lexer_peek(lexer) == '}' ? span_of("") : lexer_word(lexer);
    if (!take_projection(lexer, normal, &side->projection)) {
        return "lacks its texture, or a number that places it";
    }
    side->flags = take_flags(lexer);
    return fray_length(normal) > 0 ? NULL : "has its three points in a row";
}

static bool cut_short(const char *what, uint32_t line, struct error *error) {
    return error_set(error, ERROR_DAMAGED, "it is cut short: the %s on line %u never ends", what,
                     line);
}

static const char *take_excerpt(struct parser *parser) {
    struct span word = lexer_word(&parser->lexer);
    struct buffer excerpt = {0};
    text_append_printable(&excerpt, (const char *)word.bytes,
                          word.size < MAX_QUOTED_SIZE ? word.size : MAX_QUOTED_SIZE);
    char *kept = arena_copy(&parser->draft->scratch, excerpt.bytes, excerpt.size);
    text_mend(kept, excerpt.size);
    buffer_free(&excerpt);
    return kept;
}

static bool unexpected(struct parser *parser, const char *expected, struct error *error) {
    uint32_t line = parser->lexer.line;
    return error_set(error, ERROR_DAMAGED, "line %u: '%s' stands where %s should", line,
                     take_excerpt(parser), expected);
}

// Only a brace that stands alone counts, as a texture's name may start with one.
static bool skip_brush(struct parser *parser, uint32_t line, bool may_nest, struct error *error) {
    for (int depth = 1; depth > 0;) {
        struct span word = lexer_word(&parser->lexer);
        if (parser->lexer.reader.failed) {
            return cut_short("brush", line, error);
        }
        depth += span_equal(word, span_of("{")) - span_equal(word, span_of("}"));
        if (depth > 1 && !may_nest) {
            return error_set(error, ERROR_DAMAGED, "line %u: the brush on line %u has no }",
                             parser->lexer.line, line);
        }
    }
    return true;
}

static bool is_foreign(struct lexer lexer) {
    lexer_peek(&lexer);
    return reader_match(&lexer.reader, "patchDef") || reader_match(&lexer.reader, "brushDef") ||
           reader_match(&lexer.reader, "terrainDef");
}

static bool skip_foreign(struct parser *parser, uint32_t line, struct error *error) {
    if (parser->foreign.count++ == 0) {
        parser->foreign.line = line;
    }
    const char *keyword = take_excerpt(parser);
    const char *known = parser->foreign.keyword;
    if (!known) {
        parser->foreign.keyword = keyword;
    } else if (!strstr(known, keyword) && strlen(known) < MAX_QUOTED_SIZE) {
        parser->foreign.keyword = arena_format(&parser->draft->scratch, "%s, %s", known, keyword);
    }
    return skip_brush(parser, line, true, error);
}

static bool take_brush(struct parser *parser, struct error *error) {
    struct lexer *lexer = &parser->lexer;
    struct buffer *sides = &parser->outline->sides;
    struct outline_brush brush = {lexer->line,
                                  .first_side = (uint32_t)BUFFER_COUNT(sides, struct outline_side)};
    if (is_foreign(*lexer)) {
        return skip_foreign(parser, brush.line, error);
    }
    for (; !lexer_take(lexer, '}'); brush.side_count++) {
        uint32_t line = lexer->line;
        struct outline_side side;
        const char *flaw = take_side(lexer, &side);
        if (flaw) {
            outline_warn_of_brush(
                parser->draft->reading, brush.line,
                arena_format(&parser->draft->scratch, "its side on line %u %s", line, flaw));
            return skip_brush(parser, brush.line, false, error);
        }
        buffer_append(sides, &side, sizeof side);
    }
    buffer_append(&parser->outline->brushes, &brush, sizeof brush);
    return true;
}

// Any other backslash stays. Only a message has line breaks: elsewhere, \n is part of a path.
static struct span unescape(struct span text, bool is_message, struct arena *arena) {
    uint8_t *bytes = arena_allocate(arena, text.size + 1);
    size_t size = 0;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t next = at + 1 < text.size && text.bytes[at] == '\\' ? text.bytes[at + 1] : 0;
        bool is_break = next == 'n' && is_message;
        at += next == '"' || next == '\\' || is_break;
        bytes[size++] = is_break ? '\n' : text.bytes[at];
    }
    return (struct span){bytes, size};
}

static bool take_key(struct parser *parser, struct error *error) {
    struct lexer *lexer = &parser->lexer;
    struct arena *scratch = &parser->draft->scratch;
    uint32_t line = lexer->line;
    struct draft_key key = {.name = unescape(lexer_word(lexer), false, scratch)};
    if (lexer_peek(lexer) != LEXER_END && (lexer_peek(lexer) != '"' || lexer->line != line)) {
        return error_set(error, ERROR_DAMAGED,
                         "line %u: a key and its value must each be in quotes", line);
    }
    key.value = unescape(lexer_word(lexer), span_equal(key.name, span_of("message")), scratch);
    buffer_append(&parser->outline->keys, &key, sizeof key);
    return BUFFER_COUNT(&parser->outline->keys, struct draft_key) <= MAX_ENTRIES ||
           error_set(error, ERROR_VALUE, "it has more than %d keys", MAX_ENTRIES);
}

static bool take_member(struct parser *parser, uint32_t entity_line, struct error *error) {
    if (lexer_take(&parser->lexer, '{')) {
        return lexer_peek(&(struct lexer){.reader = parser->lexer.reader}) != '"'
                   ? take_brush(parser, error)
                   : error_set(error, ERROR_DAMAGED, "line %u: the entity on line %u has no }",
                               parser->lexer.line, entity_line);
    }
    if (lexer_peek(&parser->lexer) == '"') {
        return take_key(parser, error);
    }
    return parser->lexer.reader.left > 1 ? unexpected(parser, "a key, a brush or }", error)
                                         : cut_short("entity", entity_line, error);
}

static bool take_entity(struct parser *parser, struct error *error) {
    struct outline *outline = parser->outline;
    if (!lexer_take(&parser->lexer, '{')) {
        return unexpected(parser, "an entity's {", error);
    }
    struct outline_entity entity = {
        .line = parser->lexer.line,
        .first_key = (uint32_t)BUFFER_COUNT(&outline->keys, struct draft_key),
        .first_brush = (uint32_t)BUFFER_COUNT(&outline->brushes, struct outline_brush),
    };
    while (!lexer_take(&parser->lexer, '}')) {
        if (!take_member(parser, entity.line, error)) {
            return false;
        }
    }
    entity.key_count = (uint32_t)BUFFER_COUNT(&outline->keys, struct draft_key) - entity.first_key;
    entity.brush_count =
        (uint32_t)BUFFER_COUNT(&outline->brushes, struct outline_brush) - entity.first_brush;
    buffer_append(&outline->entities, &entity, sizeof entity);
    return BUFFER_COUNT(&outline->entities, struct outline_entity) <= MAX_ENTRIES ||
           error_set(error, ERROR_VALUE, "it has more than %d entities", MAX_ENTRIES);
}

bool outline_read(struct outline *outline, struct draft *draft, struct span file,
                  struct error *error) {
    buffer_append(&outline->text, file.bytes, file.size);
    if (!wording_clean(&outline->text, error)) {
        return false;
    }
    struct parser parser = {lexer_of(buffer_span(&outline->text)), outline, .draft = draft};
    while (lexer_peek(&parser.lexer) != LEXER_END) {
        if (!take_entity(&parser, error)) {
            return false;
        }
    }
    if (parser.foreign.count > 0) {
        asset_warn(draft->reading,
                   "line %u: curves and brush primitives (%s) are left out, %u in all: compile "
                   "the map to a .bsp to keep them",
                   parser.foreign.line, parser.foreign.keyword, parser.foreign.count);
    }
    return true;
}

void outline_free(struct outline *outline) {
    buffer_free(&outline->text);
    buffer_free(&outline->entities);
    buffer_free(&outline->keys);
    buffer_free(&outline->brushes);
    buffer_free(&outline->sides);
}

const char *outline_value(const struct outline *outline, const struct outline_entity *entity,
                          const char *name) {
    const struct draft_key *keys = BUFFER_ITEMS(&outline->keys, struct draft_key);
    for (uint32_t i = entity->first_key + entity->key_count; i-- > entity->first_key;) {
        if (span_equal(keys[i].name, span_of(name))) {
            return (const char *)keys[i].value.bytes;
        }
    }
    return "";
}

void outline_warn_of_brush(struct asset_reading *reading, uint32_t line, const char *flaw) {
    asset_warn(reading, "line %u: a brush is skipped, as %s", line, flaw);
}
