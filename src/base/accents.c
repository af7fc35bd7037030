#include "base/accents.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

static const char *convert(const char *name, utf8proc_uint8_t *(*form)(const utf8proc_uint8_t *),
                           struct arena *arena) {
    size_t size = strlen(name);
    bool is_ascii = text_character_count(name, size) == size;
    char *converted = is_ascii ? NULL : (char *)form((const utf8proc_uint8_t *)name);
    const char *kept =
        converted && strcmp(converted, name) != 0 ? arena_string(arena, converted) : name;
    free(converted);
    return kept;
}

const char *accents_compose(const char *name, struct arena *arena) {
    return convert(name, utf8proc_NFC, arena);
}

const char *accents_respell(const char *name, struct arena *arena) {
    const char *composed = accents_compose(name, arena);
    return composed != name ? composed : convert(name, utf8proc_NFD, arena);
}
