#include "base/shortage.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

static void (*current_farewell)(void);

void shortage_end(void) {
    if (current_farewell) {
        current_farewell();
    }
    _exit(SHORTAGE_STATUS);
}

void shortage_set_farewell(void (*farewell)(void)) {
    current_farewell = farewell;
}

static void *allocate(size_t size) {
    return memory_resize(NULL, size);
}

void shortage_cover_json(void) {
    json_set_alloc_funcs(allocate, free);
}
