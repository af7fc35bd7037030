// A game's names and text, as C# spells them.
#include <ctype.h>

#include "sdk/csharp.h"
#include "sdk/naming.h"

// What every record has or may not have. No keyword is in Pascal case.
static const char *const RESERVED_PROPERTIES[] = {
    "Clone",   "Deconstruct",     "EqualityContract", "Equals",          "Finalize", "GetHashCode",
    "GetType", "MemberwiseClone", "PrintMembers",     "ReferenceEquals", "ToString", NULL};

const char *csharp_type(const struct csharp *csharp, const struct type *type, const char *prefix) {
    switch (type->kind) {
    case FRAY_LIST:
        return arena_format(csharp->arena, "List<%s>", csharp_type(csharp, type->element, prefix));
    case FRAY_ENUM:
    case FRAY_RECORD:
        return arena_format(csharp->arena, "%s%s", prefix,
                            glossary_find(csharp->glossary, type)->name);
    default:
        return type->kind == FRAY_FLOAT ? "double" : type->name;
    }
}

const char *csharp_property(const struct csharp *csharp, const struct type *record,
                            const struct member *field) {
    struct arena *arena = csharp->arena;
    const char *name = naming_avoid(naming_pascal(field->name, arena), RESERVED_PROPERTIES, arena);
    const char *const own_name[] = {glossary_find(csharp->glossary, record)->name, NULL};
    return naming_avoid(name, own_name, arena);
}

const char *csharp_enum_value(const struct csharp *csharp, const struct type *type,
                              uint32_t place) {
    char *words = arena_string(csharp->arena, glossary_find(csharp->glossary, type)->values[place]);
    for (char *letter = words; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return naming_pascal(words, csharp->arena);
}

struct escape {
    const char *text, *replacement;
};

// Beyond ASCII, what ends a line in C# or is no character in XML.
static const struct escape ANYWHERE[] = {{"\xc2\x85", "\\u0085"},     {"\xe2\x80\xa8", "\\u2028"},
                                         {"\xe2\x80\xa9", "\\u2029"}, {"\xef\xbf\xbe", "\\ufffe"},
                                         {"\xef\xbf\xbf", "\\uffff"}, {0}};
static const struct escape IN_STRING[] = {{"\"", "\\\""}, {"\\", "\\\\"}, {0}};
static const struct escape IN_XML[] = {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {0}};

static const struct escape *find_escape(const struct escape *escapes, const char *text,
                                        size_t size) {
    for (; escapes && escapes->text; escapes++) {
        size_t length = strlen(escapes->text);
        if (length <= size && memcmp(text, escapes->text, length) == 0) {
            return escapes;
        }
    }
    return NULL;
}

static const char *escape(const struct csharp *csharp, const char *text, size_t size,
                          const struct escape *more) {
    struct buffer out = {0};
    for (size_t at = 0; at < size;) {
        const struct escape *found = find_escape(ANYWHERE, text + at, size - at);
        found = found ? found : find_escape(more, text + at, size - at);
        if (found) {
            buffer_text(&out, found->replacement);
        } else if (iscntrl((unsigned char)text[at])) {
            buffer_format(&out, "\\u%04x", text[at]);
        } else {
            buffer_append(&out, text + at, 1);
        }
        at += found ? strlen(found->text) : 1;
    }
    return sdk_keep(&out, csharp->arena);
}

const char *csharp_string(const struct csharp *csharp, const char *text, size_t size) {
    return arena_format(csharp->arena, "\"%s\"", escape(csharp, text, size, IN_STRING));
}

const char *csharp_comment(const struct csharp *csharp, const char *text) {
    return escape(csharp, text, strlen(text), NULL);
}

const char *csharp_documentation(const struct csharp *csharp, const char *text) {
    return escape(csharp, text, strlen(text), IN_XML);
}
