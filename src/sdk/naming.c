#include "sdk/naming.h"

#include <ctype.h>
#include <string.h>

#include "schema/declaration.h"

// Whether a capital starts a word, as in "maxHealth" and "NPCKind".
static bool starts_word(const unsigned char *letter) {
    return isupper(letter[0]) && (islower(letter[-1]) || isdigit(letter[-1]) ||
                                  (isupper(letter[-1]) && islower(letter[1])));
}

static const char *join_words(const char *text, int (*convert)(int), struct arena *arena) {
    char *name = arena_allocate(arena, 2 * strlen(text) + 1);
    size_t size = 0;
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++) {
        if (!isalnum(*letter)) {
            continue;
        }
        if (size > 0 && (!isalnum(letter[-1]) || starts_word(letter))) {
            name[size++] = '_';
        }
        name[size++] = (char)convert(*letter);
    }
    return name;
}

const char *naming_snake(const char *text, struct arena *arena) {
    return join_words(text, tolower, arena);
}

const char *naming_upper(const char *text, struct arena *arena) {
    return join_words(text, toupper, arena);
}

const char *naming_pascal(const char *name, struct arena *arena) {
    char *pascal = arena_allocate(arena, strlen(name) + 1);
    size_t size = 0;
    for (size_t i = 0; name[i]; i++) {
        if (name[i] != '_') {
            bool first = i == 0 || name[i - 1] == '_';
            pascal[size++] = (char)(first ? toupper((unsigned char)name[i]) : name[i]);
        }
    }
    return pascal;
}

const char *naming_camel(const char *name, struct arena *arena) {
    char *camel = arena_string(arena, naming_pascal(naming_snake(name, arena), arena));
    camel[0] = (char)tolower((unsigned char)camel[0]);
    return camel;
}

const char *naming_avoid(const char *name, const char *const *reserved, struct arena *arena) {
    for (; *reserved; reserved++) {
        if (strcmp(*reserved, name) == 0) {
            return arena_format(arena, "%s_", name);
        }
    }
    return name;
}

const char *naming_claim(struct naming_scope *scope, const char *name, struct arena *arena) {
    const char *candidate = name;
    for (int number = 2;
         names_add(&scope->taken, declaration_fold(candidate, arena), candidate, arena); number++) {
        candidate = arena_format(arena, "%s_%d", name, number);
    }
    return candidate;
}

static const char *name_value(const char *text, uint32_t place, const char *prefix,
                              struct arena *arena) {
    const char *words = naming_upper(text, arena);
    if (!words[0]) {
        return arena_format(arena, "%sUNNAMED_%u", prefix, place);
    }
    if (text[0] == '-' && isdigit((unsigned char)text[1])) {
        return arena_format(arena, "%sMINUS_%s", prefix, words);
    }
    bool bare_number = !prefix[0] && isdigit((unsigned char)words[0]);
    return arena_format(arena, "%s%s", bare_number ? "VALUE_" : prefix, words);
}

const char **naming_enum_values(struct naming_scope *scope, const struct type *type,
                                const char *prefix, struct arena *arena) {
    const char **names = ARENA_ARRAY(arena, const char *, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++) {
        names[i] = naming_claim(scope, name_value(type->members[i].name, i, prefix, arena), arena);
    }
    return names;
}
