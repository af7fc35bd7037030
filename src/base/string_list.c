#include "base/string_list.h"

#include <string.h>

size_t strings_count(const char *const *list) {
    size_t count = 0;
    while (list && list[count]) {
        count++;
    }
    return count;
}

bool strings_include(const char *const *list, const char *line) {
    while (list && *list && strcmp(*list, line) != 0) {
        list++;
    }
    return list && *list;
}

bool strings_equal(const char *const *first, const char *const *second) {
    size_t count = strings_count(first);
    bool equal = count == strings_count(second);
    for (size_t i = 0; equal && i < count; i++) {
        equal = strcmp(first[i], second[i]) == 0;
    }
    return equal;
}

const char *const *strings_copy(const char *const *list, struct arena *arena) {
    size_t count = strings_count(list);
    const char **copy = ARENA_ARRAY(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        copy[i] = arena_string(arena, list[i]);
    }
    return copy;
}

const char *const *strings_with(const char *const *list, const char *line, struct arena *arena) {
    size_t count = strings_count(list);
    const char **longer = ARENA_ARRAY(arena, const char *, count + 2);
    for (size_t i = 0; i < count; i++) {
        longer[i] = list[i];
    }
    longer[count] = line;
    return longer;
}
