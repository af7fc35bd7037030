#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/shortage.h"

void *memory_zeroed(size_t size) {
    return memset(memory_resize(NULL, size), 0, size);
}

void *memory_resize(void *memory, size_t size) {
    void *resized = realloc(memory, size > 0 ? size : 1);
    if (!resized) {
        shortage_end();
    }
    return resized;
}
