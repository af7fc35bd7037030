#include "base/names.h"

#include <string.h>

#include "base/hash.h"

enum {
    FIRST_CAPACITY = 16
};

struct name_slot {
    const char *name;
    const void *thing;
};

// The slot that has the name, or else the empty one that would get it. Half are always empty.
static struct name_slot *slot_of(const struct names *names, const char *name) {
    size_t mask = names->capacity - 1;
    size_t place = hash_bytes(name, strlen(name)) & mask;
    while (names->slots[place].name && strcmp(names->slots[place].name, name) != 0) {
        place = (place + 1) & mask;
    }
    return &names->slots[place];
}

const void *names_find(const struct names *names, const char *name) {
    return names->count > 0 ? slot_of(names, name)->thing : NULL;
}

static void grow(struct names *names, struct arena *arena) {
    struct names old = *names;
    names->capacity = old.capacity > 0 ? 2 * old.capacity : FIRST_CAPACITY;
    names->slots = ARENA_ARRAY(arena, struct name_slot, names->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].name) {
            *slot_of(names, old.slots[i].name) = old.slots[i];
        }
    }
}

const void *names_add(struct names *names, const char *name, const void *thing,
                      struct arena *arena) {
    if (2 * names->count == names->capacity) {
        grow(names, arena);
    }
    struct name_slot *slot = slot_of(names, name);
    const void *holder = slot->thing;
    if (!holder) {
        *slot = (struct name_slot){name, thing};
        names->count++;
    }
    return holder;
}
