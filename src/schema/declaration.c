#include "schema/declaration.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "base/text.h"

static const struct type BUILTINS[] = {
    {.kind = FRAY_BOOL, .name = "bool"},
    {.kind = FRAY_INT, .name = "int", .low = INT32_MIN, .high = INT32_MAX},
    {.kind = FRAY_FLOAT, .name = "float", .low = -DBL_MAX, .high = DBL_MAX},
    {.kind = FRAY_STRING, .name = "string", .high = MESSAGE_MAX_SIZE},
};

struct parser {
    struct schema *schema;
    const char *next;
    struct error *error;
};

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

bool declaration_is_name(const char *name) {
    size_t size = 0;
    while (is_name_character(name[size])) {
        size++;
    }
    return isalpha((unsigned char)name[0]) && !name[size] && size <= SCHEMA_MAX_NAME;
}

const char *declaration_fold(const char *name, struct arena *arena) {
    char *folded = arena_allocate(arena, strlen(name) + 1);
    for (size_t size = 0; *name; name++) {
        if (*name != '_') {
            folded[size++] = (char)tolower((unsigned char)*name);
        }
    }
    return folded;
}

static const struct type *find_type(const struct type *types, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(types[i].name, name) == 0) {
            return &types[i];
        }
    }
    return NULL;
}

bool declaration_check_game_name(const char *name, struct error *error) {
    size_t size = 0;
    while (isalnum((unsigned char)name[size]) || name[size] == '_' || name[size] == '-') {
        size++;
    }
    return (isalpha((unsigned char)name[0]) && !name[size] && size <= SCHEMA_MAX_NAME) ||
           error_set(
               error, ERROR_DECLARATION,
               "name: expected a letter, then up to %d letters, digits, '_' and '-', got '%s'",
               SCHEMA_MAX_NAME - 1, name);
}

bool declaration_is_builtin(const char *name) {
    return find_type(BUILTINS, COUNT_OF(BUILTINS), name);
}

static char *trimmed_copy(struct arena *arena, const char *start, const char *end) {
    while (start < end && isspace((unsigned char)*start)) {
        start++;
    }
    while (end > start && isspace((unsigned char)end[-1])) {
        end--;
    }
    return arena_copy(arena, start, (size_t)(end - start));
}

// Steps over a default in single quotes. Any other single quote is an apostrophe.
static const char *skip_single_quotes(const char *source) {
    const char *opening = source + 1 + strspn(source + 1, " \t");
    const char *closing = *source == '=' && *opening == '\'' ? strchr(opening + 1, '\'') : NULL;
    return closing ? closing : source;
}

// The first "--" outside quotes, or the end.
static const char *find_comment(const char *source) {
    bool quoted = false;
    for (; *source && (quoted || strncmp(source, "--", 2) != 0); source++) {
        if (quoted && source[0] == '\\' && source[1]) {
            source++;
        } else if (*source == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            source = skip_single_quotes(source);
        }
    }
    return source;
}

// Keeps the source and the comment in the member, and returns what comes before the comment.
static const char *split_comment(struct arena *arena, const char *source, struct member *member) {
    const char *dashes = find_comment(source);
    char *comment = trimmed_copy(arena, *dashes ? dashes + 2 : dashes, source + strlen(source));
    text_mend(comment, strlen(comment));
    for (char *character = comment; *character; character++) {
        if (iscntrl((unsigned char)*character)) {
            *character = ' '; // It goes into generated code, as one line.
        }
    }
    member->source = arena_string(arena, source);
    member->comment = comment;
    return trimmed_copy(arena, source, dashes);
}

const char *declaration_comment(const char *source, struct arena *arena) {
    struct member member;
    split_comment(arena, source, &member);
    return member.comment;
}

static void skip_spaces(struct parser *parser) {
    static const char NO_BREAK_SPACE[] = "\xc2\xa0"; // As pasted from a web page.
    for (size_t size = 1; size > 0; parser->next += size) {
        size = strncmp(parser->next, NO_BREAK_SPACE, 2) == 0 ? 2 : strspn(parser->next, " \t\r\n");
    }
}

static bool take(struct parser *parser, const char *token) {
    skip_spaces(parser);
    bool found = strncmp(parser->next, token, strlen(token)) == 0;
    parser->next += found ? strlen(token) : 0;
    return found;
}

static bool expected(const struct parser *parser, const char *what) {
    if (!*parser->next) {
        return error_set(parser->error, ERROR_DECLARATION, "expected %s at the end", what);
    }
    return error_set(parser->error, ERROR_DECLARATION, "expected %s at '%s'", what, parser->next);
}

static const char *take_name(struct parser *parser, const char *what) {
    skip_spaces(parser);
    size_t size = 0;
    while (is_name_character(parser->next[size])) {
        size++;
    }
    const char *name = arena_copy(&parser->schema->arena, parser->next, size);
    if (size > SCHEMA_MAX_NAME) {
        error_set(parser->error, ERROR_DECLARATION,
                  "a name may have %d characters, and this has %zu", SCHEMA_MAX_NAME, size);
        return NULL;
    }
    if (!declaration_is_name(name)) {
        expected(parser, what);
        return NULL;
    }
    parser->next += size;
    return name;
}

// Stops before "..", of which strtod would take the first dot.
static bool take_number(struct parser *parser, double *number) {
    skip_spaces(parser);
    char digits[64] = {0};
    const char *text = parser->next;
    for (size_t i = 0; i < sizeof digits - 1 && text[i] && strncmp(text + i, "..", 2) != 0; i++) {
        digits[i] = text[i];
    }
    char *end;
    double parsed = strtod(digits, &end);
    if (end == digits || !isfinite(parsed)) {
        return false;
    }
    parser->next += end - digits;
    *number = parsed;
    return true;
}

static bool unknown_type(const struct parser *parser, const char *name) {
    static const char *const ALIASES[][2] = {
        {"integer", "int"}, {"number", "float"}, {"double", "float"},
        {"str", "string"},  {"boolean", "bool"},
    };
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
        if (strcmp(name, ALIASES[i][0]) == 0) {
            spelling.typed = ALIASES[i][1];
        }
    }
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++) {
        spelling_offer(&spelling, BUILTINS[i].name);
    }
    for (size_t i = 0; i < parser->schema->type_count; i++) {
        spelling_offer(&spelling, parser->schema->types[i].name);
    }
    error_set(parser->error, ERROR_DECLARATION, "there is no type '%s'", name);
    return spelling_advise(&spelling, parser->error);
}

// Parses what follows "[" and wraps the field's type in a list.
static bool parse_list(struct parser *parser, struct member *field) {
    struct arena *arena = &parser->schema->arena;
    struct type *list = ARENA_ARRAY(arena, struct type, 1);
    *list = (struct type){.kind = FRAY_LIST, .element = field->type, .high = MESSAGE_MAX_VALUES};
    list->has_high = take(parser, "..");
    if (list->has_high && (!take_number(parser, &list->high) || list->high < 1 ||
                           list->high > MESSAGE_MAX_VALUES || list->high != floor(list->high))) {
        return error_set(parser->error, ERROR_DECLARATION,
                         "a list's limit must be a whole number from 1 to %d", MESSAGE_MAX_VALUES);
    }
    if (!take(parser, "]")) {
        return expected(parser, "']', as in int[] or int[..8],");
    }
    list->name = list->has_high ? arena_format(arena, "%s[..%.0f]", field->type->name, list->high)
                                : arena_format(arena, "%s[]", field->type->name);
    field->type = list;
    return true;
}

// The range bounds the innermost type, which `scalar` is unless it is a named one.
static bool parse_range(struct parser *parser, struct type *scalar) {
    struct type range = {0};
    range.has_low = take_number(parser, &range.low);
    if (!take(parser, "..")) {
        return !range.has_low || expected(parser, "'..', as in 0..6,");
    }
    range.has_high = take_number(parser, &range.high);
    if (!scalar || scalar->kind == FRAY_BOOL) {
        return error_set(parser->error, ERROR_DECLARATION,
                         "only int, float and string can have a range");
    }
    double low = range.has_low ? range.low : scalar->low;
    double high = range.has_high ? range.high : scalar->high;
    bool whole = scalar->kind == FRAY_FLOAT || (low == floor(low) && high == floor(high));
    if (!whole || low < scalar->low || high > scalar->high) {
        return error_set(parser->error, ERROR_DECLARATION,
                         "the range's ends must be whole numbers from %.0f to %.0f", scalar->low,
                         scalar->high);
    }
    if (low > high) {
        return error_set(parser->error, ERROR_DECLARATION, "the range is empty: write low..high");
    }
    scalar->low = low;
    scalar->high = high;
    scalar->has_low = range.has_low;
    scalar->has_high = range.has_high;
    return true;
}

static bool parse_type(struct parser *parser, struct member *field) {
    const char *name = take_name(parser, "a type");
    if (!name) {
        return false;
    }
    struct type *scalar = NULL;
    const struct type *builtin = find_type(BUILTINS, COUNT_OF(BUILTINS), name);
    if (builtin) {
        scalar = ARENA_ARRAY(&parser->schema->arena, struct type, 1);
        *scalar = *builtin;
    }
    const struct schema *schema = parser->schema;
    field->type = scalar ? scalar : find_type(schema->types, schema->type_count, name);
    if (!field->type) {
        return unknown_type(parser, name);
    }
    for (int depth = 1; take(parser, "["); depth++) {
        if (depth > SCHEMA_MAX_LIST_DEPTH) {
            return error_set(parser->error, ERROR_DECLARATION, "lists nest at most %d deep",
                             SCHEMA_MAX_LIST_DEPTH);
        }
        if (!parse_list(parser, field)) {
            return false;
        }
    }
    field->optional = take(parser, "?");
    return parse_range(parser, scalar);
}

bool declaration_parse_field(struct schema *schema, const char *source, struct member *field,
                             const char **fallback, struct error *error) {
    struct parser parser = {schema, split_comment(&schema->arena, source, field), error};
    field->name = take_name(&parser, "a name of letters, digits and '_' that starts with a letter");
    if (!field->name) {
        return false;
    }
    if (!take(&parser, ":")) {
        return expected(&parser, "':' and a type");
    }
    if (!parse_type(&parser, field)) {
        return false;
    }
    bool has_default = take(&parser, "=");
    skip_spaces(&parser);
    if (has_default != (*parser.next != '\0')) {
        return expected(&parser,
                        has_default ? "a default" : "a range, '= default' or '-- comment'");
    }
    if (has_default && field->optional) {
        return error_set(error, ERROR_DECLARATION,
                         "a field with a default is never absent: drop the '?' or the default");
    }
    *fallback = has_default ? parser.next : NULL;
    return true;
}

bool declaration_parse_value(struct schema *schema, const char *source, struct member *value,
                             struct error *error) {
    value->name = split_comment(&schema->arena, source, value);
    size_t size = strlen(value->name);
    bool plain = size > 0 && size <= SCHEMA_MAX_NAME && text_is_utf8(value->name, size);
    for (size_t i = 0; i < size; i++) {
        plain = plain && !iscntrl((unsigned char)value->name[i]);
    }
    return plain || error_set(error, ERROR_DECLARATION,
                              "an enum's value must be 1 to %d bytes of text", SCHEMA_MAX_NAME);
}
